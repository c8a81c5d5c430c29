#include "base/text/missing.hpp"

#include <algorithm>

namespace stratfold {

MissingMarks::MissingMarks()
    : marks_{"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "<NA>"},
      text_marks_(marks_.size()),
      is_default_(true) {
  marks_.insert(marks_.end(), {"-", "?", ".", "None"});
  for (const std::string& mark : marks_) longest_ = std::max(longest_, mark.size());
}

MissingMarks::MissingMarks(std::vector<std::string> marks, DecimalMark decimal_mark)
    : marks_(std::move(marks)), text_marks_(marks_.size()) {
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    longest_ = std::max(longest_, marks_[i].size());
    Decimal value;
    if (parse_decimal(marks_[i], decimal_mark, value) != NumberFault::none &&
        parse_decimal(marks_[i], DecimalMark::either, value) != NumberFault::none) {
      continue;
    }
    const Number number = to_number(value);
    numbers_.push_back({value, number.huge ? std::nullopt : std::optional(number.scaled()), i});
  }
}

MissingMarks MissingMarks::without_numbers() const {
  if (!has_numbers()) return *this;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    if (std::ranges::count(numbers_, i, &NumericMark::mark) == 0) words.push_back(marks_[i]);
  }
  return MissingMarks(std::move(words));
}

const std::string* MissingMarks::find(std::string_view value, std::size_t among_first) const {
  if (value.size() > longest_) return nullptr;
  for (std::size_t i = 0; i < among_first; ++i) {
    if (marks_[i] == value) return &marks_[i];
  }
  return nullptr;
}

const std::string* MissingMarks::equal_to(const Number& value) const {
  for (const NumericMark& number : numbers_) {
    if (value.huge ? *value.decimal == number.value : number.scaled == value.scaled())
      return &marks_[number.mark];
  }
  return nullptr;
}

}  // namespace stratfold
