// Deals the bundles out, improves the deal by descent, and anneals it when the input is small enough.
// Every constant here, and the order of the random draws, is part of the frozen method.
#include "split/methods/bundle_search.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>

#include "base/exact/int128.hpp"
#include "split/methods/bundle_placement.hpp"

namespace stratfold {
namespace {

// Swap partners lie this close in the order, which keeps them in the cache. The order is a hash's, so
// neighbours are as good as any.
constexpr std::size_t swap_reach = 256;

// The budgets count work, not time, so that every machine gets the same result.
constexpr std::uint64_t descent_work = std::uint64_t{1} << 29;
constexpr std::uint64_t most_descent_sweeps = 256;
constexpr std::uint64_t most_settling_sweeps = 4;
constexpr std::uint64_t annealing_rounds = 4;
constexpr std::uint64_t cooling_stages = 32;
constexpr std::uint64_t stage_work = std::uint64_t{1} << 16;

constexpr std::uint64_t any_size = std::numeric_limits<std::uint64_t>::max();

// Numbered tickets, of which each part owns a run as long as its weight in lowest terms.
class Tickets {
 public:
  explicit Tickets(std::span<const std::uint64_t> weights) {
    std::uint64_t divisor = 0;
    for (const std::uint64_t weight : weights) divisor = std::gcd(divisor, weight);
    for (const std::uint64_t weight : weights) ends_.push_back(count_ += weight / divisor);
    one_each_ = std::ranges::all_of(weights, [&](std::uint64_t weight) { return weight == divisor; });
  }

  std::uint64_t count() const { return count_; }

  std::uint16_t owner(std::uint64_t ticket) const {
    if (one_each_) return static_cast<std::uint16_t>(ticket);
    // Random tickets would defeat the branch prediction that std::upper_bound relies on.
    std::size_t part = 0;
    for (std::size_t left = ends_.size(); left > 1; left -= left / 2) {
      part += ends_[part + left / 2 - 1] <= ticket ? left / 2 : 0;
    }
    return static_cast<std::uint16_t>(part);
  }

  // A step that visits every ticket once per lap. The golden ratio spreads any stretch of it evenly.
  std::uint64_t stride() const {
    std::uint64_t step = count_ * 618034 / 1000000;
    while (std::gcd(step, count_) != 1) ++step;
    return step;
  }

 private:
  std::vector<std::uint64_t> ends_;
  std::uint64_t count_ = 0;
  bool one_each_ = false;
};

// The class with the most rows in the bundle, the first of equals.
std::uint32_t main_class(const BundleCounts& bundles, std::size_t bundle) {
  return std::ranges::max(cells_of(bundles, bundle), {}, &BundleCounts::Cell::rows).label;
}

// The bundles by main class, and in random order within each.
std::vector<std::uint32_t> dealing_order(const BundleCounts& bundles, Random& random) {
  std::vector<std::uint32_t> order(bundle_count(bundles));
  std::vector<std::uint32_t> ends(bundles.classes);
  for (std::size_t bundle = 0; bundle < order.size(); ++bundle) ++ends[main_class(bundles, bundle)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
  for (std::uint32_t bundle = 0; bundle < order.size(); ++bundle)
    order[ends[main_class(bundles, bundle)]++] = bundle;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    random.shuffle(std::span(order).subspan(begin, end - begin));
    begin = end;
  }
  return order;
}

// Gives each part that has a weight but no bundle the first bundle in the order that is not alone.
void fill_empty_parts(std::span<const std::uint32_t> order, std::span<const std::uint64_t> weights,
                      std::vector<std::uint16_t>& parts) {
  std::vector<std::uint32_t> members(weights.size());
  for (const std::uint16_t part : parts) ++members[part];
  auto spare = order.begin();
  for (std::size_t part = 0; part < weights.size(); ++part) {
    if (weights[part] == 0 || members[part] > 0) continue;
    while (members[parts[*spare]] < 2) ++spare;
    --members[parts[*spare]];
    parts[*spare++] = static_cast<std::uint16_t>(part);
  }
}

// The first ticket is random, so a bundle's chance of a part is the part's share, whatever its size.
std::vector<std::uint16_t> deal(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                                const Tickets& tickets, Random& random) {
  const std::vector<std::uint32_t> order = dealing_order(bundles, random);
  std::vector<std::uint16_t> parts(order.size());
  const std::uint64_t stride = tickets.stride();
  std::uint64_t ticket = random.below(tickets.count());
  for (const std::uint32_t bundle : order) {
    parts[bundle] = tickets.owner(ticket);
    ticket = (ticket + stride) % tickets.count();
  }
  fill_empty_parts(order, weights, parts);
  return parts;
}

// Changes a placement by random moves and swaps. A move's target is drawn by weight, so that changes which
// cost nothing leave each bundle's chances as the deal set them.
class Search {
 public:
  Search(const BundleCounts& bundles, BundlePlacement& placement, const Tickets& tickets, Random& random)
      : bundles_(bundles), placement_(placement), tickets_(tickets), random_(random) {}

  // Offers a move and a swap to each bundle. Bundles of more than `largest` rows stay where they are.
  // A rise in cost is half as likely to be taken for each `heat` it spans.
  void sweep(Int128 heat, std::uint64_t largest = any_size) {
    const std::size_t count = bundle_count(bundles_);
    const std::size_t reach = std::min(count - 1, swap_reach);
    const auto is_free = [&](std::size_t bundle) {
      return largest == any_size || rows_of(bundles_, bundle) <= largest;
    };
    for (std::size_t bundle = 0; bundle < count; ++bundle) {
      placement_.look_past(bundle + reach);
      const std::uint16_t to = tickets_.owner(random_.below(tickets_.count()));
      std::size_t other = bundle + 1 + random_.below(reach);
      if (other >= count) other -= count;
      const Int128 allowance = heat * std::countr_zero(random_.next());
      if (!is_free(bundle)) continue;
      try_move(bundle, to, allowance);
      if (is_free(other)) try_swap(bundle, other, allowance);
    }
  }

  // Relative to the deal.
  Int128 cost() const { return cost_; }

 private:
  void try_move(std::size_t bundle, std::uint16_t to, Int128 allowance) {
    const std::uint16_t from = placement_.parts()[bundle];
    if (from == to) return;
    const Int128 change = placement_.move_cost(bundle, to);
    if (change > allowance || placement_.rows_in(from) == rows_of(bundles_, bundle)) return;
    placement_.move(bundle, to);
    cost_ += change;
  }

  void try_swap(std::size_t bundle, std::size_t other, Int128 allowance) {
    const std::uint16_t from = placement_.parts()[bundle];
    const std::uint16_t to = placement_.parts()[other];
    if (from == to) return;
    const Int128 change = placement_.swap_cost(bundle, other);
    if (change > allowance) return;
    placement_.move(bundle, to);
    placement_.move(other, from);
    cost_ += change;
  }

  const BundleCounts& bundles_;
  BundlePlacement& placement_;
  const Tickets& tickets_;
  Random& random_;
  Int128 cost_ = 0;
};

std::uint64_t sweep_work(const BundleCounts& bundles) {
  return bundles.cells.size() + 2 * bundle_count(bundles);
}

// Many classes make a sweep slower, as their counts no longer fit in the cache.
std::uint64_t descent_sweeps(const BundleCounts& bundles) {
  const std::uint64_t work = sweep_work(bundles) * std::clamp<std::uint64_t>(bundles.classes, 4, 100);
  return std::clamp<std::uint64_t>(descent_work / work, 1, most_descent_sweeps);
}

// Takes every change that costs nothing or less. At first the small bundles settle around the large ones:
// a large bundle dealt to a small part would otherwise be the first to leave, and so seldom be held out.
void descend(const BundleCounts& bundles, const BundlePlacement& placement, Search& search) {
  const std::uint64_t sweeps = descent_sweeps(bundles);
  const std::uint64_t settling = std::min(most_settling_sweeps, sweeps / 8);
  const std::uint64_t largest = std::uint64_t{placement.rows()} * 8 / bundle_count(bundles);
  for (std::uint64_t done = 0; done < settling; ++done) search.sweep(0, largest);
  for (std::uint64_t done = settling; done < sweeps; ++done) {
    const Int128 before = search.cost();
    search.sweep(0);
    if (search.cost() == before) break;
  }
}

// Four times what it costs, on average, to move a bundle out of a perfect placement.
Int128 starting_heat(const BundleCounts& bundles, const BundlePlacement& placement) {
  std::uint64_t squares = 0;
  for (const BundleCounts::Cell& cell : bundles.cells) squares += std::uint64_t{cell.rows} * cell.rows;
  return 4 * placement.unit_cost() * (squares / bundle_count(bundles));
}

// Returns the cheapest assignment seen between sweeps, the earliest of equals.
std::vector<std::uint16_t> anneal(const BundleCounts& bundles, const BundlePlacement& placement,
                                  Search& search) {
  const std::uint64_t sweeps =
      std::min<std::uint64_t>(4 * bundle_count(bundles), stage_work / sweep_work(bundles));
  std::vector<std::uint16_t> best = placement.parts();
  Int128 best_cost = search.cost();
  for (std::uint64_t round = 0; round < annealing_rounds; ++round) {
    Int128 heat = starting_heat(bundles, placement);
    for (std::uint64_t stage = 0; stage < cooling_stages; ++stage, heat = heat * 11 / 16) {
      for (std::uint64_t done = 0; done < sweeps; ++done) {
        search.sweep(heat);
        if (search.cost() >= best_cost) continue;
        best = placement.parts();
        best_cost = search.cost();
      }
    }
  }
  return best;
}

}  // namespace

std::vector<std::uint16_t> place_bundles(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                                         Random& random) {
  if (bundle_count(bundles) == 0) return {};
  const Tickets tickets(weights);
  std::vector<std::uint16_t> dealt = deal(bundles, weights, tickets, random);
  if (tickets.count() == 1) return dealt;
  BundlePlacement placement(bundles, weights, std::move(dealt));
  Search search(bundles, placement, tickets, random);
  descend(bundles, placement, search);
  if (sweep_work(bundles) > stage_work) return std::move(placement).take_parts();
  return anneal(bundles, placement, search);
}

}  // namespace stratfold
