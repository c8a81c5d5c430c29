// The plain parser, a byte at a time. It defines the syntax: the block scanner must agree with it, and hands
// it whatever is unusual.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "table/records/dialect.hpp"

namespace stratfold {

enum class RecordFault : std::uint8_t { none, unclosed_quote, text_after_quote, too_long, too_wide };

struct Record {
  std::vector<std::string_view> fields;  // raw: with their quotes and blanks
  std::string_view text;                 // without the line end
  std::size_t next = 0;  // where the next record starts; past the text if there is no line end
  RecordFault fault = RecordFault::none;
  std::size_t fault_at = 0;

  Diagnostic diagnose() const;
};

// Parses the record that starts at `begin`. The end of `text` ends it like a line end.
void parse_record(std::string_view text, std::size_t begin, const Dialect& dialect, Record& record);

// Line ends in the text, a CRLF counting once.
std::uint32_t count_lines(std::string_view text);

// Whether the record that starts the text is a comment: one field, up to the line end, whatever its quotes.
inline bool is_comment_record(std::string_view text, const Dialect& dialect) {
  return !dialect.comment.empty() && text.starts_with(dialect.comment);
}
// Whether a record holds nothing but blanks, and no delimiter.
bool is_blank_record(std::string_view text, const Dialect& dialect);
// Whether it holds several fields, all empty.
bool is_bare_record(std::string_view text, const Dialect& dialect);

}  // namespace stratfold
