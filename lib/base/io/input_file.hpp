// The bytes stage of reading: a file or standard input, decompressed if it is gzip or zstd.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "base/diag/diagnostic.hpp"
#include "base/io/decompressor.hpp"
#include "base/io/stored_file.hpp"

namespace stratfold {

class InputFile {
 public:
  // "-" is standard input. With `rereadable`, what is read from a pipe is spooled to an unlinked file.
  explicit InputFile(std::string path, bool rereadable = false);

  const std::string& name() const { return stored_.name(); }
  bool compressed() const { return compression_ != Compression::none; }
  // The bytes that a pass will give; 0 if unknown.
  std::uint64_t size() const { return compressed() ? 0 : stored_.size(); }
  // Tells the observer that a pass begins, and then how far it has come.
  void watch(Observer& observer) { stored_.watch(observer); }

  // Fills the buffer unless the input ends. Throws if a compressed stream is cut or damaged.
  std::size_t read(char* buffer, std::size_t size);
  // The first `size` bytes, which read() will still give. It comes before any read.
  std::string_view peek(std::size_t size);
  // Whether read_at works; any thread may call that.
  bool seekable() const { return !compressed() && stored_.seekable(); }
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
    return stored_.read_at(offset, buffer, size);
  }

  // As in StoredFile.
  std::optional<int> whole_descriptor() const {
    return compressed() ? std::nullopt : stored_.whole_descriptor();
  }
  void keep_no_copy() { stored_.keep_no_copy(); }
  void hold() { stored_.hold(); }
  void end_holding(bool rereadable) { stored_.end_holding(rereadable); }

  // Starts another pass over a rereadable input that was read to its end.
  void rewind();
  // Throws if the file is no longer as it was when first opened.
  void check_unchanged() const { stored_.check_unchanged(); }
  // Gives memory back until the next rewind, and the descriptor if the file can be opened again.
  void release();

  // Whether this is the file that `other` describes.
  bool is(const struct stat& other) const { return stored_.is(other); }
  bool is(const InputFile& other) const { return stored_.is(other.stored_); }
  const struct stat& status() const { return stored_.status(); }
  std::uint64_t inode() const { return stored_.inode(); }

 private:
  std::size_t read_on(char* buffer, std::size_t size);

  StoredFile stored_;
  std::string peeked_;
  Compression compression_;
  std::unique_ptr<Decompressor> decompressor_;  // during a pass
};

// The regular files that have been read as one input. To read one twice would count its rows twice.
class DistinctFiles {
 public:
  // Throws Error if the file has been added, under any name.
  void add(const InputFile& file);

 private:
  std::map<std::pair<dev_t, ino_t>, std::string> names_;
};

}  // namespace stratfold
