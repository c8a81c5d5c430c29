// Student's t, the normal and the binomial distribution. They are computed in a software float, which is the
// same on every machine, and are good to 26 places at ordinary levels and to 16 at any.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/exact/fraction.hpp"

namespace stratfold {

// 1 or more; none for the normal distribution.
using DegreesOfFreedom = std::optional<std::uint64_t>;

// Making one costs about as much as a p-value, so keep it for the next.
class StudentT {
 public:
  explicit StudentT(DegreesOfFreedom degrees);

  // The chance of a statistic as far from 0 as the one whose square is given. A chance that is less than any
  // positive number a user can write stays above 0, but is not accurate.
  Fraction two_sided_p(const Fraction& squared_statistic) const;

  // How far from 0 the statistic stays with chance `level`, which is strictly between 0 and 1. It costs about
  // ten p-values.
  Fraction critical_value(const Fraction& level) const;

 private:
  class Curve;

  std::shared_ptr<const Curve> curve_;
};

// The largest k for which fewer than k of `count` values lie below their true median with a chance of at most
// (1 - level) / 2. It may be 0.
std::uint64_t rank_around_median(std::uint64_t count, const Fraction& level);

// To 33 significant digits, however small the square.
Fraction approximate_root(const Fraction& square);

}  // namespace stratfold
