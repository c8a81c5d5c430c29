// Puts bundles, the rows that are kept together, into parts so that every class comes close to its share of
// every part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "split/methods/random.hpp"

namespace stratfold {

// How many rows of each class each bundle holds. There are fewer than 2^32 rows in all.
struct BundleCounts {
  struct Cell {
    std::uint32_t label;  // the class, below `classes`
    std::uint32_t rows;   // at least 1
  };
  std::uint32_t classes = 0;
  std::vector<Cell> cells;               // bundle by bundle, each bundle's in class order
  std::vector<std::uint32_t> starts{0};  // bundle g owns cells[starts[g]] up to cells[starts[g + 1]]
};

inline std::size_t bundle_count(const BundleCounts& bundles) {
  return bundles.starts.size() - 1;
}

inline std::span<const BundleCounts::Cell> cells_of(const BundleCounts& bundles, std::size_t bundle) {
  return std::span(bundles.cells)
      .subspan(bundles.starts[bundle], bundles.starts[bundle + 1] - bundles.starts[bundle]);
}

inline std::uint32_t rows_of(const BundleCounts& bundles, std::size_t bundle) {
  std::uint32_t rows = 0;
  for (const BundleCounts::Cell& cell : cells_of(bundles, bundle)) rows += cell.rows;
  return rows;
}

// Returns each bundle's part. Part p should hold weights[p] / sum(weights) of every class, and the search
// lowers the squared distance from that. A part of weight 0 stays empty and no other does, so there must
// be at least as many bundles as positive weights. stratfold-spec(7) specifies the method; its results are
// frozen.
std::vector<std::uint16_t> place_bundles(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                                         Random& random);

}  // namespace stratfold
