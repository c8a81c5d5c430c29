#include "table/csv/cutter.hpp"

#include <cstring>

#include "table/csv/record_parser.hpp"

namespace stratfold {
namespace {

// The position after the last line end in text[begin, end), or 0.
std::size_t after_last_line_end(std::string_view text, std::size_t begin, std::size_t end) {
  while (end > begin && !is_line_end(text[end - 1])) --end;
  return end > begin ? end : 0;
}

bool in_comment_line(std::string_view text, std::size_t at, const Dialect& dialect) {
  return is_comment_record(text.substr(after_last_line_end(text, 0, at)), dialect);
}

// The last position before `end` that is outside quotes whatever came earlier, or 0. An odd run of quotes
// right after an ordinary byte is such a place: inside a quoted field it closes the field, as in `abc",`, and
// outside one it is text, as in `27" screen`. But what follows it on a line that looks like a comment depends
// on whether the line is one.
std::size_t last_sure_point(std::string_view text, std::size_t end, const Dialect& dialect) {
  while (const void* found = memrchr(text.data(), '"', end)) {
    const auto run_end = static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) + 1;
    for (end = run_end; end > 0 && text[end - 1] == '"';) --end;
    if (end == 0) break;
    const char before = text[end - 1];
    if ((run_end - end) % 2 == 1 && !is_blank(before) && !is_line_end(before) &&
        !dialect.character.ends_with(before)) {
      if (dialect.comment.empty() || !in_comment_line(text, end, dialect)) return run_end;
      end = after_last_line_end(text, 0, end);
    }
  }
  return 0;
}

bool opens_field(std::string_view text, std::size_t quote, const Dialect& dialect) {
  std::string_view before = text.substr(0, quote);
  while (!before.empty() && dialect.is_padding(before.back())) before.remove_suffix(1);
  if (before.empty() || is_line_end(before.back())) return true;
  if (dialect.separation == Separation::blanks) return before.size() < quote;
  return dialect.separation == Separation::character && before.ends_with(dialect.character);
}

// Follows the quotes from a point outside them to the end of the text; 0 if no record ends on the way.
std::size_t last_end_from(std::string_view text, std::size_t at, const Dialect& dialect) {
  for (std::size_t last = 0;;) {
    std::size_t quote = text.find('"', at);
    const std::size_t line = after_last_line_end(text, at, std::min(quote, text.size()));
    last = std::max(last, line);
    if (quote == text.npos) return last;
    if ((line > 0 || at == 0) && is_comment_record(text.substr(line), dialect)) {
      at = std::min(text.find_first_of("\r\n", quote), text.size());
      continue;
    }
    at = quote + 1;
    if (!opens_field(text, quote, dialect)) continue;
    do {
      quote = text.find('"', at);
      if (quote == text.npos) return last;
      at = quote + 2;
    } while (text.substr(quote + 1).starts_with('"'));
    at = quote + 1;
  }
}

}  // namespace

std::size_t last_record_end(std::string_view text, const Dialect& dialect) {
  std::size_t end = after_last_line_end(text, 0, text.size() - text.ends_with('\r'));
  if (dialect.quoting != Quoting::rfc || !memrchr(text.data(), '"', end)) return end;
  while (end > 0) {
    const std::size_t sure = last_sure_point(text, end, dialect);
    if (const std::size_t found = last_end_from(text.substr(0, end), sure, dialect)) return found;
    end = after_last_line_end(text, 0, sure);
  }
  return 0;
}

}  // namespace stratfold
