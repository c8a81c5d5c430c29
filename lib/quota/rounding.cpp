#include "quota/rounding.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>

#include "base/exact/int128.hpp"

namespace stratfold {
namespace {

// Classes of one count have the same shares, so they are rounded together, as a tier. N rows make fewer than
// sqrt(2N) tiers, however many classes there are.
struct Tier {
  std::uint64_t count = 0;
  std::uint64_t classes = 0;
  std::vector<bool> inexact;  // for each part: the tier's joint share is not a whole number
  std::vector<bool> raised;   // and it was rounded up
};

class Rounder {
 public:
  Rounder(std::span<const std::uint64_t> counts, std::span<const std::uint64_t> sizes)
      : sizes_(sizes),
        total_(std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0})),
        owed_(sizes.size()) {
    std::map<std::uint64_t, std::uint64_t, std::greater<>> classes;
    for (const std::uint64_t count : counts) ++classes[count];
    for (const auto& [count, number] : classes) tiers_.push_back(round_tier(count, number));
    for (std::size_t part = 0; part < sizes.size(); ++part) {
      while (owed_[part] < 0) shed_row(part);
    }
  }

  const std::vector<Tier>& tiers() const { return tiers_; }
  std::uint64_t floor_share(std::uint64_t rows, std::size_t part) const {
    return static_cast<std::uint64_t>(Uint128{rows} * sizes_[part] / total_);
  }

 private:
  // Rounds up in the parts that are owed most so far, which leaves little for shed_row to mend.
  Tier round_tier(std::uint64_t count, std::uint64_t classes) {
    Tier tier{count, classes, std::vector<bool>(sizes_.size()), std::vector<bool>(sizes_.size())};
    std::vector<std::size_t> claims;
    Uint128 remainders = 0;
    for (std::size_t part = 0; part < sizes_.size(); ++part) {
      const Uint128 remainder = Uint128{count * classes} * sizes_[part] % total_;
      if (remainder == 0) continue;
      tier.inexact[part] = true;
      claims.push_back(part);
      owed_[part] += static_cast<Int128>(remainder);
      remainders += remainder;
    }
    const auto served = claims.begin() + static_cast<std::ptrdiff_t>(remainders / total_);
    std::nth_element(claims.begin(), served, claims.end(), [&](std::size_t a, std::size_t b) {
      return owed_[a] != owed_[b] ? owed_[a] > owed_[b] : a < b;
    });
    for (auto part = claims.begin(); part != served; ++part) {
      tier.raised[*part] = true;
      owed_[*part] -= total_;
    }
    return tier;
  }

  // Passes one row from a part that has too many to one that has too few, along a shortest chain of tiers
  // that can each move a rounding-up. The exact shares are a fractional solution, so a chain exists.
  void shed_row(std::size_t source) {
    struct Step {
      std::size_t from;
      Tier* tier;
    };
    std::vector<Step> reached(sizes_.size(), {0, nullptr});
    std::vector<bool> tried(tiers_.size());
    std::vector<std::size_t> queue{source};
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const std::size_t from = queue[head];
      for (std::size_t t = 0; t < tiers_.size(); ++t) {
        Tier& tier = tiers_[t];
        if (tried[t] || !tier.raised[from]) continue;
        tried[t] = true;
        for (std::size_t to = 0; to < sizes_.size(); ++to) {
          if (to == source || reached[to].tier || !tier.inexact[to] || tier.raised[to]) continue;
          reached[to] = {from, &tier};
          queue.push_back(to);
          if (owed_[to] <= 0) continue;
          owed_[to] -= total_;
          owed_[source] += total_;
          for (std::size_t part = to; part != source; part = reached[part].from) {
            reached[part].tier->raised[part] = true;
            reached[part].tier->raised[reached[part].from] = false;
          }
          return;
        }
      }
    }
    throw std::logic_error("the shares cannot be rounded");
  }

  std::span<const std::uint64_t> sizes_;
  std::uint64_t total_;
  std::vector<Int128> owed_;  // for each part, exact share minus rows given, times the total
  std::vector<Tier> tiers_;
};

// What one tier has to hand out. Its extra rows, listed part by part, go round its classes like cards.
struct Hand {
  std::uint64_t classes = 0;
  std::uint64_t dealt = 0;
  std::vector<Quota> floors;
  std::vector<Quota> extras;  // `rows` counts the extra rows of this part and the earlier ones
};

Hand hand_of(const Rounder& rounder, const Tier& tier) {
  Hand hand{tier.classes, 0, {}, {}};
  std::uint64_t extras = 0;
  for (std::size_t part = 0; part < tier.raised.size(); ++part) {
    const std::uint64_t floor = rounder.floor_share(tier.count, part);
    const std::uint64_t joint = rounder.floor_share(tier.count * tier.classes, part) + tier.raised[part];
    if (floor > 0) hand.floors.push_back({static_cast<Part>(part), floor});
    if (joint > floor * tier.classes) {
      hand.extras.push_back({static_cast<Part>(part), extras += joint - floor * tier.classes});
    }
  }
  return hand;
}

void deal_class(Hand& hand, Plan& plan) {
  auto floor = hand.floors.begin();
  const std::uint64_t cards = hand.extras.empty() ? 0 : hand.extras.back().rows;
  for (std::uint64_t card = hand.dealt++; card < cards; card += hand.classes) {
    const Part part = std::partition_point(hand.extras.begin(), hand.extras.end(), [&](const Quota& extra) {
                        return extra.rows <= card;
                      })->part;
    for (; floor != hand.floors.end() && floor->part < part; ++floor) plan.add(floor->part, floor->rows);
    const bool has_floor = floor != hand.floors.end() && floor->part == part;
    plan.add(part, (has_floor ? floor++->rows : 0) + 1);
  }
  for (; floor != hand.floors.end(); ++floor) plan.add(floor->part, floor->rows);
  plan.end_class();
}

}  // namespace

Plan round_shares(std::span<const std::uint64_t> counts, std::span<const std::uint64_t> sizes) {
  const Rounder rounder(counts, sizes);
  std::map<std::uint64_t, Hand> hands;
  for (const Tier& tier : rounder.tiers()) hands[tier.count] = hand_of(rounder, tier);
  Plan plan;
  for (const std::uint64_t count : counts) deal_class(hands[count], plan);
  return plan;
}

}  // namespace stratfold
