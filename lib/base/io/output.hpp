// Buffered, checked output.
#pragma once

#include <string>
#include <string_view>

namespace stratfold {

class Output {
 public:
  explicit Output(std::size_t buffer_bytes = std::size_t{64} << 10) : limit_(buffer_bytes) {}
  virtual ~Output() = default;

  void write(std::string_view bytes);
  // Nothing flushes on destruction, where a failure could not be reported.
  void flush();
  virtual bool is_terminal() const { return false; }

 private:
  virtual void put(std::string_view bytes) = 0;

  std::size_t limit_;
  std::string buffer_;
};

}  // namespace stratfold
