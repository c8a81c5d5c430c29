#include "base/io/staging_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <thread>

namespace stratfold {
namespace {

constexpr std::string_view staging_prefix = ".stratfold-";

bool is_held_or_gone(const std::string& path) {
  const Descriptor folder = open_folder(path);
  if (!folder.is_open()) return errno != EACCES;
  return flock(folder.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

Descriptor open_folder(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

void StagingFolder::create(const std::string& folder) {
  // Another run that made a folder on the way removes it again if it fails.
  for (int tries_left = 10; !try_to_create(folder, tries_left == 0); --tries_left) continue;
  made_.push_back(path_);
  lock_ = open_folder(path_);
  flock(lock_.get(), LOCK_EX);  // without it, another run gives a needless warning at worst
  old_path_ = path_ + "/old";
  if (mkdir(old_path_.c_str(), 0700) != 0) throw_system_error(folder, "write in the folder");
  made_.push_back(old_path_);
}

bool StagingFolder::try_to_create(const std::string& folder, bool last_try) {
  const auto give_up = [&](std::string_view name, std::string_view action) {
    if (errno != ENOENT || last_try) throw_system_error(name, action);
    return false;
  };
  for (std::size_t end = 0; end != folder.npos;) {
    end = folder.find('/', end + 1);
    const std::string step = folder.substr(0, end);
    if (struct stat status{}; lstat(step.c_str(), &status) == 0) continue;
    if (mkdir(step.c_str(), 0777) == 0) {
      made_.push_back(step);
    } else if (errno != EEXIST) {
      return give_up(step, "create the folder");
    }
  }
  path_ = concat(folder, '/', staging_prefix, "XXXXXX");
  return mkdtemp(path_.data()) != nullptr || give_up(folder, "write in the folder");
}

void StagingFolder::remove() const {
  for (std::size_t i = made_.size(); i-- > 0;) rmdir(made_[i].c_str());
}

void warn_of_abandoned_staging(const std::string& folder, Observer& observer) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().native().starts_with(staging_prefix)) paths.push_back(entry->path());
  }
  std::erase_if(paths, is_held_or_gone);
  if (paths.empty()) return;
  // A live run takes its lock a moment after it makes its folder.
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::erase_if(paths, is_held_or_gone);
  std::sort(paths.begin(), paths.end());
  for (const std::string& path : paths) {
    const bool has_old = !std::filesystem::is_empty(path + "/old", error) && !error;
    observer.warn(Diagnostic{
        "a killed run left this staging folder",
        {has_old ? "remove it, unless you want the replaced files in its folder 'old'" : "remove it"},
        path});
  }
}

}  // namespace stratfold
