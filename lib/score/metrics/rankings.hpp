// How well one class's scores rank its rows above the others: for all the rows, and without each of some
// blocks of them.
#pragma once

#include <algorithm>
#include <vector>

#include "base/exact/figure.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {

// The scores of one class's rows, and of all the others'.
struct Sides {
  struct Member {
    Distribution* scores;
    bool is_positive;
    std::size_t block;
  };

  void add(const Member& member) {
    (member.is_positive ? positive : negative).add(*member.scores);
    members.push_back(member);
  }
  // A decimal place in whose units all the weights are whole.
  int scale() const { return std::max(positive.weight.scale, negative.weight.scale); }

  Pool positive;
  Pool negative;
  std::vector<Member> members;
};

Figure auc(const Sides& sides);
Figure average_precision(const Sides& sides);

// Each gives a figure for each block, and walks the scores in order only once.
std::vector<Figure> auc_without_each(const Sides& sides, std::size_t blocks);
// It takes a division for each block and distinct score, so it keeps only precision_places of each.
std::vector<Figure> average_precision_without_each(const Sides& sides, std::size_t blocks);
constexpr int precision_places = max_short_power;

}  // namespace stratfold
