#include "score/intervals/standard_error.hpp"

#include <algorithm>

#include "base/exact/figure.hpp"

namespace stratfold {
namespace {

constexpr std::string_view too_few_rows = "there are fewer than two rows";

// s^2 / n
Fraction variance_of_mean(const Moments& values) {
  return values.scatter() / Fraction{Integer(values.count()) * (values.count() - 1)};
}

}  // namespace

ZeroOneCounts ZeroOneCounts::of(const Moments& values) {
  const auto half = [](const BigNumber& even) {
    return (round(even.fraction(), Rounding::down) / 2).to_count();
  };
  return {values.count(), half(values.squares() + values.sum()), half(values.squares() - values.sum())};
}

StandardError corrected_t_error(const std::vector<Fraction>& differences,
                                std::optional<std::uint64_t> folds) {
  const std::uint64_t count = differences.size();
  if (count < 2) return StandardError::undefined("there are fewer than two folds");
  return {sample_variance(differences) * (Fraction{1, count} + Fraction{1, folds.value_or(count) - 1}),
          count - 1};
}

StandardError paired_t_error(const Moments& losses) {
  if (losses.count() < 2) return StandardError::undefined(too_few_rows);
  return {variance_of_mean(losses), losses.count() - 1};
}

StandardError jackknife_error(const Moments& figures) {
  const std::uint64_t count = figures.count();
  if (count < 2) return StandardError::undefined(too_few_rows);
  return {figures.scatter() * Fraction{count - 1, count}, count - 1};
}

StandardError delong_error(const Moments& positives, const Moments& negatives) {
  if (positives.count() < 2 || negatives.count() < 2)
    return StandardError::undefined("there are fewer than two rows of the positive class, or of the rest");
  const auto share = [](const Moments& own, const Moments& other) {
    return variance_of_mean(own) / Fraction{Integer(other.count()) * other.count() * 4};
  };
  return {share(positives, negatives) + share(negatives, positives), std::nullopt};
}

StandardError clustered_t_error(std::vector<ClusterLosses>& clusters, const Moments& lone_rows) {
  std::uint64_t count = lone_rows.count();
  Integer rows = count;
  Integer squared_rows = count;
  BigNumber sums = lone_rows.sum();
  BigNumber squared_sums = lone_rows.squares();
  BigNumber sums_times_rows = sums;
  std::ranges::sort(clusters, {}, &ClusterLosses::cluster);
  for (auto next = clusters.begin(); next != clusters.end(); ++count) {
    Integer own_rows;
    BigNumber sum;
    for (const Digest cluster = next->cluster; next != clusters.end() && next->cluster == cluster; ++next) {
      own_rows += next->rows;
      sum = sum + next->sum.value();
    }
    rows += own_rows;
    squared_rows += own_rows * own_rows;
    sums = sums + sum;
    squared_sums = squared_sums + sum * sum;
    sums_times_rows = sums_times_rows + sum * BigNumber{own_rows};
  }
  if (count < 2) return StandardError::undefined("there are fewer than two clusters");

  // The sum over the clusters of (sum - rows * mean)^2, multiplied out.
  const Fraction mean = sums.fraction() / Fraction{rows};
  const Fraction scatter = squared_sums.fraction() - Fraction{2} * mean * sums_times_rows.fraction() +
                           mean * mean * Fraction{squared_rows};
  return {scatter * Fraction{count, count - 1} / Fraction{rows * rows}, count - 1};
}

}  // namespace stratfold
