#include "base/text/escapes.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

// The letter that follows a backslash for the byte, in TSV and JSON alike; or 0.
char escape_letter(char c) {
  return c == '\t' ? 't' : c == '\n' ? 'n' : c == '\r' ? 'r' : c == '\\' ? c : '\0';
}

}  // namespace

void append_tsv(std::string& line, std::string_view value) {
  if (std::ranges::none_of(value, [](char c) { return escape_letter(c) != '\0'; })) {
    line += value;
    return;
  }
  for (const char c : value) {
    const char letter = escape_letter(c);
    if (letter) line += '\\';
    line += letter ? letter : c;
  }
}

void append_json(std::string& line, std::string_view value) {
  line += '"';
  while (!value.empty()) {
    const auto [code, bytes] = take_character(value);
    if (const char letter = code == '"' ? '"' : escape_letter(bytes[0])) {
      (line += '\\') += letter;
    } else if (code < ' ' || code == not_a_character) {
      line += "\\u" + hex(code < ' ' ? code : 0xfffd, 4);
    } else {
      line += bytes;
    }
  }
  line += '"';
}

}  // namespace stratfold
