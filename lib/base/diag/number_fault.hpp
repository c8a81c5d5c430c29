// Says why a text is not a number.
#pragma once

#include <string>
#include <string_view>

#include "base/diag/diagnostic.hpp"
#include "base/exact/number.hpp"

namespace stratfold {

// What decides which cures would work.
struct NumberContext {
  DecimalMark mark = DecimalMark::point;
  bool comma_delimited = false;
  bool may_be_missing = true;
  std::string_view text_cure = {};  // offered for mere words
};

// "'12 kg' is not a number", and what to do.
Diagnostic diagnose_number(std::string_view text, NumberFault fault, const NumberContext& context = {});

}  // namespace stratfold
