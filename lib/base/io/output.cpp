#include "base/io/output.hpp"

namespace stratfold {

void Output::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > limit_) flush();
  if (bytes.size() >= limit_) {
    put(bytes);
  } else {
    buffer_ += bytes;
  }
}

void Output::flush() {
  if (!buffer_.empty()) put(buffer_);
  buffer_.clear();
}

}  // namespace stratfold
