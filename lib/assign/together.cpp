#include "assign/together.hpp"

#include <algorithm>
#include <numeric>

#include "assign/identified.hpp"
#include "tally/digest_index.hpp"

namespace stratfold {
namespace {

// Each digest's position in ascending order.
std::vector<std::uint32_t> ranks_of(std::vector<Digest> digests) {
  std::vector<std::uint32_t> order(digests.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(),
            [&](std::uint32_t a, std::uint32_t b) { return digests[a] < digests[b]; });
  digests = std::vector<Digest>();
  std::vector<std::uint32_t> ranks(order.size());
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

// Turns sizes, from the second entry on, into where each run starts.
template <class Starts>
void accumulate_starts(Starts& starts) {
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
}

}  // namespace

GroupedRows::GroupedRows(Table& table, const Strata& strata, Handle<IdentityColumn> key) {
  DigestIndex groups;
  DigestIndex lone_rows;
  std::vector<std::uint32_t> copies;  // of each distinct lone row so far
  std::vector<ClassIndex> classes;
  const auto digest_of_lone = [&](Digest digest) {
    const std::uint32_t number = lone_rows.add(digest);
    copies.resize(lone_rows.size());
    digest.low += ++copies[number];
    return digest;
  };
  visit_identified(table, strata, key, true, [&](std::span<const IdentifiedRow> rows) {
    group_of_row_.reserve(strata.rows());
    classes.reserve(strata.rows());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      groups.prefetch(rows[std::min(i + 16, rows.size() - 1)].digest);
      group_of_row_.push_back(groups.add(rows[i].alone ? digest_of_lone(rows[i].digest) : rows[i].digest));
      classes.push_back(rows[i].label);
    }
  });
  const std::vector<std::uint32_t> ranks = ranks_of(groups.take_digests());
  for (std::uint32_t& group : group_of_row_) group = ranks[group];
  counts_.classes = static_cast<std::uint32_t>(strata.counts().size());
  count_cells(classes, ranks.size());
}

void GroupedRows::count_cells(const std::vector<ClassIndex>& classes, std::size_t groups) {
  std::vector<std::uint32_t> ends(groups + 1);
  for (const std::uint32_t group : group_of_row_) ++ends[group + 1];
  accumulate_starts(ends);
  std::vector<ClassIndex> by_group(classes.size());
  for (std::size_t row = 0; row < classes.size(); ++row) by_group[ends[group_of_row_[row]]++] = classes[row];

  counts_.cells.reserve(classes.size());  // pages that stay unused cost nothing
  counts_.starts.reserve(groups + 1);
  auto label = by_group.begin();
  for (std::size_t group = 0; group < groups; ++group) {
    const auto end = by_group.begin() + ends[group];
    std::sort(label, end);
    while (label != end) {
      const auto next = std::upper_bound(label, end, *label);
      counts_.cells.push_back({*label, static_cast<std::uint32_t>(next - label)});
      label = next;
    }
    counts_.starts.push_back(static_cast<std::uint32_t>(counts_.cells.size()));
  }
}

GroupedRows::Placement GroupedRows::assign(std::span<const std::uint64_t> weights, Random& random) const {
  const std::vector<Part> part_of_group = place_groups(counts_, weights, random);
  Placement placement;
  placement.parts.reserve(group_of_row_.size());
  for (const std::uint32_t group : group_of_row_) placement.parts.push_back(part_of_group[group]);

  // Each row's part, class by class.
  std::vector<std::size_t> ends(counts_.classes + std::size_t{1});
  for (const auto [label, rows] : counts_.cells) ends[label + std::size_t{1}] += rows;
  accumulate_starts(ends);
  std::vector<Part> by_class(group_of_row_.size());
  for (std::size_t group = 0; group < groups(); ++group) {
    for (const auto [label, rows] : cells_of(counts_, group)) {
      std::fill_n(by_class.data() + ends[label], rows, part_of_group[group]);
      ends[label] += rows;
    }
  }
  std::vector<std::uint64_t> rows_in_part(weights.size());
  std::vector<Part> used;
  for (std::size_t label = 0, row = 0; label < counts_.classes; ++label) {
    for (used.clear(); row < ends[label]; ++row) {
      if (rows_in_part[by_class[row]]++ == 0) used.push_back(by_class[row]);
    }
    std::sort(used.begin(), used.end());
    for (const Part part : used) placement.plan.add(part, std::exchange(rows_in_part[part], 0));
    placement.plan.end_class();
  }
  return placement;
}

}  // namespace stratfold
