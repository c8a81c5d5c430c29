// The files of one table, in order. A file's faults are reported only once it is reached.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "table/files/dataset.hpp"
#include "table/files/table_file.hpp"
#include "table/parquet/meanings.hpp"

namespace stratfold {

class TableFiles {
 public:
  // The arguments must outlive it.
  TableFiles(std::span<const DataFile> paths, const TableRequest& request, Observer& observer)
      : paths_(paths),
        request_(request),
        observer_(observer),
        files_(paths.size()),
        in_use_(request.input.tuning.threads) {}

  std::size_t size() const { return paths_.size(); }
  // Opens the file unless it is open; every earlier one must have been read or loaded. Throws Error if its
  // columns do not agree with those of the others.
  TableFile& open(std::size_t index);
  // The same for the next file, which a thread has loaded. Others may meanwhile read earlier files.
  void add_loaded(std::unique_ptr<TableFile> file);
  // For a file that has been opened, and is still kept.
  const TableFile& operator[](std::size_t index) const { return *files_[index].kept; }
  TableFile& operator[](std::size_t index) { return *files_[index].kept; }
  bool is_kept(std::size_t index) const { return files_[index].kept != nullptr; }
  std::size_t opened() const { return opened_; }
  // Of the first file that has any rows or a header; null if none so far has.
  const Layout* first_layout() const { return first_; }

  // A table may have very many small files. If a pass tells which file each thread enters, all but the name
  // and the lines are forgotten of any that has ended, has no thread in it, and has nothing more to tell.
  void enter(std::size_t thread, std::size_t entered);
  void end(std::size_t index);

  // Once all the files are open: binds their columns anew, now that some row is known to have these members.
  void bind_again(const std::vector<std::string>& late_members);

  std::size_t index_of(Place place) const;
  const std::string& name_of(std::size_t index) const {
    return is_kept(index) ? (*this)[index].name() : paths_[index].path;
  }
  std::uint64_t line_of(Place place) const;
  // "file:line".
  std::string locate(Place place) const;
  Diagnostic at(const Diagnostic& diagnostic, Place place) const;

 private:
  struct Opened {
    std::unique_ptr<TableFile> kept;
    std::uint32_t first_chunk = 0;
    std::uint64_t data_line = 0;  // once it is forgotten
  };

  std::uint32_t end_of_chunks() const;
  TableFile& add(std::unique_ptr<TableFile> next, std::uint32_t first_chunk);

  std::span<const DataFile> paths_;
  const TableRequest& request_;
  Observer& observer_;
  std::vector<Opened> files_;  // for each path
  std::atomic<std::size_t> opened_ = 0;
  std::mutex mutex_;                      // guards all below, and forgetting
  std::vector<std::size_t> in_use_;       // for each thread
  std::vector<std::size_t> forgettable_;  // once no thread is in them
  DistinctFiles distinct_;
  const Layout* first_ = nullptr;
  TableMeanings meanings_;
  const Layout* first_with_columns_ = nullptr;  // JSON Lines has only members
};

}  // namespace stratfold
