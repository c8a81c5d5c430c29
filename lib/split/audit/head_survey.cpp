#include "split/audit/head_survey.hpp"

#include <algorithm>

#include "base/text/iso_time.hpp"

namespace stratfold {

bool HeadSurvey::start_row(std::size_t file) {
  if (std::exchange(file_, file) != file) rows_ = 0;
  return rows_++ < head_rows;
}

void HeadSurvey::add(const std::string& key, const std::string& name, std::string_view value,
                     bool is_identifier) {
  const TableRequest& request = table_.request();
  if (request.files.size() == 1 || value.empty() || request.missing.in_number_column(value)) return;
  Column& column = columns_[key];
  if (column.heads.empty()) column = {name, is_identifier};
  if (column.heads.empty() || column.heads.back().file != file_)
    column.heads.push_back({file_, quote(value)});
  Decimal number;
  column.heads.back().kinds |= request.spelling.parse_number(value, number) ? numbers
                               : parse_iso_time(value)                      ? times
                                                                            : other_values;
}

void HeadSurvey::doubt_kinds(Observer& observer, bool of_identifiers) const {
  for (const auto& [key, column] : columns_) {
    if (column.is_identifier && !of_identifiers) continue;
    for (const Kind kind : {numbers, times}) {
      const auto with = std::ranges::find(column.heads, kind, &Head::kinds);
      const auto without =
          std::ranges::find_if(column.heads, [&](const Head& head) { return (head.kinds & kind) == 0; });
      if (with == column.heads.end() || without == column.heads.end()) continue;
      return observer.doubt(
          Doubt::unchecked,
          {concat("column ", quote(column.name), " holds ", kind == numbers ? "numbers" : "ISO times",
                  " such as ", with->example, " in ", place(table_.file(with->file).name()),
                  ", but values such as ", without->example, " in ", place(table_.file(without->file).name()),
                  ", so a leak would be missed"),
           {"save the files alike"}});
    }
  }
}

}  // namespace stratfold
