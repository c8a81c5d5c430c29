// What a label's spelling says: when two are one, and when it is a number.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "exact/number.hpp"

namespace stratfold {

struct Spelling {
  bool loose = false;
  bool decimal_comma = false;

  // Reads a label as a number, first as --decimal-comma does if that is given. Otherwise a comma is a decimal
  // mark unless it could be grouping thousands, as in 1,000.
  bool parse_number(std::string_view label, Decimal& value) const;

  // Equal for labels that differ only in letter case or in how a number is written.
  std::string loose_form(std::string_view label) const;
  // Equal also for labels that differ in a final period, invisible characters or full-width letters.
  std::string visual_form(std::string_view label) const;
  // Equal for labels that count as one.
  std::string form(std::string_view label) const { return loose ? loose_form(label) : std::string(label); }
};

// The label without quotes, brackets and sentence marks around it. What tells A+ from A, or <=50K from 50K,
// stays.
std::string_view without_stray_punctuation(std::string_view label);

// Sorts names in byte order, or as numbers when all are integers.
void sort_folds(std::vector<std::string>& names);

}  // namespace stratfold
