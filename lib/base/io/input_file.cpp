#include "base/io/input_file.hpp"

#include <utility>

namespace stratfold {

InputFile::InputFile(std::string path, bool rereadable)
    : stored_(std::move(path), rereadable), compression_(compression_of(stored_.first_bytes())) {}

std::string_view InputFile::peek(std::size_t size) {
  if (const std::size_t had = peeked_.size(); had < size) {
    peeked_.resize(size);
    peeked_.resize(had + read_on(peeked_.data() + had, size - had));
  }
  return std::string_view(peeked_).substr(0, size);
}

std::size_t InputFile::read(char* buffer, std::size_t size) {
  const std::size_t count = peeked_.copy(buffer, size);
  peeked_.erase(0, count);
  return count < size ? count + read_on(buffer + count, size - count) : count;
}

std::size_t InputFile::read_on(char* buffer, std::size_t size) {
  if (!compressed()) return stored_.read(buffer, size);
  if (!decompressor_) decompressor_ = Decompressor::of(compression_);
  return decompressor_->read(stored_, {buffer, size});
}

void InputFile::rewind() {
  peeked_.clear();
  decompressor_.reset();
  stored_.rewind();
}

void InputFile::release() {
  std::string().swap(peeked_);
  decompressor_.reset();
  stored_.release();
}

void DistinctFiles::add(const InputFile& file) {
  if (!S_ISREG(file.status().st_mode)) return;
  const auto [earlier, is_new] =
      names_.try_emplace({file.status().st_dev, file.status().st_ino}, file.name());
  if (is_new) return;
  throw Error(file.name(), 0,
              earlier->second == file.name() ? "the file is named twice"
                                             : "this is the same file as " + place(earlier->second),
              {"name it once"});
}

}  // namespace stratfold
