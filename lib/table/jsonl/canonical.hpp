// The canonical text of a JSON value, as stratfold-spec(7) defines it: no blanks, members in byte order,
// numbers as they are spelt, and strings in NFC with the fewest escapes. The digests of keys are taken of it,
// so it may never change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stratfold {

// Whether a token that is no string, null or NaN stands for its own text: a number, true or false; or an
// infinity as Python writes it.
bool is_bare_value(std::string_view token);

class CanonicalJson {
 public:
  // Some writers leave out the members that are null. To keys that makes a difference, but not to copies.
  enum class Nulls : std::uint8_t { kept, dropped };

  // Valid until the next call; nothing unless `json` is one value. Bytes that are not UTF-8 stay as they are,
  // and so does a string with a bad escape. Values may nest without limit.
  std::optional<std::string_view> of(std::string_view json, Nulls nulls = Nulls::kept);

 private:
  struct Entry {
    std::string name;
    std::size_t begin;  // in text_
    std::size_t end = 0;
  };
  struct Container {
    char closer;
    std::size_t first_entry;
  };

  char peek();
  bool take_value_start();
  bool take_name();
  bool take_string();
  void close_container(Nulls nulls);

  std::string_view rest_;
  std::string text_;
  std::string string_;  // the last one, decoded
  std::vector<Container> open_;
  std::vector<Entry> entries_;  // the members of the open objects
};

}  // namespace stratfold
