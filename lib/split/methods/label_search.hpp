// Improves an assignment of rows that have sets of labels, until each label is near its share of each part.
// stratfold-spec(7) specifies the method, and users keep seeds: no result may change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quota/plan.hpp"
#include "split/methods/bundle_search.hpp"
#include "split/methods/random.hpp"

namespace stratfold {

// The set of each row. There are fewer than 2^32 rows, and as few cells.
struct RowLabels {
  std::uint32_t classes = 0;
  std::vector<std::uint32_t> cells;      // row by row, each row's labels: distinct, and below `classes`
  std::vector<std::uint32_t> starts{0};  // row r owns cells[starts[r]] up to cells[starts[r + 1]]
};

// Exchanges the parts of rows, so every part keeps its size. Part p should hold weights[p] / sum(weights) of
// every label. Returns how many rows of each label each part ends with.
Plan balance_labels(const RowLabels& rows, std::span<const std::uint64_t> weights, std::vector<Part>& parts,
                    Random& random);

// The same for bundles, which may also move alone, though never out of a part that they would leave empty.
// Their last class stands for their size: every row is of it. The plan leaves it out.
Plan balance_labels(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                    std::vector<Part>& parts, Random& random);

}  // namespace stratfold
