#include "table/csv/guess/sample.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/exact/number.hpp"
#include "base/text/missing.hpp"
#include "base/text/unicode.hpp"
#include "table/csv/guess/delimiter.hpp"

namespace stratfold {
namespace {

constexpr std::size_t examined_columns = 200;
constexpr std::size_t examined_row_numbers = 5;
constexpr std::size_t enough_for_classes = 20;
constexpr auto column_words = std::to_array<std::string_view>(
    {"actual", "category",  "city",   "class",   "color",  "colour", "country", "fold", "gender",
     "group",  "id",        "kind",   "label",   "labels", "name",   "outcome", "pred", "prediction",
     "result", "sentiment", "sex",    "species", "split",  "status", "target",  "text", "type",
     "value",  "y_pred",    "y_true", "вид",     "класс",  "метка",  "статус",  "тип"});

bool is_number(std::string_view text) {
  Decimal value;
  return parse_decimal(text, DecimalMark::either, value) == NumberFault::none;
}

// Whether two values could be of one series, as a and b, or c1 and c20.
bool of_one_series(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view text) { return text.substr(0, text.find_first_of("0123456789")); };
  return (a.size() == 1 && b.size() == 1) || (stem(a).size() < a.size() && stem(a) == stem(b));
}

bool counts_from(std::size_t start, std::span<const std::string> values) {
  return std::all_of(values.begin(), values.end(),
                     [&](const std::string& value) { return value == std::to_string(start++); });
}

enum class Sign : std::uint8_t {
  none,
  word_over_numbers,
  number_over_numbers,
  recurs,       // the first value comes again
  stands_apart  // it is a usual column name, or the only value that does not come again
};

Sign examine_column(std::span<const SampleRow> rows, std::size_t column, const MissingMarks& missing) {
  const std::string& first = rows.front().values[column];
  std::map<std::string_view, std::size_t> counts;
  std::size_t known = 0;
  std::size_t numbers = 0;
  for (const SampleRow& row : rows) {
    // A header may be repeated, as by cat.
    const bool is_first =
        &row == &rows.front() || (row.values.size() > 1 && row.values == rows.front().values);
    if (is_first || column >= row.values.size() || missing.in_number_column(row.values[column])) continue;
    ++counts[row.values[column]];
    ++known;
    numbers += is_number(row.values[column]);
  }
  if (column == 0 && rows.front().lacks_only_first() && known + 1 == rows.size() && known > 1 &&
      counts.size() == known) {
    return Sign::stands_apart;
  }
  if (known == 0 || missing.in_number_column(first)) return Sign::none;
  if (counts.contains(first)) return Sign::recurs;
  if (numbers * 10 > known * 9) return is_number(first) ? Sign::number_over_numbers : Sign::word_over_numbers;
  const bool all_repeat =
      std::all_of(counts.begin(), counts.end(), [](const auto& value) { return value.second > 1; });
  const bool usual_name =
      std::find(column_words.begin(), column_words.end(), fold_case(first)) != column_words.end();
  if (usual_name) return Sign::stands_apart;
  if (std::any_of(counts.begin(), counts.end(),
                  [&](const auto& value) { return of_one_series(first, value.first); }))
    return Sign::none;
  const bool apart =
      first == "y" || first == "x" || (all_repeat && known >= enough_for_classes && !is_number(first));
  return apart ? Sign::stands_apart : Sign::none;
}

}  // namespace

std::size_t SampleRow::filled() const {
  return values.size() - static_cast<std::size_t>(std::count(values.begin(), values.end(), ""));
}

bool SampleRow::lacks_only_first() const {
  return values.size() > 1 && values.front().empty() && filled() + 1 == values.size();
}

Sample::Sample(std::string_view text, bool whole, const Dialect& dialect) {
  Record record;
  std::string scratch;
  for (std::size_t at = 0; at < text.size() && (at < sample_bytes || rows.size() < 2); at = record.next) {
    if (!dialect.comment.empty() && text.substr(at).starts_with(dialect.comment)) {
      record.next = std::min(text.find_first_of("\r\n", at), text.size());
      continue;
    }
    parse_record(text, at, dialect, record);
    const std::size_t text_end = at + record.text.size();
    if (!whole && text_end + 1 >= text.size() && record.text.size() <= max_record_bytes) break;
    if (record.fault != RecordFault::none) {
      fault = std::move(record);
      break;
    }
    if (is_blank_record(record.text, dialect) || is_bare_record(record.text, dialect)) continue;
    SampleRow& row = rows.emplace_back(SampleRow{{}, at, text_end, std::min(record.next, text.size())});
    for (const std::string_view field : record.fields) {
      row.values.emplace_back(field_value(field, dialect.quoting, scratch));
    }
  }
}

std::size_t Sample::usual_width() const {
  std::map<std::size_t, std::size_t> counts;
  for (const SampleRow& row : rows) ++counts[row.values.size()];
  std::size_t usual = 0;
  for (const SampleRow& row : rows) {
    if (counts[row.values.size()] > counts[usual]) usual = row.values.size();
  }
  return usual;
}

std::size_t Sample::greatest_width() const {
  std::size_t width = 0;
  for (const SampleRow& row : rows) width = std::max(width, row.values.size());
  return width;
}

std::size_t Sample::usual_filled() const {
  std::vector<std::size_t> counts(rows.size());
  std::transform(rows.begin(), rows.end(), counts.begin(), [](const SampleRow& row) { return row.filled(); });
  std::sort(counts.begin(), counts.end());
  return counts.empty() ? 0 : counts[counts.size() / 2];
}

bool Sample::heads_row_numbers(std::size_t row) const {
  if (!rows[row].lacks_only_first()) return false;
  std::vector<std::string> below;
  for (std::size_t i = row + 1; i < rows.size() && below.size() < examined_row_numbers; ++i) {
    below.push_back(rows[i].values.front());
  }
  if (below.empty() || !std::all_of(below.begin(), below.end(), is_digits)) return false;
  // Shuffled rows keep their numbers, and pandas numbers the columns that have no name.
  return counts_from(0, below) || counts_from(1, below) ||
         counts_from(0, std::span(rows[row].values).subspan(1));
}

bool Sample::looks_like_header(std::size_t row) const {
  if (heads_row_numbers(row)) return true;
  const MissingMarks missing;
  std::map<Sign, std::size_t> signs;
  for (std::size_t column = 0; column < std::min(rows[row].values.size(), examined_columns); ++column) {
    ++signs[examine_column(std::span(rows).subspan(row), column, missing)];
  }
  const std::size_t like_data = signs[Sign::number_over_numbers] + signs[Sign::recurs];
  return signs[Sign::word_over_numbers] > 0
             ? signs[Sign::word_over_numbers] + signs[Sign::stands_apart] > like_data
             : signs[Sign::stands_apart] > 0 && like_data == 0;
}

}  // namespace stratfold
