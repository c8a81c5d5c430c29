#include "io/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "diag/diagnostic.hpp"

namespace stratfold {
namespace {

bool same_time(const timespec& a, const timespec& b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

Descriptor open_unlinked(const std::string& folder, std::string_view name) {
  Descriptor file(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  if (file.is_open()) return file;
  std::string path = folder + "/stratfold-XXXXXX";  // not every file system has O_TMPFILE
  file = Descriptor(mkostemp(path.data(), O_CLOEXEC));
  if (!file.is_open() || unlink(path.c_str()) != 0) throw_system_error(name, "create");
  return file;
}

}  // namespace

void throw_changed(std::string_view name) {
  throw Error(name, 0, "the file changed while it was being read; run again once nothing writes to it");
}

InputFile::InputFile(std::string path, bool rereadable)
    : path_(std::move(path)), name_(path_ == "-" ? "<stdin>" : path_) {
  open();
  if (fstat(file_.get(), &status_) != 0) throw_system_error(name_, "read");
  // The files of /proc are regular, but claim to be empty.
  seekable_ = S_ISREG(status_.st_mode) && status_.st_size > 0;
  if (seekable_) {
    start_ = static_cast<std::uint64_t>(std::max<off_t>(lseek(file_.get(), 0, SEEK_CUR), 0));
    return;
  }
  // A larger pipe means fewer switches between writer and reader. It is no matter if this fails.
  if (S_ISFIFO(status_.st_mode)) fcntl(file_.get(), F_SETPIPE_SZ, 1 << 20);
  if (rereadable) {
    const char* variable = std::getenv("TMPDIR");
    const std::string folder = variable && *variable ? variable : "/tmp";
    spool_name_ = concat("the copy of ", name_, " in $TMPDIR (", folder, ")");
    spool_ = open_unlinked(folder, spool_name_);
  }
}

void InputFile::open() {
  do {
    file_ = Descriptor(path_ == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  } while (!file_.is_open() && errno == EINTR);
  if (!file_.is_open()) throw_system_error(name_, "open");
}

std::uint64_t InputFile::size() const {
  const auto size = static_cast<std::uint64_t>(status_.st_size);
  return seekable_ ? size - std::min(size, start_) : 0;
}

std::size_t InputFile::read(char* buffer, std::size_t size) {
  if (ended_) return 0;  // a terminal would wait for more
  const std::size_t count = seekable_ ? read_at(position_, buffer, size)
                                      : read_fully(file_.get(), buffer, size, std::nullopt, name_);
  if (spool_.is_open()) write_fully(spool_.get(), {buffer, count}, spool_name_);
  position_ += count;
  ended_ = count < size;
  return count;
}

std::size_t InputFile::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  return read_fully(file_.get(), buffer, size, start_ + offset, name_);
}

void InputFile::rewind() {
  if (spool_.is_open()) {
    file_ = Descriptor(spool_.release());
    if (fstat(file_.get(), &status_) != 0) throw_system_error(spool_name_, "read");
    seekable_ = true;
  }
  if (!file_.is_open()) open();
  check_unchanged();
  position_ = 0;
  ended_ = false;
}

void InputFile::check_unchanged() const {
  if (!seekable_) return;
  struct stat now {};
  if (fstat(file_.get(), &now) != 0) throw_system_error(name_, "read");
  if (!is(now) || now.st_size != status_.st_size || !same_time(now.st_mtim, status_.st_mtim) ||
      !same_time(now.st_ctim, status_.st_ctim)) {
    throw_changed(name_);
  }
}

void InputFile::rest() {
  if (seekable_ && spool_name_.empty() && path_ != "-") file_ = Descriptor();
}

bool InputFile::is(const struct stat& other) const {
  return S_ISREG(other.st_mode) && other.st_dev == status_.st_dev && other.st_ino == status_.st_ino;
}

}  // namespace stratfold
