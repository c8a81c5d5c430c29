// The statistic behind Spearman's correlation. A rank depends on all the rows, so every pair of an actual and
// a prediction is kept.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/exact/large_vector.hpp"
#include "score/statistics/tallied.hpp"

namespace stratfold {

// The actual, then the prediction.
using OrdinalPair = std::array<Ordinal, 2>;

// The pairs of one segment, in no order. One takes 24 bytes, unless a value has more than 19 digits.
class ValuePairs {
 public:
  struct Short {
    std::array<std::uint64_t, 2> leads;
    std::array<std::int16_t, 2> magnitudes;
    std::uint32_t rows;
  };
  struct Long {
    OrdinalPair values;
    std::uint64_t rows;
  };

  void add(const OrdinalPair& values, std::uint64_t rows);
  void merge(ValuePairs&& other);

  std::uint64_t rows() const { return rows_; }
  const std::vector<LargeVector<Short>>& runs() const { return runs_; }
  const std::vector<Long>& long_pairs() const { return long_; }

 private:
  std::vector<LargeVector<Short>> runs_;  // a merge takes them over, and copies nothing
  std::vector<Long> long_;
  std::uint64_t rows_ = 0;
};

class PairedValues final : public Stored<ValuePairs> {
 public:
  PairedValues() : Stored("values", {}, 3) {}

  void add(const ScoredRows& batch) override;
  void encode(std::size_t cell, const Emit& emit) override;

 private:
  bool decode_cell(ValuePairs& cell, Fields values, StateValues& reader) override;
};

// Sorts the pairs of some segments once, and then ranks them with any one block left out. It takes 36 bytes
// more for each pair.
class PairRanks {
 public:
  // Of the ranks less their mean, doubled so that they are whole. Ties share their mean rank.
  struct Sums {
    std::array<BigNumber, 2> squares;
    BigNumber products;
  };

  struct Part {
    const ValuePairs* pairs;
    std::size_t block;
  };

  // The parts are in the order of their blocks.
  explicit PairRanks(const std::vector<Part>& parts);

  // Of all the blocks but this one, which may be none of them.
  Sums sums_without(std::size_t block);

 private:
  // One of the pairs, in ascending order of one side.
  struct Step {
    std::uint32_t pair : 31;
    std::uint32_t ends_tie : 1;
  };
  struct Pair {
    std::uint64_t rows;
    std::size_t block;
    std::int64_t actual_rank;
  };

  std::vector<Step> order_of(const std::vector<Part>& parts, std::size_t side) const;
  // Calls visit(pair, rank) for each pair outside `block`, and returns the sum of the squared ranks.
  template <class Visit>
  BigNumber visit_ranks(std::size_t side, std::size_t block, Visit visit);

  std::size_t size_ = 0;
  std::uint64_t rows_ = 0;
  std::vector<std::uint64_t> block_rows_;
  std::array<std::vector<Step>, 2> orders_;
  LargeVector<Pair> pairs_;
};

}  // namespace stratfold
