#include "score/intervals/standard_error.hpp"

#include "base/exact/figure.hpp"

namespace stratfold {
namespace {

constexpr std::string_view too_few_rows = "there are fewer than two rows";

// s^2 / n
Fraction variance_of_mean(const Moments& values) {
  return values.scatter() / Fraction{Integer(values.count()) * (values.count() - 1)};
}

}  // namespace

StandardError corrected_t_error(const std::vector<Fraction>& differences,
                                std::optional<std::uint64_t> folds) {
  const std::uint64_t count = differences.size();
  if (count < 2) return StandardError::undefined("there are fewer than two folds");
  return {sample_variance(differences) * (Fraction{1, count} + Fraction{1, folds.value_or(count) - 1}),
          count - 1};
}

StandardError paired_t_error(const Moments& differences) {
  if (differences.count() < 2) return StandardError::undefined(too_few_rows);
  return {variance_of_mean(differences), differences.count() - 1};
}

StandardError jackknife_error(const Moments& differences) {
  const std::uint64_t rows = differences.count();
  if (rows < 2) return StandardError::undefined(too_few_rows);
  return {differences.scatter() * Fraction{rows - 1, rows}, rows - 1};
}

StandardError delong_error(const Moments& positives, const Moments& negatives) {
  if (positives.count() < 2 || negatives.count() < 2)
    return StandardError::undefined("there are fewer than two rows of the positive class, or of the rest");
  const auto share = [](const Moments& own, const Moments& other) {
    return variance_of_mean(own) / Fraction{Integer(other.count()) * other.count() * 4};
  };
  return {share(positives, negatives) + share(negatives, positives), std::nullopt};
}

void BundleSums::add(std::uint64_t rows, const BigNumber& sum) {
  bundles_ += rows > 0;
  rows_ += rows;
  squared_rows_ += Integer(rows) * rows;
  sums_ = sums_ + sum;
  squared_sums_ = squared_sums_ + sum * sum;
  sums_times_rows_ = sums_times_rows_ + sum * BigNumber{rows};
}

StandardError BundleSums::clustered_t_error() const {
  if (bundles_ < 2) return StandardError::undefined("--keep-together makes fewer than two groups");
  // The sum over bundles of (sum - rows * mean)^2, multiplied out.
  const Fraction mean = sums_.fraction() / Fraction{rows_};
  const Fraction scatter = squared_sums_.fraction() - Fraction{2} * mean * sums_times_rows_.fraction() +
                           mean * mean * Fraction{squared_rows_};
  return {scatter * Fraction{bundles_, bundles_ - 1} / Fraction{rows_ * rows_}, bundles_ - 1};
}

}  // namespace stratfold
