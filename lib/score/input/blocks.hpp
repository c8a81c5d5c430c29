// Deals the rows to the blocks of the jackknife. stratfold-spec(7) gives the rule; intervals depend on it, so
// it may not change.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/tally/interner.hpp"
#include "score/statistics/scored_rows.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

// Divides one thread's segments by block.
class BlockDealer {
 public:
  // Call for each batch. `batch` is any model's, and its segments are not yet divided.
  void deal(const Rows& rows, const ScoredRows& batch);

  // Each gives the same with the divided segments, whose keys have one more field.
  ScoredRows divided(ScoredRows batch) const;
  IdNames divided(IdNames names) const;

 private:
  Interner index_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> segments_;  // the undivided one, and the block
  std::vector<std::uint32_t> ids_;
};

}  // namespace stratfold
