// The bytes of a named file or of standard input, as they are stored. Readers use InputFile.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/diag/diagnostic.hpp"
#include "base/io/descriptor.hpp"
#include "base/io/scratch_file.hpp"

namespace stratfold {

class StoredFile {
 public:
  // "-" is standard input. With `rereadable`, what is read from a pipe is spooled to an unlinked file.
  explicit StoredFile(std::string path, bool rereadable = false);

  const std::string& name() const { return name_; }
  // 0 if unknown.
  std::uint64_t size() const;
  // Up to four, which are still to be read.
  std::string_view first_bytes() const { return first_bytes_; }
  // Tells the observer that a pass begins, and then of every read.
  void watch(Observer& observer);

  // Fills the buffer unless the input ends.
  std::size_t read(char* buffer, std::size_t size);
  // Whether read_at works; any thread may call that.
  bool seekable() const { return seekable_; }
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const;
  // For another process to read at will; none unless the input is a file from its first byte on.
  std::optional<int> whole_descriptor() const;

  // For a reader that must see the head to know whether it will read again. From hold(), which comes before
  // any read, what a pipe gives is kept in memory; end_holding() then spools it or lets it go.
  void hold();
  void end_holding(bool rereadable);
  // For a reader that makes its own copy of a pipe, and will not rewind.
  void keep_no_copy();

  // Starts another pass over a rereadable input that was read to its end.
  void rewind();
  // Throws if the file is no longer as it was when first opened. One that was released is checked when it is
  // rewound.
  void check_unchanged() const;
  // Gives the descriptor back until the next rewind, if the file can be opened again.
  void release();

  // Whether this is the file that `other` describes.
  bool is(const struct stat& other) const;
  bool is(const StoredFile& other) const { return is(other.status_); }
  const struct stat& status() const { return status_; }
  std::uint64_t inode() const { return status_.st_ino; }

 private:
  void open();
  std::size_t read_stream(char* buffer, std::size_t size);

  std::string path_;
  std::string name_;
  Descriptor file_;
  ScratchFile spool_;
  std::optional<std::string> held_;
  struct stat status_ {};
  std::string first_bytes_ = std::string(4, '\0');
  Observer* observer_ = nullptr;
  bool seekable_ = false;
  bool ended_ = false;
  std::uint64_t start_ = 0;  // standard input may be a file that someone has already read from
  std::uint64_t position_ = 0;
};

// As messages have it.
inline std::string input_name(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

[[noreturn]] void throw_changed(std::string_view name);

}  // namespace stratfold
