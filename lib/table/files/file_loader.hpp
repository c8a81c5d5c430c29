// Loads small files on other threads before their turn, since opening one costs more than its rows do.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "table/files/dataset.hpp"
#include "table/files/table_file.hpp"

namespace stratfold {

class FileLoader {
 public:
  // The arguments must outlive it, and not change.
  FileLoader(std::span<const DataFile> files, const TableRequest& request, Observer& observer,
             const Layout& first);
  ~FileLoader();

  // The next file in order, as TableFile::load gives it. The caller loads later ones rather than wait.
  std::unique_ptr<TableFile> take();

 private:
  bool load_one(std::unique_lock<std::mutex>& lock);

  const TableRequest& request_;
  Observer& observer_;
  const Layout& first_;

  std::mutex mutex_;  // guards all below but the threads
  std::condition_variable changed_;
  std::span<const DataFile> waiting_;                            // no thread has taken these yet
  std::deque<std::optional<std::unique_ptr<TableFile>>> ahead_;  // nullopt while still loading
  bool stopped_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace stratfold
