#include "io/staged_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "diag/diagnostic.hpp"
#include "io/descriptor.hpp"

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

bool exists(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0;
}

}  // namespace

// Open only while it is written to, since there may be more files than descriptors.
class StagedFiles::File : public Output {
 public:
  File(std::string final, std::string temporary, std::size_t buffer_bytes)
      : Output(buffer_bytes), path(std::move(final)), staged(std::move(temporary)), backup(staged + "~") {}

  void append(std::string_view bytes, int flags) const {
    Descriptor file(open(staged.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666));
    if (!file.is_open()) throw_system_error(path, "write");
    write_fully(file.get(), bytes, path);
    close_checked(file.release(), path);
  }

  const std::string path;
  const std::string staged;
  const std::string backup;

 private:
  void put(std::string_view bytes) override { append(bytes, 0); }
};

StagedFiles::StagedFiles(const std::string& folder, const std::vector<std::string>& names) {
  const SignalPause pause;
  try {
    stage(folder, names);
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

void StagedFiles::stage(const std::string& folder, const std::vector<std::string>& names) {
  for (std::size_t end = 0; end != folder.npos;) {
    end = folder.find('/', end + 1);
    const std::string path = folder.substr(0, end);
    if (exists(path)) continue;
    if (mkdir(path.c_str(), 0777) != 0) throw_system_error(path, "create the folder");
    made_folders_.push_back(path);
  }
  std::string hidden = folder + "/.stratfold-XXXXXX";
  if (!mkdtemp(hidden.data())) throw_system_error(folder, "write in the folder");
  made_folders_.push_back(hidden);
  const std::size_t buffer_bytes = std::min<std::size_t>(all_buffers_bytes / names.size(), 128 << 10);
  for (const std::string& name : names) {
    files_.push_back(
        std::make_unique<File>(concat(folder, '/', name), concat(hidden, '/', files_.size()), buffer_bytes));
    files_.back()->append({}, O_CREAT | O_EXCL);
  }
}

Output& StagedFiles::operator[](std::size_t index) {
  return *files_[index];
}

void StagedFiles::commit(bool replace) {
  for (const auto& file : files_) file->flush();
  const SignalPause pause;
  std::size_t named = 0;
  try {
    for (; named < files_.size(); ++named) {
      const File& file = *files_[named];
      if (exists(file.path)) {
        if (!replace) throw Error(file.path, 0, "the file exists; pass --force to replace it");
        // A private file's successor is private too.
        if (struct stat old{}; stat(file.path.c_str(), &old) == 0)
          chmod(file.staged.c_str(), old.st_mode & 0777);
        if (rename(file.path.c_str(), file.backup.c_str()) != 0) throw_system_error(file.path, "replace");
      }
      if (rename(file.staged.c_str(), file.path.c_str()) != 0) throw_system_error(file.path, "create");
    }
  } catch (...) {
    for (std::size_t i = 0; i <= named; ++i) {
      const File& file = *files_[i];
      if (rename(file.backup.c_str(), file.path.c_str()) != 0 && i < named) unlink(file.path.c_str());
    }
    throw;
  }
  for (const auto& file : files_) unlink(file->backup.c_str());
  rmdir(made_folders_.back().c_str());
  release();
}

// Safe in a signal handler.
void StagedFiles::remove_staged() const {
  for (const auto& file : files_) unlink(file->staged.c_str());
  for (std::size_t i = made_folders_.size(); i-- > 0;) rmdir(made_folders_[i].c_str());
}

void StagedFiles::release() {
  for (const auto& [signal, action] : old_actions_) sigaction(signal, &action, nullptr);
  active = nullptr;
  old_actions_.clear();
  files_.clear();
  made_folders_.clear();
}

// Runs on the main thread, the only one that takes signals, so no other can report the files missing and
// exit in the meantime.
void StagedFiles::on_signal(int signal) {
  if (const StagedFiles* files = active) files->remove_staged();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace stratfold
