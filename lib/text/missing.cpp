#include "text/missing.hpp"

namespace stratfold {

MissingMarks::MissingMarks()
    : marks_{"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "<NA>"},
      text_marks_(marks_.size()),
      is_default_(true) {
  marks_.insert(marks_.end(), {"-", "?", ".", "None"});
}

MissingMarks::MissingMarks(std::vector<std::string> marks, DecimalMark decimal_mark)
    : marks_(std::move(marks)), text_marks_(marks_.size()) {
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    Decimal value;
    if (parse_decimal(marks_[i], decimal_mark, value) != NumberFault::none &&
        parse_decimal(marks_[i], DecimalMark::either, value) != NumberFault::none) {
      continue;
    }
    const Number number = to_number(value);
    short_numbers_.push_back({number.units, number.wide ? -1 : number.scale});
    numbers_.push_back({value, i});
  }
}

const std::string* MissingMarks::find(std::string_view value, std::size_t among_first) const {
  for (std::size_t i = 0; i < among_first; ++i) {
    if (marks_[i] == value) return &marks_[i];
  }
  return nullptr;
}

const std::string* MissingMarks::equal_to(const Number& value) const {
  Number shortest = value;
  while (shortest.scale > 0 && shortest.units % 10 == 0) shortest = {shortest.units / 10, shortest.scale - 1};
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (value.wide ? *value.wide == numbers_[i].value
                   : shortest.units == short_numbers_[i].units && shortest.scale == short_numbers_[i].scale) {
      return &marks_[numbers_[i].mark];
    }
  }
  return nullptr;
}

}  // namespace stratfold
