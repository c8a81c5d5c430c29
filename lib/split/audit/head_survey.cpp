#include "split/audit/head_survey.hpp"

#include <algorithm>
#include <array>

#include "base/text/ascii.hpp"
#include "base/text/iso_time.hpp"

namespace stratfold {
namespace {

// The digits at the start of a number, and what follows them.
std::pair<std::size_t, std::string_view> first_digits(std::string_view number) {
  number.remove_prefix(number.starts_with('-'));
  const std::size_t count = std::min(number.find_first_not_of("0123456789"), number.size());
  return {count, number.substr(count)};
}

// As in 1,200 or 1 200,5. A point may group them only where a comma may be the decimal mark.
bool groups_thousands(std::string_view value, DecimalMark mark) {
  const auto [digits, rest] = first_digits(value);
  if (digits == 0 || digits > 3 || mark == DecimalMark::comma) return false;
  return std::ranges::any_of(
      std::array{",", " ", "'", "\u00a0", "\u202f", "."}, [&, rest = rest](std::string_view between) {
        if (!rest.starts_with(between) || (between == "." && mark == DecimalMark::point)) return false;
        const auto [group, end] = first_digits(rest.substr(between.size()));
        return group == 3 && (end.empty() || is_digit(end.back()));
      });
}

}  // namespace

bool HeadSurvey::start_row(std::size_t file) {
  if (std::exchange(file_, file) != file) rows_ = 0;
  return rows_++ < head_rows;
}

void HeadSurvey::add(const std::string& key, const std::string& name, std::string_view value,
                     bool is_identifier) {
  const TableRequest& request = table_.request();
  if (table_.files().size() == 1 || value.empty() || request.values.missing.in_number_column(value)) return;
  Column& column = columns_[key];
  if (column.heads.empty()) column = {name, is_identifier};
  if (column.heads.empty() || column.heads.back().file != file_)
    column.heads.push_back({file_, quote(value)});
  Head& head = column.heads.back();
  Decimal number;
  const Kind kind = request.values.spelling.parse_number(value, number) ? numbers
                    : parse_iso_time(value)                             ? times
                                                                        : other_values;
  head.kinds |= kind;
  if (head.grouped.empty() && groups_thousands(value, table_.layout_of(file_)->decimal_mark))
    head.grouped = quote(value);
  const auto [digits, rest] = first_digits(value);
  if (head.ungrouped.empty() && kind == numbers && digits > 3) head.ungrouped = quote(value);
  if (digits > 0 && rest.size() == 4 && (rest[0] == '.' || rest[0] == ',') && is_digits(rest.substr(1))) {
    if (std::string& example = head.three_places[rest[0] == ',']; example.empty()) example = quote(value);
  }
}

Diagnostic HeadSurvey::describe(const Column& column, std::string_view what, const Head& one,
                                std::string_view example, const Head& other,
                                std::string_view other_example) const {
  return {concat("column ", quote(column.name), " holds ", what, " such as ", example, " in ",
                 place(table_.name_of(one.file)), ", but values such as ", other_example, " in ",
                 place(table_.name_of(other.file)), ", so a leak would be missed"),
          {"save the files alike"}};
}

void HeadSurvey::doubt_kinds(Observer& observer, bool of_identifiers) const {
  for (const auto& [key, column] : columns_) {
    if (column.is_identifier && !of_identifiers) continue;
    const std::vector<Head>& heads = column.heads;
    for (const Kind kind : {numbers, times}) {
      const auto with = std::ranges::find(heads, kind, &Head::kinds);
      const auto without =
          std::ranges::find_if(heads, [&](const Head& head) { return (head.kinds & kind) == 0; });
      if (with == heads.end() || without == heads.end()) continue;
      return observer.doubt(Doubt::unchecked, describe(column, kind == numbers ? "numbers" : "ISO times",
                                                       *with, with->example, *without, without->example));
    }
    const auto plain = std::ranges::find_if(heads, [](const Head& head) {
      return head.kinds == numbers && head.grouped.empty() && !head.ungrouped.empty();
    });
    const auto grouped = std::ranges::find_if(
        heads, [](const Head& head) { return !head.grouped.empty() && head.ungrouped.empty(); });
    if (plain != heads.end() && grouped != heads.end())
      return observer.doubt(Doubt::unchecked, describe(column, "numbers", *plain, plain->ungrouped, *grouped,
                                                       grouped->grouped));
    const auto with_only = [&](std::size_t mark) {
      return std::ranges::find_if(heads, [&](const Head& head) {
        return !head.three_places[mark].empty() && head.three_places[1 - mark].empty();
      });
    };
    if (const auto point = with_only(0), comma = with_only(1);
        point != heads.end() && comma != heads.end() && point->kinds == numbers)
      return observer.doubt(Doubt::unchecked, describe(column, "numbers", *point, point->three_places[0],
                                                       *comma, comma->three_places[1]));
  }
}

}  // namespace stratfold
