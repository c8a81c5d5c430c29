#include "score/intervals/standard_error.hpp"

#include <algorithm>
#include <map>

#include "base/exact/figure.hpp"

namespace stratfold {
namespace {

constexpr std::string_view too_few_rows = "there are fewer than two rows";

// Each unit's share is its value's distance from their mean, times a factor whose square is given.
StandardError error_of_shares(const PowerSums& values, const Fraction& squared_factor) {
  const auto [squares, fourth_powers] = values.central();
  return {squares * squared_factor, values.count(), fourth_powers * squared_factor * squared_factor};
}

// The standard error of the values' mean divided by `divisor`.
StandardError error_of_mean(const PowerSums& values, const Integer& divisor) {
  return error_of_shares(values, {1, divisor * divisor * values.count() * (values.count() - 1)});
}

// The jackknife's standard error, where each value is `divisor` times a leave-out figure.
StandardError error_of_leaving_out(const PowerSums& values, const Integer& divisor) {
  return error_of_shares(values, {values.count() - 1, divisor * divisor * values.count()});
}

}  // namespace

// Satterthwaite's rule. The slack keeps a whole ratio whole where the shares were rounded.
std::uint64_t StandardError::degrees_of_freedom() const {
  if (!fourth_powers) return units - 1;
  const Fraction ratio = square.value() * square.value() / *fourth_powers + Fraction{1, 1'000'000'000};
  return std::min(units - 1, 1 + round(ratio, Rounding::down).to_count());
}

StandardError corrected_t_error(const std::vector<Fraction>& differences,
                                std::optional<std::uint64_t> folds) {
  const std::uint64_t count = differences.size();
  if (count < 2) return StandardError::undefined("there are fewer than two folds");
  return {sample_variance(differences) * (Fraction{1, count} + Fraction{1, folds.value_or(count) - 1}),
          count};
}

StandardError paired_t_error(const PowerSums& losses) {
  return losses.count() < 2 ? StandardError::undefined(too_few_rows) : error_of_mean(losses, 1);
}

StandardError jackknife_error(const PowerSums& figures) {
  return figures.count() < 2 ? StandardError::undefined(too_few_rows) : error_of_leaving_out(figures, 1);
}

StandardError delong_error(const PowerSums& positives, const PowerSums& negatives) {
  if (positives.count() < 2 || negatives.count() < 2)
    return StandardError::undefined("there are fewer than two rows of the positive class, or of the rest");
  const StandardError first = error_of_mean(positives, 2 * negatives.count());
  const StandardError second = error_of_mean(negatives, 2 * positives.count());
  return {first.square.value() + second.square.value(), first.units + second.units,
          first.fourth_powers.value() + second.fourth_powers.value()};
}

StandardError clustered_t_error(std::vector<ClusterLosses>& clusters, const PowerSums& lone_rows) {
  std::map<std::uint64_t, Moments> sums_by_size;
  std::ranges::sort(clusters, {}, &ClusterLosses::cluster);
  for (auto next = clusters.begin(); next != clusters.end();) {
    std::uint64_t size = 0;
    BigNumber sum;
    for (const Digest cluster = next->cluster; next != clusters.end() && next->cluster == cluster; ++next) {
      size += next->rows;
      sum = sum + next->sum.value();
    }
    const std::optional<std::int64_t> units = sum.units.to_int64();
    sums_by_size[size].add(units ? Amount(*units, sum.scale) : Amount(sum));
  }

  std::vector<std::pair<std::uint64_t, PowerSums>> by_size;
  if (lone_rows.count() > 0) by_size.emplace_back(1, lone_rows);
  for (const auto& [size, sums] : sums_by_size) by_size.emplace_back(size, sums.power_sums());
  std::uint64_t count = 0;
  std::uint64_t rows = 0;
  BigNumber total;
  for (const auto& [size, sums] : by_size) {
    count += sums.count();
    rows += size * sums.count();
    total = total + sums.sum();
  }
  if (count < 2) return StandardError::undefined("there are fewer than two clusters");

  // Without a cluster, the mean moves by (total * size - sum * rows) / (rows - size) / rows. Only the first
  // division is rounded, so a mean that no cluster moves has an error of exactly 0.
  PowerSums moves;
  for (const auto& [size, sums] : by_size) {
    const BigNumber inverse = guarded_quotient({1, rows - size});
    moves.merge(sums.mapped(total * BigNumber{size} * inverse, BigNumber{-Integer(rows)} * inverse));
  }
  return error_of_leaving_out(moves, rows);
}

}  // namespace stratfold
