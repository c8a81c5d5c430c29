// A key is the values of one or more columns in a single string, which sorts as they do, column by column.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/exact/large_vector.hpp"

namespace stratfold {

// Between fields. Inside one, bytes 0 and 1 are written 1 1 and 1 2, so this byte is free and sorts first.
constexpr char field_separator = '\0';

// Appends a value in its escaped form.
void append_field(std::string& key, std::string_view value);
std::string make_key(const std::vector<std::string>& values);
std::vector<std::string> key_values(std::string_view key);
// The first `count` fields, as a key.
std::string_view key_prefix(std::string_view key, std::size_t count);
// What follows them, as a key.
std::string_view key_suffix(std::string_view key, std::size_t count);
// 'a', or 'a'/'b' for several fields.
std::string quote_key(std::string_view key);

// Stands in a key for a missing value and the mark it was written with. No UTF-8 text is like it.
std::string missing_value(std::string_view mark);
std::optional<std::string_view> missing_mark(std::string_view value);

// Many strings in two allocations.
class StringList {
 public:
  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {bytes_.data() + begin, ends_[index] - begin};
  }
  std::string_view back() const { return (*this)[size() - 1]; }
  std::size_t bytes() const { return bytes_.size(); }
  // For a loop that jumps about: call the first some rounds before the second, and that before reading the
  // string.
  [[gnu::always_inline]] void prefetch_place(std::size_t index) const { __builtin_prefetch(&ends_[index]); }
  [[gnu::always_inline]] void prefetch_text(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    __builtin_prefetch(bytes_.data() + begin);
    // memcmp loads 32 bytes, however short the string is.
    __builtin_prefetch(bytes_.data() + std::min(begin + 31, bytes_.size()));
  }

  void push_back(std::string_view text);
  void reserve(std::size_t count, std::size_t bytes);

  // The indexes in byte order of their strings.
  std::vector<std::uint32_t> order() const;
  // Where `text` is in a sorted list.
  std::optional<std::size_t> find(std::string_view text) const;

 private:
  LargeVector<char> bytes_;
  LargeVector<std::size_t> ends_;
};

}  // namespace stratfold
