#include "score/metrics/rankings.hpp"

#include <span>

namespace stratfold {
namespace {

// Calls visit(its weight, the positives' below, the negatives' below, the negatives' at) for each distinct
// score of a positive row.
template <class Visit>
void walk_positives(const Sides& sides, Visit visit) {
  Ascending negatives(sides.negative.members, sides.scale());
  Integer positives_below;
  Integer negatives_below;
  const Integer nothing;
  for (Ascending positives(sides.positive.members, sides.scale()); !positives.done(); positives.next()) {
    std::strong_ordering order = std::strong_ordering::less;
    for (; !negatives.done() && std::is_lt(order = negatives.value() <=> positives.value()); negatives.next())
      negatives_below += negatives.weight();
    visit(positives.weight(), positives_below, negatives_below,
          std::is_eq(order) ? negatives.weight() : nothing);
    positives_below += positives.weight();
  }
}

// The rows of one member that have some score.
struct TiedRows {
  bool is_positive;
  std::size_t block;
  Integer weight;
};

// Calls visit(the rows that have it) for each distinct score, in ascending order.
template <class Visit>
void walk_members(const Sides& sides, Visit visit) {
  std::vector<Ascending> cursors;
  cursors.reserve(sides.members.size());
  for (const Sides::Member& member : sides.members)
    cursors.emplace_back(std::span(&member.scores, 1), sides.scale());
  std::vector<TiedRows> tied;
  Ordinal score;
  for (MergedCursors merged(cursors); !merged.done(); tied.clear()) {
    merged.take_least(score, [&](const Ascending& cursor) {
      const Sides::Member& member = sides.members[static_cast<std::size_t>(&cursor - cursors.data())];
      tied.push_back({member.is_positive, member.block, cursor.weight()});
    });
    visit(tied);
  }
}

// A weight in each block, and in all.
class BlockWeights {
 public:
  explicit BlockWeights(std::size_t blocks) : by_block_(blocks) {}
  // That of one side's rows.
  BlockWeights(const Sides& sides, bool positive, std::size_t blocks) : BlockWeights(blocks) {
    for (const Sides::Member& member : sides.members) {
      if (member.is_positive == positive) add(member.block, units_at(member.scores->weight(), sides.scale()));
    }
  }

  void add(std::size_t block, const Integer& weight) {
    by_block_[block] += weight;
    all_ += weight;
  }
  // Adds the weights of one side's rows among these, or takes them away.
  void add(const std::vector<TiedRows>& tied, bool positive, int sign) {
    for (const TiedRows& rows : tied) {
      if (rows.is_positive == positive) add(rows.block, rows.weight * sign);
    }
  }

  const Integer& all() const { return all_; }
  Integer without(std::size_t block) const { return all_ - by_block_[block]; }

 private:
  std::vector<Integer> by_block_;
  Integer all_;
};

// A weighted sum of precisions, each rounded down at precision_places.
class PrecisionSum {
 public:
  // weight <= found <= ranked, and `found` is at least the weight of this and all later calls.
  void add(const Integer& weight, const Integer& found, const Integer& ranked) {
    constexpr std::int64_t one = short_power(precision_places);
    if (const std::optional<std::int64_t> divisor = ranked.to_int64()) {
      const auto precision = static_cast<std::int64_t>(static_cast<Uint128>(Int128{*found.to_int64()} * one) /
                                                       static_cast<std::uint64_t>(*divisor));
      short_ += Int128{*weight.to_int64()} * precision;
    } else {
      long_ += weight * (found * one / ranked);
    }
  }

  Fraction value() const { return BigNumber{Integer::from_128(short_) + long_, precision_places}.fraction(); }

 private:
  Int128 short_ = 0;
  Integer long_;
};

}  // namespace

Figure auc(const Sides& sides) {
  Integer doubled_wins;
  walk_positives(sides, [&](const Integer& weight, const Integer& /*positives*/, const Integer& beaten,
                            const Integer& tied) { doubled_wins += weight * (beaten * 2 + tied); });
  return Figure::ratio({doubled_wins}, {units_at(sides.positive.weight, sides.scale()) *
                                        units_at(sides.negative.weight, sides.scale()) * 2});
}

Figure average_precision(const Sides& sides) {
  const Integer positives = units_at(sides.positive.weight, sides.scale());
  const Integer negatives = units_at(sides.negative.weight, sides.scale());
  if (positives == 0) return {};
  GuardedSum precisions;
  walk_positives(sides, [&](const Integer& weight, const Integer& positives_below,
                            const Integer& negatives_below, const Integer& /*tied*/) {
    const Integer found = positives - positives_below;
    precisions.add(weight, found, found + negatives - negatives_below);
  });
  return Figure::guarded(precisions.value().fraction() / Fraction{positives});
}

// Without a block, the pairs lost are those of its negative rows, and of its positive rows with the others'
// negative ones. A win counts 2 and a tie 1, so pairs are counted both before and after a score's own rows.
std::vector<Figure> auc_without_each(const Sides& sides, std::size_t blocks) {
  const BlockWeights positives(sides, true, blocks);
  BlockWeights positives_above = positives;
  BlockWeights negatives_below(blocks);
  std::vector<Integer> lost(blocks);
  Integer doubled_wins;
  const auto count_pairs = [&](const std::vector<TiedRows>& tied) {
    for (const auto& [is_positive, block, weight] : tied) {
      lost[block] += weight * (is_positive ? negatives_below.without(block) : positives_above.all());
      if (is_positive) doubled_wins += weight * negatives_below.all();
    }
  };
  walk_members(sides, [&](const std::vector<TiedRows>& tied) {
    count_pairs(tied);
    positives_above.add(tied, true, -1);
    negatives_below.add(tied, false, 1);
    count_pairs(tied);
  });

  std::vector<Figure> figures;
  for (std::size_t block = 0; block < blocks; ++block) {
    figures.push_back(Figure::ratio({doubled_wins - lost[block]},
                                    {positives.without(block) * negatives_below.without(block) * 2}));
  }
  return figures;
}

std::vector<Figure> average_precision_without_each(const Sides& sides, std::size_t blocks) {
  const BlockWeights positives(sides, true, blocks);
  BlockWeights positives_left = positives;
  BlockWeights negatives_left(sides, false, blocks);
  BlockWeights positives_here(blocks);
  std::vector<PrecisionSum> sums(blocks);
  walk_members(sides, [&](const std::vector<TiedRows>& tied) {
    positives_here.add(tied, true, 1);
    for (std::size_t block = 0, end = positives_here.all() > 0 ? blocks : 0; block < end; ++block) {
      const Integer weight = positives_here.without(block);
      const Integer found = positives_left.without(block);
      if (weight > 0) sums[block].add(weight, found, found + negatives_left.without(block));
    }
    positives_here.add(tied, true, -1);
    positives_left.add(tied, true, -1);
    negatives_left.add(tied, false, -1);
  });

  std::vector<Figure> figures;
  for (std::size_t block = 0; block < blocks; ++block)
    figures.push_back(Figure::ratio(sums[block].value(), {positives.without(block)}));
  return figures;
}

}  // namespace stratfold
