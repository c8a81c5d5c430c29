// From a request and the class counts to the sizes of the parts and a plan. Users keep seeds: no result may
// change.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assign/random.hpp"
#include "assign/request.hpp"
#include "quota/parts.hpp"

namespace stratfold {

// Rows for each part of a split; 1 for each fold. Throws Error if the request cannot be met.
std::vector<std::uint64_t> part_weights(const SplitRequest& request, Counts counts,
                                        const std::string& source);

Plan make_plan(const SplitRequest& request, Counts counts, Counts weights, Random& random);

}  // namespace stratfold
