#include "table/files/file_loader.hpp"

#include <algorithm>

#include "base/io/threads.hpp"

namespace stratfold {
namespace {

constexpr std::size_t most_files_ahead = 16;
// More would only wait for the one thread that reads a small file's rows.
constexpr std::size_t most_loading_threads = 3;

}  // namespace

FileLoader::FileLoader(std::span<const DataFile> files, const TableRequest& request, Observer& observer,
                       const Layout& first)
    : request_(request), observer_(observer), first_(first), waiting_(files) {
  const auto keep_loading = [this] {
    std::unique_lock lock(mutex_);
    while (!stopped_) {
      if (!load_one(lock)) changed_.wait(lock);
    }
  };
  threads_.reserve(most_loading_threads);
  for (std::size_t i = 0; i < std::min(request.input.tuning.threads - 1, most_loading_threads); ++i) {
    if (std::optional<std::thread> thread = start_thread(keep_loading))
      threads_.push_back(std::move(*thread));
  }
}

FileLoader::~FileLoader() {
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::unique_ptr<TableFile> FileLoader::take() {
  std::unique_lock lock(mutex_);
  while (ahead_.empty() || !ahead_.front()) {
    if (!load_one(lock)) changed_.wait(lock);
  }
  std::unique_ptr<TableFile> file = std::move(ahead_.front()).value();
  ahead_.pop_front();
  changed_.notify_all();
  return file;
}

// False if there is none to load now.
bool FileLoader::load_one(std::unique_lock<std::mutex>& lock) {
  if (waiting_.empty() || ahead_.size() == most_files_ahead) return false;
  const std::string& path = waiting_.front().path;
  waiting_ = waiting_.subspan(1);
  auto& place = ahead_.emplace_back();
  lock.unlock();
  std::unique_ptr<TableFile> file = TableFile::load(path, request_, observer_, first_);
  lock.lock();
  place = std::move(file);
  changed_.notify_all();
  return true;
}

}  // namespace stratfold
