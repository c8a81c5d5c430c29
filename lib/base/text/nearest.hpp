// Finds the name that someone meant to type.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace stratfold {

// The name that the fewest slips turn into `typed`, and the first of equals; nothing if none is near. A slip
// adds, drops or changes a character, or swaps two neighbours. Letter case is free, one slip is allowed from
// three characters, and two from six.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names);

// "did you mean 'NAME'?" for the nearest name.
std::optional<std::string> did_you_mean(std::string_view typed, std::span<const std::string> names);

}  // namespace stratfold
