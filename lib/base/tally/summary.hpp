// All that a report needs to know of its input, whether that was a table, a batch or shards' states.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/diag/diagnostic.hpp"
#include "base/tally/tally.hpp"

namespace stratfold {

// The most that a row may have, and so the most fields of a key.
constexpr std::size_t max_columns = 1'000'000;

// Rows that take no part for a missing value, by its mark.
using MissingCounts = std::map<std::string, std::uint64_t, std::less<>>;

// One warning, if there is anything to warn of.
void warn_of_missing(const MissingCounts& counts, Observer& observer);

// How keys begin. They may go on with fields of the tool's own.
struct KeyShape {
  std::size_t names = 0;  // labels or groups
  bool fold = false;
  bool decimal_comma = false;  // set only under --loose, where it decides which names are one

  bool operator==(const KeyShape&) const = default;
  std::size_t fields() const { return names + fold; }
};

template <class Cell>
struct Summary {
  Tally<Cell> tally;
  std::optional<KeyShape> shape;  // unknown for an empty input
  MissingCounts missing;
  std::uint64_t skipped = 0;
  std::string source;  // the input's name
};

}  // namespace stratfold
