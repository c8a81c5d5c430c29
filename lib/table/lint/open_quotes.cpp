#include "table/lint/open_quotes.hpp"

#include "table/csv/record_parser.hpp"

namespace stratfold {
namespace {

// The first quote from `at` on that is not doubled.
std::size_t single_quote(std::string_view text, std::size_t at) {
  at = text.find('"', at);
  while (at != text.npos && text.substr(at + 1).starts_with('"')) at = text.find('"', at + 2);
  return at;
}

bool bounds_field(char c) {
  return c == '\t' || is_line_end(c);
}

bool ends_field(std::string_view text, std::size_t quote) {
  return quote + 1 == text.size() || bounds_field(text[quote + 1]);
}

}  // namespace

void OpenQuotes::see(std::string_view text, std::uint32_t chunk, bool all_regular) {
  Seen seen;
  if (const std::size_t first = single_quote(text, 0); first != text.npos)
    seen.closes = ends_field(text, first);
  for (std::size_t at = all_regular ? text.npos : text.find('"'); at != text.npos;
       at = text.find('"', at + 1)) {
    if (at > 0 && !bounds_field(text[at - 1])) continue;
    const std::size_t close = single_quote(text, at + 1);
    if (close != text.npos && !ends_field(text, close)) continue;
    // In CoNLL and its like, a quotation mark is a field of its own.
    if (text.substr(at + 1).starts_with('\t')) continue;
    const std::string_view inside = text.substr(at, close - at);
    if (const std::size_t line_end = inside.find_first_of("\r\n"); line_end != text.npos) {
      std::optional<Opening>& opening = close == text.npos ? seen.left_open : seen.closed;
      opening = Opening{{chunk, count_lines(text.substr(0, at))},
                        std::string(inside.substr(0, std::min<std::size_t>(line_end, 200)))};
      break;
    }
    if (close == text.npos) break;
    at = close;
  }
  if (!seen.closes && !seen.left_open) return;
  const std::lock_guard lock(mutex_);
  if (chunks_.size() <= chunk) chunks_.resize(std::size_t{chunk} + 1);
  chunks_[chunk] = std::move(seen);
}

std::optional<OpenQuotes::Opening> OpenQuotes::first_closed() const {
  std::optional<Opening> open;
  for (const Seen& seen : chunks_) {
    if (open && seen.closes == true) return open;
    if (seen.closed) return seen.closed;
    if (seen.closes.has_value() || seen.left_open) open = seen.left_open;
  }
  return std::nullopt;
}

}  // namespace stratfold
