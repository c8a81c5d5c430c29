#include "base/io/input_file.hpp"

#include <utility>

namespace stratfold {

InputFile::InputFile(std::string path, bool rereadable)
    : stored_(std::move(path), rereadable), compression_(compression_of(stored_.first_bytes())) {}

std::size_t InputFile::read(char* buffer, std::size_t size) {
  if (!compressed()) return stored_.read(buffer, size);
  if (!decompressor_) decompressor_ = Decompressor::of(compression_);
  return decompressor_->read(stored_, {buffer, size});
}

void InputFile::rewind() {
  decompressor_.reset();
  stored_.rewind();
}

void InputFile::rest() {
  decompressor_.reset();
  stored_.rest();
}

}  // namespace stratfold
