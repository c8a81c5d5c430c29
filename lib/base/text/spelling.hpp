// What a label's spelling says: when two are one, and when it is a number.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/exact/number.hpp"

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
  // Whether two labels of one loose form owe that to a comma which, as in 0,1 and 0,10, may part a list.
  bool may_be_lists(std::string_view a, std::string_view b) const;
  // Equal for labels that count as one.
  std::string form(std::string_view label) const { return loose ? loose_form(label) : std::string(label); }
};

// A quick test that most labels pass. One that fails it may still be its own visual form.
bool is_own_visual_form(std::string_view label);

// The label without quotes, brackets and sentence marks around it. What tells A+ from A, or <=50K from 50K,
// stays.
std::string_view without_stray_punctuation(std::string_view label);

// The label without any punctuation at its end, if that leaves a word; a grade such as AA+ or a name such as
// C# is returned whole.
std::string_view word_before_punctuation(std::string_view label);

// With a hyphen for each minus sign, U+2212, as typeset tables have it.
std::string with_ascii_minus(std::string_view text);

// Whether it is a list as Python or JSON writes one: [], [1, 2] or ['a'].
bool is_written_list(std::string_view text);

// Sorts names in byte order, or as numbers when all are integers.
void sort_folds(std::vector<std::string>& names);

}  // namespace stratfold
