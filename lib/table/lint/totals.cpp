#include "table/lint/totals.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "base/text/ascii.hpp"
#include "base/text/sameness.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::size_t heading_columns = 3;

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), fold_case(without_stray_punctuation(value))) != words.end();
}

bool is_totals_word(std::string_view value) {
  return is_one_of(value, {"total", "totals", "grand total", "subtotal", "итого", "итог", "всего",
                           "общий итог", "summe", "gesamt", "合计", "合計"});
}

bool starts_with_totals_word(std::string_view value) {
  return is_totals_word(value) || is_totals_word(value.substr(0, value.find(' ')));
}

// These are also ordinary labels.
bool may_be_totals_word(std::string_view value) {
  return is_one_of(value, {"sum", "all", "overall", "average", "mean", "сумма", "среднее"});
}

bool is_empty(std::string_view value) {
  return value.empty();
}

}  // namespace

bool looks_like_totals(std::string_view record, const Layout& layout, const std::vector<ColumnUse>& uses) {
  const Sample last(record, true, layout.dialect);
  if (last.rows.empty()) return false;
  const std::vector<std::string>& values = last.rows.front().values;
  std::optional<Sample> parsed;  // only if needed, since there may be thousands of files
  const auto head_rows = [&]() -> const std::vector<SampleRow>& {
    return (parsed ? *parsed : parsed.emplace(layout)).rows;
  };
  const auto data_rows = [&] {
    const std::span head(head_rows());
    return head.subspan(std::min(head.size(), layout.title_lines + layout.has_header));
  };
  // Whether the value passes the test, and no other data row of the head has one that does.
  const auto alone = [&](std::size_t column, auto test) {
    if (!test(values[column])) return false;
    return std::ranges::none_of(data_rows(), [&](const SampleRow& row) {
      const bool is_last = layout.head_is_whole && &row == &head_rows().back();
      return !is_last && column < row.values.size() && test(row.values[column]);
    });
  };
  const Spelling spelling{.decimal_comma = layout.decimal_mark == DecimalMark::comma};
  const auto is_text = [&](std::string_view value) {
    Decimal number;
    return !value.empty() && !spelling.parse_number(value, number);
  };
  const auto texts = std::count_if(values.begin(), values.end(), is_text);
  const auto has_gap = [&] {
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (alone(column, is_empty)) return true;
    }
    return false;
  };
  // As trec_eval ends the rows of its numbered queries with some for `all`.
  const auto is_all_after_numbers = [&](std::size_t column) {
    if (values[column] != "all" || values.size() == 1) return false;
    const auto is_numbered = [&](const SampleRow& row) {
      return column < row.values.size() && is_digits(row.values[column]);
    };
    const std::span rows = data_rows();
    const auto rest = std::ranges::find_if_not(rows, is_numbered);
    return rest - rows.begin() > 1 && std::all_of(rest, rows.end(), [&](const SampleRow& row) {
             return column < row.values.size() && row.values[column] == "all";
           });
  };

  for (std::size_t column = 0; column < std::min(values.size(), heading_columns); ++column) {
    if (alone(column, is_totals_word) || is_all_after_numbers(column)) return true;
    if (texts != 1 || values.size() == 1) continue;
    if (alone(column, starts_with_totals_word)) return true;
    if (alone(column, may_be_totals_word) &&
        (has_gap() || alone(column, is_text) || (column == 0 && values[0] == "All")))
      return true;
  }
  // Sums with no word beside them. Where the first column is in use, its gap draws a message of its own.
  const bool first_in_use =
      std::any_of(layout.binding.fields.begin(), layout.binding.fields.end(), [&](const Field& field) {
        return layout.position_of(field) == 0 &&
               (field.use < uses.size() && uses[field.use].if_missing != IfMissing::never);
      });
  return !first_in_use && texts == 0 && alone(0, is_empty) && head_rows().size() > 3;
}

}  // namespace stratfold
