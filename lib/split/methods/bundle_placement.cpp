#include "split/methods/bundle_placement.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace stratfold {
namespace {

std::vector<std::uint32_t> class_totals(const BundleCounts& bundles) {
  std::vector<std::uint32_t> totals(bundles.classes);
  for (const BundleCounts::Cell& cell : bundles.cells) totals[cell.label] += cell.rows;
  return totals;
}

}  // namespace

// Prices a flow of rows between two parts. When d rows of a class of t go from a part that holds a of
// them to one that holds b, the squared distance grows by 2d(b - a + d) - 2dt(the difference in shares).
class BundlePlacement::Transfer {
 public:
  Transfer(const BundlePlacement& placement, std::uint16_t from, std::uint16_t to)
      : placement_(placement), from_(from), to_(to) {}

  // At most once for each class. Negative rows flow the other way.
  void add(std::uint32_t label, std::int64_t rows) {
    const BundleTally& tally = placement_.tally_;
    crowding_ += Int128{rows} * (rows + tally.count(label, to_) - tally.count(label, from_));
    demand_ += Int128{rows} * std::int64_t{tally.total(label)};
    rows_ += rows;
  }

  Int128 cost() const {
    const Int128 size_rows = rows_ * placement_.size_factor_;
    const Int128 crowding =
        class_factor * crowding_ + size_rows * (rows_ + placement_.sizes_[to_] - placement_.sizes_[from_]);
    const Int128 demand = class_factor * demand_ + size_rows * placement_.rows_;
    return crowding * placement_.weight_sum_ - demand * (weight(to_) - weight(from_));
  }

 private:
  std::int64_t weight(std::uint16_t part) const {
    return static_cast<std::int64_t>(placement_.weights_[part]);
  }

  const BundlePlacement& placement_;
  std::uint16_t from_;
  std::uint16_t to_;
  Int128 crowding_ = 0;  // the sum of d(b - a + d)
  Int128 demand_ = 0;    // the sum of dt
  std::int64_t rows_ = 0;
};

// Lets a bundle's cache misses overlap, which the branches of a hash lookup would prevent. Unless it is
// inlined, GCC takes it for a function without effect and drops the call.
[[gnu::always_inline]] inline void BundlePlacement::prefetch(std::size_t bundle, std::uint16_t from,
                                                             std::uint16_t to) const {
  if (!tally_.outgrows_cache()) return;
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle)) {
    tally_.prefetch(cell.label, from);
    tally_.prefetch(cell.label, to);
  }
}

BundlePlacement::BundlePlacement(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                                 std::vector<std::uint16_t> parts)
    : bundles_(bundles),
      weights_(weights),
      weight_sum_(static_cast<std::int64_t>(std::reduce(weights.begin(), weights.end()))),
      size_factor_(std::min(bundles.classes, many_classes) * std::min(bundles.classes, many_classes)),
      parts_(std::move(parts)),
      sizes_(weights.size()),
      tally_(class_totals(bundles), weights.size()) {
  for (std::size_t bundle = 0; bundle < parts_.size(); ++bundle) {
    look_past(bundle);
    for (const BundleCounts::Cell& cell : cells_of(bundles, bundle)) {
      tally_.add(cell.label, parts_[bundle], cell.rows);
      sizes_[parts_[bundle]] += cell.rows;
      rows_ += cell.rows;
    }
  }
}

Int128 BundlePlacement::move_cost(std::size_t bundle, std::uint16_t to) const {
  prefetch(bundle, parts_[bundle], to);
  Transfer transfer(*this, parts_[bundle], to);
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle)) transfer.add(cell.label, cell.rows);
  return transfer.cost();
}

Int128 BundlePlacement::swap_cost(std::size_t bundle, std::size_t other) const {
  prefetch(bundle, parts_[bundle], parts_[other]);
  prefetch(other, parts_[bundle], parts_[other]);
  Transfer transfer(*this, parts_[bundle], parts_[other]);
  const auto returning = cells_of(bundles_, other);
  auto back = returning.begin();
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle)) {
    for (; back != returning.end() && back->label < cell.label; ++back) {
      transfer.add(back->label, -std::int64_t{back->rows});
    }
    std::int64_t rows = cell.rows;
    if (back != returning.end() && back->label == cell.label) rows -= (back++)->rows;
    transfer.add(cell.label, rows);
  }
  for (; back != returning.end(); ++back) transfer.add(back->label, -std::int64_t{back->rows});
  return transfer.cost();
}

void BundlePlacement::look_past(std::size_t bundle) const {
  constexpr std::size_t lead = 8;
  if (!tally_.outgrows_cache() || bundle + 2 * lead >= parts_.size()) return;
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle + 2 * lead)) tally_.prefetch(cell.label);
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle + lead)) {
    tally_.prefetch(cell.label, parts_[bundle + lead]);
  }
}

void BundlePlacement::move(std::size_t bundle, std::uint16_t to) {
  const std::uint16_t from = std::exchange(parts_[bundle], to);
  for (const BundleCounts::Cell& cell : cells_of(bundles_, bundle)) {
    tally_.remove(cell.label, from, cell.rows);
    tally_.add(cell.label, to, cell.rows);
    sizes_[from] -= cell.rows;
    sizes_[to] += cell.rows;
  }
}

}  // namespace stratfold
