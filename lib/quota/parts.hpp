// Plans for splits and folds. Classes come in the order that breaks ties. stratfold-spec(7) specifies each
// method, and users keep seeds: no result may change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quota/plan.hpp"

namespace stratfold {

using Counts = std::span<const std::uint64_t>;

// The fewest rows each part needs for every class to have `at_least` in it, as far as the class reaches:
// the last part is served first, then the others in order.
std::vector<std::uint64_t> least_sizes(Counts counts, std::size_t parts, std::uint64_t at_least);

// `sizes` holds the held-out parts and then the rest; they total the counts and meet least_sizes. Every part
// gets its exact size. Unless `at_least` forbids it, every quota is the floor or ceiling of its exact share.
Plan plan_parts(Counts counts, Counts sizes, std::uint64_t at_least);

// Each class gives count / folds rows to every fold. Its spare rows go to the next folds of `dealing_order`,
// a permutation, which is gone round and round from class to class.
Plan plan_folds(Counts counts, std::span<const Part> dealing_order);

// Each class gives `rows` rows, or all that it has, to the first of two parts.
Plan plan_per_class(Counts counts, std::uint64_t rows);

}  // namespace stratfold
