// Puts whole groups of rows into parts so that every class comes close to its share of every part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assign/random.hpp"

namespace stratfold {

// How many rows of each class each group holds. There are fewer than 2^32 rows in all.
struct GroupCounts {
  struct Cell {
    std::uint32_t label;  // the class, below `classes`
    std::uint32_t rows;   // at least 1
  };
  std::uint32_t classes = 0;
  std::vector<Cell> cells;               // group by group, each group's in class order
  std::vector<std::uint32_t> starts{0};  // group g owns cells[starts[g]] up to cells[starts[g + 1]]
};

inline std::size_t group_count(const GroupCounts& groups) {
  return groups.starts.size() - 1;
}

inline std::span<const GroupCounts::Cell> cells_of(const GroupCounts& groups, std::size_t group) {
  return std::span(groups.cells)
      .subspan(groups.starts[group], groups.starts[group + 1] - groups.starts[group]);
}

inline std::uint32_t rows_of(const GroupCounts& groups, std::size_t group) {
  std::uint32_t rows = 0;
  for (const GroupCounts::Cell& cell : cells_of(groups, group)) rows += cell.rows;
  return rows;
}

// Returns each group's part. Part p should hold weights[p] / sum(weights) of every class, and the search
// lowers the squared distance from that. A part of weight 0 stays empty and no other does, so there must
// be at least as many groups as positive weights. stratfold-spec(7) specifies the method; its results are
// frozen.
std::vector<std::uint16_t> place_groups(const GroupCounts& groups, std::span<const std::uint64_t> weights,
                                        Random& random);

}  // namespace stratfold
