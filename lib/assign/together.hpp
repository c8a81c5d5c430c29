// Assignment of whole groups of rows. Users keep seeds: no result may change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assign/group_search.hpp"
#include "assign/strata.hpp"
#include "quota/plan.hpp"

namespace stratfold {

class GroupedRows {
 public:
  // Makes a pass over the table. Groups are put in order of their digests, so the order of rows is lost.
  GroupedRows(Table& table, const Strata& strata, Handle<IdentityColumn> key);

  std::size_t groups() const { return group_count(counts_); }

  struct Placement {
    std::vector<Part> parts;  // of each labelled row
    Plan plan;                // what they come to
  };
  Placement assign(std::span<const std::uint64_t> weights, Random& random) const;

 private:
  void count_cells(const std::vector<ClassIndex>& classes, std::size_t groups);

  std::vector<std::uint32_t> group_of_row_;
  GroupCounts counts_;
};

}  // namespace stratfold
