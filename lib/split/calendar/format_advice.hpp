// What to tell the user of a time that cannot be read.
#pragma once

#include <optional>
#include <string_view>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// The first two values of --time-format that read all of the text as different times. Each says which time,
// so that the user can tell whether it is the right one.
Cures formats_that_read(std::string_view text);

// Such as PDT or Europe/Paris. One abbreviation can stand for several zones, so none is read but UTC and GMT.
std::optional<std::string_view> zone_name_in(std::string_view text);
Diagnostic describe_zone_name(std::string_view text, std::string_view zone);

}  // namespace stratfold
