// The states of strat-pct and strat-count: class counts as lines, and back, added up or shard by shard.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/state/envelope.hpp"
#include "base/tally/keys.hpp"
#include "base/tally/summary.hpp"

namespace stratfold {

// Closes the state.
void write_counts(const Summary<Integer>& classes, StateWriter& writer);

Summary<Integer> merge_counts(const std::vector<std::string>& files, const Signature& signature,
                              Observer& observer);

// The note in a named state whose counts are sums of weights, and so no counts of rows.
constexpr std::string_view weighted_note = "weighted";

struct ShardCounts {
  struct Cell {
    std::uint32_t key;    // an index in `keys`
    std::uint64_t shard;  // its number
    std::uint64_t rows;   // positive; all cells together have fewer than 2^63
  };

  StringList keys;  // distinct, in any order
  std::vector<Cell> cells;
  std::vector<ShardName> shards;  // in order, those without rows too
  std::optional<KeyShape> shape;
  std::string source;
};

// `options` is what the states' signature must have after the tool. Throws Error unless they are whole, named
// and unweighted.
ShardCounts read_shard_counts(const std::string& path, const Signature& options, Observer& observer);

}  // namespace stratfold
