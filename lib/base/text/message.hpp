// Putting messages together, with users' text made safe to show.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace stratfold {

inline void append(std::string& text, std::string_view piece) {
  text += piece;
}
inline void append(std::string& text, char piece) {
  text += piece;
}
void append(std::string& text, std::integral auto piece) {
  text += std::to_string(piece);
}
void append(std::string& text, const auto& piece)
  requires requires { piece.to_string(); }
{
  text += piece.to_string();
}

// A view of anything that `append` takes. Through it, hundreds of messages share one loop, which the compiler
// would otherwise unroll and optimise for each.
class MessagePiece {
 public:
  template <class Value>
  explicit MessagePiece(const Value& value)
      : value_(&value), append_([](std::string& text, const void* piece) {
          append(text, *static_cast<const Value*>(piece));
        }) {}
  explicit MessagePiece(const char* literal);

  static std::string join(std::initializer_list<MessagePiece> pieces);

 private:
  const void* value_;
  void (*append_)(std::string&, const void*);
};

std::string concat(const auto&... pieces) {
  return MessagePiece::join({MessagePiece(pieces)...});
}

// "1 row", "2 rows".
std::string count_of(const auto& count, std::string_view one, std::string_view many = {}) {
  if (count == 1) return concat("1 ", one);
  return many.empty() ? concat(count, ' ', one, 's') : concat(count, ' ', many);
}

// "2 to 8 rows", or "2 rows" if the ends are equal.
std::string range_of(const auto& least, const auto& most, std::string_view one) {
  return least == most ? count_of(most, one) : concat(least, " to ", count_of(most, one));
}

// Escapes control characters, invisible ones and bytes that are not UTF-8, and cuts after `limit` characters.
std::string printable(std::string_view text, std::size_t limit);
// 'text', printable and short.
std::string quote(std::string_view text);
// "file:line", or "file" for line 0.
std::string place(std::string_view file, std::uint64_t line = 0);
// "a, b, c and 7 more": the first `shown` items, out of `total` if that is more than are given.
std::string some_of(const std::vector<std::string>& items, std::size_t shown, std::size_t total = 0);
// The same with each item quoted.
std::string quote_some(const std::vector<std::string>& items, std::size_t shown);

}  // namespace stratfold
