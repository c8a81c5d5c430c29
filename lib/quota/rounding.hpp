// Rounds the whole table of exact shares, classes by parts, so that every class and every part keeps its
// total. stratfold-spec(7) specifies the method, and users keep seeds: no result may change.
#pragma once

#include <cstdint>
#include <span>

#include "quota/plan.hpp"

namespace stratfold {

// Every quota is the floor or the ceiling of count * size / total. Counts and sizes have the same total,
// which is positive.
Plan round_shares(std::span<const std::uint64_t> counts, std::span<const std::uint64_t> sizes);

}  // namespace stratfold
