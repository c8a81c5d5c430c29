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

// The same for the names of metrics and flags, where a near word is often another thing: mase is not mae.
// Case,
// '-' and '_' are free. Beyond that a name of six letters may have one slip, and a shorter one only a swap.
std::optional<std::string> did_you_mistype(std::string_view typed, std::span<const std::string> terms);

}  // namespace stratfold
