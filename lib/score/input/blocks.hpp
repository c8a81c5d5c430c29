// Deals the rows to the blocks of the jackknife. stratfold-spec(7) gives the rule; intervals depend on it, so
// it may not change. A unit is a cluster, or a row that is in none. Few units are each a block, and many are
// dealt by a hash. No thread knows which it will be, so each keeps a group's units apart until it has met too
// many itself. blocks_of decides once the threads are merged.
#pragma once

#include <cstdint>
#include <vector>

#include "base/tally/interner.hpp"
#include "score/statistics/statistic.hpp"

namespace stratfold {

class Rows;

// Divides one thread's segments into parts: a unit, some units of one block, or the rows that count nowhere.
class BlockDealer {
 public:
  // Call for each batch. `batch` is any model's, and its segments are not yet divided.
  void deal(const Rows& rows, const ScoredRows& batch);

  // Each gives the same with the divided segments, whose keys have one more field.
  ScoredRows divided(ScoredRows batch) const;
  IdNames divided(IdNames names) const;

 private:
  static constexpr std::uint32_t no_part = ~std::uint32_t{0};

  struct Part {
    std::uint32_t segment;
    std::uint32_t block = 0;
    Digest unit = {};  // a cluster's, or a row's number
  };
  struct Division {
    // The part of each unit so far or, once they are dealt, of each block.
    std::vector<std::uint32_t> parts;
    bool is_dealt = false;
    std::uint32_t uncounted = no_part;  // for the rows without an actual or without weight
  };

  std::uint32_t add_part(const Part& part);
  std::uint32_t add_unit(const Part& unit);
  std::uint32_t part_of_block(std::uint32_t segment, std::uint32_t block);
  std::uint32_t uncounted_part(std::uint32_t segment);

  std::vector<Division> divisions_;  // by undivided segment
  std::vector<Part> parts_;
  Interner clusters_;  // the parts of those that were met before their segment was dealt
  std::vector<std::uint32_t> ids_;
};

// The blocks of a report's row, from its divided segments, which all have rows in the statistic.
Blocks blocks_of(Segments segments, const Statistic& row_counts);

}  // namespace stratfold
