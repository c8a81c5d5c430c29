#include "split/methods/shard_deal.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/exact/int128.hpp"

namespace stratfold {
namespace {

// Rounds a table of fractions to 0 or 1 at random, keeping each one's mean and the whole-number total of
// every row and column (Gandhi, Khuller, Parthasarathy and Srinivasan's dependent rounding). Rows, then
// columns, are numbered together as lines. A line with one open fraction has two, so a walk along them comes
// to a cycle.
class FractionTable {
 public:
  FractionTable(std::size_t columns, std::vector<std::uint64_t> numerators, std::uint64_t denominator)
      : rows_(numerators.size() / columns),
        columns_(columns),
        cells_(std::move(numerators)),
        one_(denominator),
        lines_(rows_ + columns) {
    for (std::size_t line = 0; line < lines_.size(); ++line) lines_[line].first = line < rows_ ? rows_ : 0;
  }

  // Whether each fraction of this row is rounded up.
  std::vector<bool> round_row(std::size_t row, Random& random) {
    for (std::size_t start = 0; start <= row; ++start) {
      while (first_open(start) < end_of(start)) shift(find_cycle(start), random);
    }
    std::vector<bool> raised(columns_);
    for (std::size_t column = 0; column < columns_; ++column)
      raised[column] = cell(row, rows_ + column) == one_;
    return raised;
  }

 private:
  struct Line {
    // The first two lines that it may still cross in an open fraction. They only move on.
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t step = 0;  // its place in the walk, if it is in it
  };

  std::uint64_t& cell(std::size_t a, std::size_t b) {
    return cells_[std::min(a, b) * columns_ + std::max(a, b) - rows_];
  }
  bool is_open(std::size_t a, std::size_t b) { return cell(a, b) != 0 && cell(a, b) != one_; }
  std::size_t end_of(std::size_t line) const { return line < rows_ ? lines_.size() : rows_; }

  std::size_t first_open(std::size_t line) {
    std::size_t& first = lines_[line].first;
    while (first < end_of(line) && !is_open(line, first)) ++first;
    return first;
  }

  std::size_t first_open_but(std::size_t line, std::size_t not_this) {
    const std::size_t first = first_open(line);
    if (first != not_this) return first;
    std::size_t& second = lines_[line].second;
    for (second = std::max(second, first + 1); !is_open(line, second);) ++second;
    return second;
  }

  // Its lines, the first of them again at the end.
  std::span<const std::size_t> find_cycle(std::size_t start) {
    walk_.clear();
    for (std::size_t line = start, before = start;;
         before = std::exchange(line, first_open_but(line, before))) {
      const std::size_t step = lines_[line].step;
      const bool met = step < walk_.size() && walk_[step] == line;
      lines_[line].step = walk_.size();
      walk_.push_back(line);
      if (met) return std::span(walk_).subspan(step);
    }
  }

  // Adds to every other fraction and takes from the rest, until one of them is 0 or 1.
  void shift(std::span<const std::size_t> cycle, Random& random) {
    std::uint64_t up = one_;
    std::uint64_t down = one_;
    for (std::size_t i = 0; i + 1 < cycle.size(); i += 2) {
      const std::uint64_t even = cell(cycle[i], cycle[i + 1]);
      const std::uint64_t odd = cell(cycle[i + 1], cycle[i + 2]);
      up = std::min({up, one_ - even, odd});
      down = std::min({down, even, one_ - odd});
    }
    const std::uint64_t change = random.below(up + down) < down ? up : -down;  // wraps around
    for (std::size_t i = 0; i + 1 < cycle.size(); i += 2) {
      cell(cycle[i], cycle[i + 1]) += change;
      cell(cycle[i + 1], cycle[i + 2]) -= change;
    }
  }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<std::uint64_t> cells_;
  std::uint64_t one_;
  std::vector<Line> lines_;
  std::vector<std::size_t> walk_;
};

}  // namespace

// Shards with equal rows are rounded together, as a tier, since N rows make fewer than sqrt(2N) tiers.
std::vector<std::uint64_t> deal_to_shard(std::span<const Quota> quotas,
                                         std::span<const std::uint64_t> shard_rows, std::size_t own,
                                         Random random) {
  const std::uint64_t total = std::reduce(shard_rows.begin(), shard_rows.end());
  const std::uint64_t own_rows = shard_rows[own];
  std::vector<std::size_t> seats(shard_rows.size());
  std::iota(seats.begin(), seats.end(), std::size_t{0});
  random.shuffle(seats);
  std::erase_if(seats, [&](std::size_t shard) { return shard_rows[shard] != own_rows; });
  const auto own_seat = static_cast<std::uint64_t>(std::ranges::find(seats, own) - seats.begin());

  std::vector<std::uint64_t> sorted(shard_rows.begin(), shard_rows.end());
  std::ranges::sort(sorted, std::greater<>());
  std::vector<std::uint64_t> remainders;
  std::size_t own_tier = 0;
  for (auto tier = sorted.begin(); tier != sorted.end();) {
    const auto end = std::find_if(tier, sorted.end(), [&](std::uint64_t rows) { return rows != *tier; });
    const std::uint64_t joint_rows = std::reduce(tier, end);
    for (const Quota& quota : quotas)
      remainders.push_back(static_cast<std::uint64_t>(Uint128{joint_rows} * quota.rows % total));
    own_tier += *tier > own_rows;
    tier = end;
  }
  const std::vector<bool> raised =
      FractionTable(quotas.size(), std::move(remainders), total).round_row(own_tier, random);

  // What the floors leave of the tier's rows goes round its seats, part after part.
  std::vector<std::uint64_t> dealt;
  std::uint64_t wait = own_seat;  // seats that come before its own
  for (std::size_t i = 0; i < quotas.size(); ++i) {
    const auto share_of = [&](std::uint64_t rows) {
      return static_cast<std::uint64_t>(Uint128{rows} * quotas[i].rows / total);
    };
    const std::uint64_t extra =
        share_of(own_rows * seats.size()) + raised[i] - share_of(own_rows) * seats.size();
    dealt.push_back(share_of(own_rows) + (wait < extra));
    wait = (wait + seats.size() - extra) % seats.size();
  }
  return dealt;
}

}  // namespace stratfold
