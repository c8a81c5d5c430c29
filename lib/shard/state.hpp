// A summary as the lines of a state, and back.
#pragma once

#include <string>
#include <vector>

#include "exact/histogram.hpp"
#include "shard/envelope_reader.hpp"
#include "stats/error_sums.hpp"
#include "tally/summary.hpp"

namespace stratfold {

struct StateKind {
  Signature signature;
  std::size_t extra_key_fields = 0;  // after those of the shape
  Terms terms = 0;                   // of ErrorSums
  bool needs_names = false;          // keys start with at least one label, and have no fold
};

// Cell is Integer, ErrorSums or Histogram. Closes the state.
template <class Cell>
void write_state(Summary<Cell>& summary, const StateKind& kind, StateWriter& writer);

template <class Cell>
Summary<Cell> merge_states(const std::vector<std::string>& files, const StateKind& kind, Observer& observer);

}  // namespace stratfold
