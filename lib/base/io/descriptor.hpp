// File descriptors, and reads and writes that survive signals, short counts and non-blocking mode.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace stratfold {

// Closes what it holds, unchecked: fine for input and for output that is being abandoned.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

// Throws "name: cannot ACTION: errno's text; cure".
[[noreturn]] void throw_system_error(std::string_view name, std::string_view action);

// Fills the buffer unless the input ends. Reads at `offset` if there is one.
std::size_t read_fully(int descriptor, char* buffer, std::size_t size, std::optional<std::uint64_t> offset,
                       std::string_view name);
void write_fully(int descriptor, std::string_view bytes, std::string_view name);
void close_checked(int descriptor, std::string_view name);

}  // namespace stratfold
