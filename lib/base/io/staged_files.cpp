#include "base/io/staged_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

#include "base/diag/diagnostic.hpp"
#include "base/io/descriptor.hpp"

namespace stratfold {
namespace {

constexpr std::array fatal_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                   SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
constexpr std::size_t all_buffers_bytes = std::size_t{8} << 20;

std::atomic<const StagedFiles*> active{nullptr};

// Holds fatal signals back, so that the handler never sees a step half done.
class SignalPause {
 public:
  SignalPause() {
    sigset_t paused;
    sigemptyset(&paused);
    for (const int signal : fatal_signals) sigaddset(&paused, signal);
    pthread_sigmask(SIG_BLOCK, &paused, &before_);
  }
  ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

bool name_is_taken(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0;
}

// Fails with EEXIST if the name is taken. NFS lacks the flag for that, and some file systems links too.
bool rename_to_free_name(const std::string& from, const std::string& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS && errno != ENOTSUP) return false;
  if (link(from.c_str(), to.c_str()) == 0) return true;
  if (!name_is_taken(to)) return rename(from.c_str(), to.c_str()) == 0;
  errno = EEXIST;
  return false;
}

// Some file systems cannot sync, and say so.
void sync_checked(const Descriptor& file, std::string_view name) {
  if (fsync(file.get()) != 0 && errno != EINVAL && errno != ENOTSUP) throw_system_error(name, "sync");
}

// Runs that replace the same files take turns. The wait has an end, since flock(1) may hold the folder for
// us.
Descriptor wait_for_turn(const std::string& path) {
  Descriptor folder = open_folder(path);
  for (int tries = 0; tries < 500 && flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return folder;
}

}  // namespace

// Open only while it is written to, since there may be more files than descriptors.
class StagedFiles::File : public Output {
 public:
  File(std::string final, std::string temporary, std::size_t buffer_bytes)
      : Output(buffer_bytes), path(std::move(final)), staged(std::move(temporary)) {}

  Descriptor open_staged(int flags = 0) const {
    Descriptor file(open(staged.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666));
    if (!file.is_open()) throw_system_error(path, "write");
    return file;
  }

  void sync(bool replace) const {
    const Descriptor file = open_staged();
    // A private file's successor is private too.
    if (struct stat old{}; replace && stat(path.c_str(), &old) == 0) fchmod(file.get(), old.st_mode & 0777);
    sync_checked(file, path);
  }

  const std::string path;
  const std::string staged;
  bool named = false;

 private:
  void put(std::string_view bytes) override {
    Descriptor file = open_staged();
    write_fully(file.get(), bytes, path);
    close_checked(file.release(), path);
  }
};

StagedFiles::StagedFiles(const std::string& folder, const std::vector<std::string>& names) : folder_(folder) {
  const SignalPause pause;
  try {
    stage(names);
  } catch (...) {
    remove_staged();
    throw;
  }
  active = this;
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (const int signal : fatal_signals) {
    struct sigaction old {};
    sigaction(signal, nullptr, &old);
    if (old.sa_handler == SIG_IGN) continue;  // as under nohup
    sigaction(signal, &action, nullptr);
    old_actions_.emplace_back(signal, old);
  }
}

StagedFiles::~StagedFiles() {
  const SignalPause pause;
  remove_staged();
  release();
}

void StagedFiles::stage(const std::vector<std::string>& names) {
  staging_.create(folder_);
  const std::size_t buffer_bytes = std::min<std::size_t>(all_buffers_bytes / names.size(), 128 << 10);
  for (const std::string& name : names) {
    files_.push_back(std::make_unique<File>(concat(folder_, '/', name),
                                            concat(staging_.path(), '/', files_.size()), buffer_bytes));
    files_.back()->open_staged(O_CREAT | O_EXCL);
  }
}

Output& StagedFiles::operator[](std::size_t index) {
  return *files_[index];
}

void StagedFiles::commit(bool replace, const std::vector<std::string>& obsolete) {
  for (const auto& file : files_) {
    file->flush();
    // Starts all the writing, so that the syncs wait for it together.
    sync_file_range(file->open_staged().get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  }
  for (const auto& file : files_) file->sync(replace);
  const Descriptor turn = replace ? wait_for_turn(folder_) : Descriptor();
  const SignalPause pause;
  try {
    if (replace) move_old_aside(obsolete);
    for (const auto& file : files_) {
      file->named = rename_to_free_name(file->staged, file->path);
      if (file->named) continue;
      if (errno == EEXIST) throw Error(file->path, 0, "the file exists", {pass("--force", " to replace it")});
      throw_system_error(file->path, "create");
    }
    sync_folder();
  } catch (...) {
    undo();
    throw;
  }
  for (const auto& [path, backup] : moved_aside_) unlink(backup.c_str());
  remove_staged();
  release();
}

void StagedFiles::move_old_aside(const std::vector<std::string>& obsolete) {
  const auto move_aside = [&](const std::string& path) {
    const std::string backup = staging_.old_path() + path.substr(folder_.size());
    if (rename(path.c_str(), backup.c_str()) == 0) {
      moved_aside_.emplace_back(path, backup);
    } else if (errno != ENOENT) {
      throw_system_error(path, "replace");
    }
  };
  for (const auto& file : files_) move_aside(file->path);
  for (const std::string& name : obsolete) move_aside(concat(folder_, '/', name));
  sync_folder();
}

// A folder that may be written but not read cannot be synced.
void StagedFiles::sync_folder() const {
  if (const Descriptor folder = open_folder(folder_); folder.is_open()) sync_checked(folder, folder_);
}

// If a new file will not go, the old ones stay in the staging folder.
void StagedFiles::undo() const {
  for (const auto& file : files_) {
    if (file->named && unlink(file->path.c_str()) != 0) return;
  }
  for (const auto& [path, backup] : moved_aside_) rename(backup.c_str(), path.c_str());
}

// Safe in a signal handler.
void StagedFiles::remove_staged() const {
  for (const auto& file : files_) unlink(file->staged.c_str());
  staging_.remove();
}

void StagedFiles::release() {
  for (const auto& [signal, action] : old_actions_) sigaction(signal, &action, nullptr);
  active = nullptr;
  old_actions_.clear();
  files_.clear();
  moved_aside_.clear();
  staging_ = {};
}

// Runs on the main thread, the only one that takes signals, so no other can report the files missing and
// exit in the meantime. Then the signal goes to whatever had it before.
void StagedFiles::on_signal(int signal) {
  const StagedFiles& files = *active;
  files.remove_staged();
  for (const auto& [taken, action] : files.old_actions_) sigaction(taken, &action, nullptr);
  std::raise(signal);
}

}  // namespace stratfold
