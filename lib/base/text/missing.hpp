// The values that mean missing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/exact/number.hpp"

namespace stratfold {

class MissingMarks {
 public:
  // The default marks.
  MissingMarks();
  // The user's marks. In a number column, those that are numbers compare by value.
  explicit MissingMarks(std::vector<std::string> marks, DecimalMark decimal_mark = DecimalMark::point);

  bool is_default() const { return is_default_; }
  bool has_numbers() const { return !numbers_.empty(); }
  MissingMarks without_numbers() const;

  // Each returns the mark that matches, or null.
  const std::string* in_text_column(std::string_view value) const { return find(value, text_marks_); }
  const std::string* in_number_column(std::string_view value) const { return find(value, marks_.size()); }
  const std::string* equal_to(const Number& value) const;

 private:
  struct NumericMark {
    Decimal value;
    std::optional<Scaled> scaled;  // unless it is huge
    std::size_t mark;
  };

  const std::string* find(std::string_view value, std::size_t among_first) const;

  std::vector<std::string> marks_;
  std::size_t text_marks_;  // the later marks count in number columns only
  std::size_t longest_ = 0;
  std::vector<NumericMark> numbers_;
  bool is_default_ = false;
};

}  // namespace stratfold
