#include "base/text/message.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {

MessagePiece::MessagePiece(const char* literal)
    : value_(literal),
      append_([](std::string& text, const void* piece) { text += static_cast<const char*>(piece); }) {}

std::string MessagePiece::join(std::initializer_list<MessagePiece> pieces) {
  std::string text;
  for (const MessagePiece& piece : pieces) piece.append_(text, piece.value_);
  return text;
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string result;
  for (std::size_t shown = 0; !text.empty(); ++shown) {
    if (shown == limit) return result + "...";
    const auto [code, bytes] = take_character(text);
    if (code == '\t' || code == '\n' || code == '\r') {
      result += code == '\t' ? "\\t" : code == '\n' ? "\\n" : "\\r";
    } else if (code == not_a_character || (code < 0x80 && is_invisible(code))) {
      result += "\\x" + hex(static_cast<unsigned char>(bytes[0]), 2);
    } else if (is_invisible(code)) {
      result += code <= 0xffff ? "\\u" + hex(code, 4) : "\\U" + hex(code, 8);
    } else {
      result += bytes;
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  return concat('\'', printable(text, 40), '\'');
}

std::string place(std::string_view file, std::uint64_t line) {
  const std::string name = printable(file, 200);
  return line == 0 ? name : concat(name, ':', line);
}

std::string some_of(const std::vector<std::string>& items, std::size_t shown, std::size_t total) {
  shown = std::min(shown, items.size());
  total = std::max(total, items.size());
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += concat(i == 0 ? "" : ", ", items[i]);
  return total > shown ? concat(text, " and ", total - shown, " more") : text;
}

std::string quote_some(const std::vector<std::string>& items, std::size_t shown) {
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < std::min(shown, items.size()); ++i) quoted.push_back(quote(items[i]));
  return some_of(quoted, shown, items.size());
}

}  // namespace stratfold
