#include "base/io/stored_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace stratfold {
namespace {

bool same_time(const timespec& a, const timespec& b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

}  // namespace

void throw_changed(std::string_view name) {
  throw Error(name, 0, "the file changed while it was being read", {"run again once nothing writes to it"});
}

StoredFile::StoredFile(std::string path, bool rereadable) : path_(std::move(path)), name_(input_name(path_)) {
  open();
  if (fstat(file_.get(), &status_) != 0) throw_system_error(name_, "read");
  // The files of /proc are regular, and only claim to be empty.
  char byte = 0;
  seekable_ = S_ISREG(status_.st_mode) && (status_.st_size > 0 || pread(file_.get(), &byte, 1, 0) == 0);
  if (seekable_) {
    if (path_ == "-")
      start_ = static_cast<std::uint64_t>(std::max<off_t>(lseek(file_.get(), 0, SEEK_CUR), 0));
    first_bytes_.resize(read_at(0, first_bytes_.data(), first_bytes_.size()));
    return;
  }
  // A larger pipe means fewer switches between writer and reader. It is no matter if this fails.
  if (S_ISFIFO(status_.st_mode)) fcntl(file_.get(), F_SETPIPE_SZ, 1 << 20);
  if (rereadable) spool_ = open_scratch_file("the copy of " + name_);
  first_bytes_.resize(read_stream(first_bytes_.data(), first_bytes_.size()));
}

void StoredFile::watch(Observer& observer) {
  observer_ = &observer;
  observer.start(name_, size());
}

void StoredFile::open() {
  do {
    file_ = Descriptor(path_ == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  } while (!file_.is_open() && errno == EINTR);
  if (!file_.is_open()) throw_system_error(name_, "open");
}

std::uint64_t StoredFile::size() const {
  const auto size = static_cast<std::uint64_t>(status_.st_size);
  return seekable_ ? size - std::min(size, start_) : 0;
}

std::size_t StoredFile::read(char* buffer, std::size_t size) {
  std::size_t count = 0;
  if (seekable_) {
    count = ended_ ? 0 : read_at(position_, buffer, size);
    ended_ = count < size;
  } else {
    if (position_ < first_bytes_.size()) count = first_bytes_.copy(buffer, size, position_);
    count += read_stream(buffer + count, size - count);
    if (observer_) observer_->advance(count);
  }
  position_ += count;
  return count;
}

std::size_t StoredFile::read_stream(char* buffer, std::size_t size) {
  if (ended_) return 0;  // a terminal would wait for more
  const std::size_t count = read_fully(file_.get(), buffer, size, std::nullopt, name_);
  if (spool_.file.is_open()) write_fully(spool_.file.get(), {buffer, count}, spool_.name);
  if (held_) held_->append(buffer, count);
  ended_ = count < size;
  return count;
}

std::size_t StoredFile::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  const std::size_t count = read_fully(file_.get(), buffer, size, start_ + offset, name_);
  if (observer_) observer_->advance(count);
  return count;
}

void StoredFile::hold() {
  if (!seekable_ && !spool_.file.is_open()) held_ = first_bytes_;
}

void StoredFile::end_holding(bool rereadable) {
  const std::optional<std::string> held = std::exchange(held_, std::nullopt);
  if (!held || !rereadable) return;
  spool_ = open_scratch_file("the copy of " + name_);
  write_fully(spool_.file.get(), *held, spool_.name);
}

void StoredFile::keep_no_copy() {
  held_.reset();
  spool_.file = Descriptor();
}

std::optional<int> StoredFile::whole_descriptor() const {
  return seekable_ && start_ == 0 ? std::optional(file_.get()) : std::nullopt;
}

void StoredFile::rewind() {
  if (spool_.file.is_open()) {
    file_ = Descriptor(spool_.file.release());
    if (fstat(file_.get(), &status_) != 0) throw_system_error(spool_.name, "read");
    seekable_ = true;
  }
  if (!file_.is_open()) open();
  check_unchanged();
  position_ = 0;
  ended_ = false;
}

void StoredFile::check_unchanged() const {
  if (!seekable_ || !file_.is_open()) return;
  struct stat now {};
  if (fstat(file_.get(), &now) != 0) throw_system_error(name_, "read");
  if (!is(now) || now.st_size != status_.st_size || !same_time(now.st_mtim, status_.st_mtim) ||
      !same_time(now.st_ctim, status_.st_ctim)) {
    throw_changed(name_);
  }
}

void StoredFile::release() {
  if (seekable_ && spool_.name.empty() && path_ != "-") file_ = Descriptor();
}

bool StoredFile::is(const struct stat& other) const {
  return S_ISREG(other.st_mode) && other.st_dev == status_.st_dev && other.st_ino == status_.st_ino;
}

}  // namespace stratfold
