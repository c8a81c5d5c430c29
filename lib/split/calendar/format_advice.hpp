// Finds values of --time-format to offer for a time that is in none of the forms that need no flag.
#pragma once

#include <string_view>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// The first two that read all of the text as different times. Each says which time, so that the user can tell
// whether it is the right one.
Cures formats_that_read(std::string_view text);

}  // namespace stratfold
