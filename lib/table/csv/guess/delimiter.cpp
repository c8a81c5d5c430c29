#include "table/csv/guess/delimiter.hpp"

#include <array>
#include <map>
#include <vector>

#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::string_view candidates = delimiter_candidates;
using DelimiterCounts = std::array<std::size_t, candidates.size()>;

bool could_separate(char c) {
  return c == ' ' || is_line_end(c) || candidates.find(c) != candidates.npos;
}

// Where the quoted field that opens at `at` closes, if it is a plausible one under any delimiter; npos if
// it stays open.
std::optional<std::size_t> closing_quote(std::string_view text, std::size_t at) {
  if (at > 0 && !could_separate(text[at - 1])) return std::nullopt;
  std::size_t close = text.find('"', at + 1);
  while (close != text.npos && text.substr(close + 1).starts_with('"')) close = text.find('"', close + 2);
  if (close == text.npos) return close;
  // A quote after a word and a space opens a quotation within the line, if anything.
  const bool several_lines = text.substr(at, close - at).find_first_of("\r\n") != text.npos;
  const std::string_view after = trim(text.substr(close + 1, 2));
  if (close + 1 < text.size() && !could_separate(text[close + 1])) return std::nullopt;
  if (several_lines && !after.empty() && text[close + 1] == ' ' && !could_separate(after.front()))
    return std::nullopt;
  return close;
}

std::vector<DelimiterCounts> count_by_row(std::string_view text, bool whole, bool quotes,
                                          std::string_view comment) {
  std::vector<DelimiterCounts> rows;
  DelimiterCounts counts{};
  bool blank = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_line_end(c)) {
      if (!blank) rows.push_back(counts);
      counts = {};
      blank = true;
      continue;
    }
    if (!comment.empty() && (at == 0 || is_line_end(text[at - 1])) && text.substr(at).starts_with(comment)) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
      continue;
    }
    blank = blank && is_blank(c);
    if (const std::size_t candidate = candidates.find(c); candidate != candidates.npos) ++counts[candidate];
    const std::optional<std::size_t> close = c == '"' && quotes ? closing_quote(text, at) : std::nullopt;
    if (close == text.npos) {
      // Among tabs and blanks such a quote is text. Elsewhere all that follows is inside it, and no evidence.
      const bool starts_row = at == 0 || is_line_end(text[at - 1]);
      if (starts_row ? rows.empty() || rows.back().front() > 0 : is_blank(text[at - 1]) || counts.front() > 0)
        continue;
      if (!starts_row) rows.push_back(counts);
      return rows;
    }
    at = close.value_or(at);
  }
  if (!blank && (whole || rows.size() < 3)) rows.push_back(counts);
  return rows;
}

// How many rows have the commonest field count; 0 unless the candidate is in most rows.
std::size_t even_rows(const std::vector<DelimiterCounts>& rows, std::size_t candidate) {
  std::map<std::size_t, std::size_t> rows_by_count;
  std::size_t present = 0;
  for (const DelimiterCounts& row : rows) {
    if (row[candidate] == 0) continue;
    ++rows_by_count[row[candidate]];
    ++present;
  }
  if (present * 2 <= rows.size()) return 0;
  std::size_t most = 0;
  for (const auto& [count, number] : rows_by_count) {
    // Rows may be one field longer than their header.
    const bool header_fits = count > 1 && rows.front()[candidate] == count - 1;
    most = std::max(most, number + header_fits);
  }
  return most;
}

}  // namespace

std::optional<Delimiter> detect_delimiter(std::string_view text, bool whole, const TableRequest& request) {
  const std::vector<DelimiterCounts> rows =
      count_by_row(text, whole, request.input.quotes != false, request.input.comment);
  std::optional<Delimiter> best;
  std::size_t best_rows = 0;
  for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
    const std::size_t even = candidates[candidate] == ',' && request.values.spelling.decimal_comma
                                 ? 0
                                 : even_rows(rows, candidate);
    if (even <= best_rows) continue;
    best = {Separation::character, std::string(1, candidates[candidate])};
    best_rows = even;
  }
  return best;
}

std::optional<Delimiter> declared_delimiter(std::string_view line) {
  if (line.size() > 2 && line.front() == '"' && line.back() == '"') line = line.substr(1, line.size() - 2);
  if (line.size() < 5 || lower_ascii(line.substr(0, 4)) != "sep=") return std::nullopt;
  line.remove_prefix(4);
  const std::string character(take_character(line).bytes);
  if (character == "\"" || is_alphanumeric(character[0])) return std::nullopt;
  // A spreadsheet that saves the line again pads it with delimiters.
  if (line.find_first_not_of(character + " ") != line.npos) return std::nullopt;
  return Delimiter{Separation::character, character};
}

}  // namespace stratfold
