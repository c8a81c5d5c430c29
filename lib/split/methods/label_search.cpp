// Plain descent. Every constant here, and the order of the random draws, is part of the frozen method.
#include "split/methods/label_search.hpp"

#include <algorithm>
#include <numeric>
#include <type_traits>
#include <utility>

#include "base/exact/int128.hpp"
#include "split/methods/bundle_tally.hpp"

namespace stratfold {
namespace {

// A row's cell is a label, and a bundle's a label and its rows.
BundleCounts::Cell as_counted(std::uint32_t label) {
  return {label, 1};
}
BundleCounts::Cell as_counted(BundleCounts::Cell cell) {
  return cell;
}

// Lowers the sum, over labels and parts, of (count - share)^2 / the label's rows. The division makes a row of
// a rare label count for as much as a like fraction of a common one. An item is a row or a bundle.
template <class Items>
class LabelDescent {
 public:
  LabelDescent(const Items& items, std::span<const std::uint64_t> weights, std::vector<Part>& parts)
      : items_(items),
        weights_(weights),
        weight_sum_(std::reduce(weights.begin(), weights.end())),
        parts_(parts),
        tally_(label_totals(items), weights.size()),
        labels_(items.classes) {
    for (std::uint32_t label = 0; label < items.classes; ++label) {
      const std::uint32_t total = std::max(tally_.total(label), 1U);
      const std::uint32_t stress = bundled && label == size_label() ? std::clamp(label, 1U, 1U << 16) : 1;
      labels_[label].factor = (std::int64_t{1} << 40) / total * stress;
      labels_[label].pull = labels_[label].factor * total;
    }
    for (std::size_t item = 0; item < parts.size(); ++item) {
      visit(item, [&](std::uint32_t label, std::uint32_t rows) { tally_.add(label, parts[item], rows); });
    }
  }

  // The budget counts work, not time, so that every machine gets the same result.
  void run(Random& random) {
    constexpr std::uint64_t budget = std::uint64_t{1} << 27;
    constexpr std::uint64_t patience = 64;
    if (parts_.size() < 2) return;
    const std::uint64_t work = items_.cells.size() + 4 * parts_.size();
    std::uint64_t idle = 0;
    for (std::uint64_t left = std::clamp<std::uint64_t>(budget / work, 2, 1024); left > 0 && idle < patience;
         --left)
      idle = sweep(random) ? 0 : idle + 1;
  }

  Plan counts() const { return tally_.plan(items_.classes - bundled); }

 private:
  static constexpr bool bundled = std::is_same_v<Items, BundleCounts>;

  struct Label {
    std::int64_t factor = 0;   // 2^40 / its rows
    std::int64_t pull = 0;     // the factor times its rows
    std::int64_t leaving = 0;  // its rows in the item that is being priced
  };

  // When d rows of a label of t go from a part that holds a of them to one that holds b, the squared distance
  // grows by 2d(b - a + d) - 2dt(the difference in shares). No sum here reaches 2^90.
  struct Change {
    Int128 crowding = 0;  // the sum of factor * d(b - a + d)
    Int128 demand = 0;    // the sum of factor * dt
  };

  static std::vector<std::uint32_t> label_totals(const Items& items) {
    std::vector<std::uint32_t> totals(items.classes);
    for (const auto& cell : items.cells) totals[as_counted(cell).label] += as_counted(cell).rows;
    return totals;
  }

  std::uint32_t size_label() const { return items_.classes - 1; }

  template <class Visit>
  void visit(std::size_t item, Visit each) const {
    for (std::size_t at = items_.starts[item], end = items_.starts[item + 1]; at < end; ++at) {
      const auto [label, rows] = as_counted(items_.cells[at]);
      each(label, rows);
    }
  }

  // Offers each item a partner. A run of items has a run of partners, which the cache can follow.
  bool sweep(Random& random) {
    constexpr std::size_t run_length = 16;
    const std::size_t count = parts_.size();
    bool gained = false;
    std::size_t partner = 0;
    for (std::size_t item = 0; item < count; ++item) {
      partner = item % run_length == 0 ? item + 1 + random.below(count - 1) : partner + 1;
      if (partner >= count) partner -= count;
      if (parts_[item] != parts_[partner]) gained |= offer(item, partner) < 0;
    }
    return gained;
  }

  // Makes the first change that costs nothing or less, and returns the cost of the last one priced.
  Int128 offer(std::size_t item, std::size_t partner) {
    const Part from = parts_[item];
    const Part to = parts_[partner];
    Change change;
    visit(item, [&](std::uint32_t label, std::int64_t rows) {
      Label& entry = labels_[label];
      change.crowding += Int128{entry.factor * rows} * (gap(label, from, to) + rows);
      change.demand += Int128{entry.pull} * rows;
      entry.leaving = rows;
    });
    const bool alone = bundled && cost(change, from, to) <= 0 &&
                       labels_[size_label()].leaving < tally_.count(size_label(), from);
    if (!alone) {
      visit(partner, [&](std::uint32_t label, std::int64_t rows) {
        const Label& entry = labels_[label];
        change.crowding += Int128{entry.factor * rows} * (rows - gap(label, from, to) - 2 * entry.leaving);
        change.demand -= Int128{entry.pull} * rows;
      });
    }
    visit(item, [&](std::uint32_t label, std::uint32_t /*rows*/) { labels_[label].leaving = 0; });
    const Int128 price = cost(change, from, to);
    if (price <= 0) {
      move(item, to);
      if (!alone) move(partner, from);
    }
    return price;
  }

  std::int64_t gap(std::uint32_t label, Part from, Part to) const {
    return std::int64_t{tally_.count(label, to)} - tally_.count(label, from);
  }

  // Times half the sum of the weights.
  Int128 cost(const Change& change, Part from, Part to) const {
    return change.crowding * weight_sum_ - change.demand * (Int128{weights_[to]} - weights_[from]);
  }

  void move(std::size_t item, Part to) {
    const Part from = std::exchange(parts_[item], to);
    visit(item, [&](std::uint32_t label, std::uint32_t rows) {
      tally_.remove(label, from, rows);
      tally_.add(label, to, rows);
    });
  }

  const Items& items_;
  std::span<const std::uint64_t> weights_;
  std::uint64_t weight_sum_;
  std::vector<Part>& parts_;
  BundleTally tally_;
  std::vector<Label> labels_;
};

template <class Items>
Plan descend_on_labels(const Items& items, std::span<const std::uint64_t> weights, std::vector<Part>& parts,
                       Random& random) {
  LabelDescent<Items> descent(items, weights, parts);
  descent.run(random);
  return descent.counts();
}

}  // namespace

Plan balance_labels(const RowLabels& rows, std::span<const std::uint64_t> weights, std::vector<Part>& parts,
                    Random& random) {
  return descend_on_labels(rows, weights, parts, random);
}

Plan balance_labels(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                    std::vector<Part>& parts, Random& random) {
  return descend_on_labels(bundles, weights, parts, random);
}

}  // namespace stratfold
