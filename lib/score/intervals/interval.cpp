#include "score/intervals/interval.hpp"

#include <algorithm>

namespace stratfold {

const IntervalMaker::Distribution& IntervalMaker::distribution(DegreesOfFreedom degrees) {
  return distributions_.try_emplace(degrees, degrees, level_).first->second;
}

Interval IntervalMaker::around_figure(const Fraction& figure, const StandardError& error,
                                      const Fraction& noise) {
  if (!error.square) return {.undefined_because = error.undefined_because};
  if (*error.square <= noise * noise) return {.undefined_because = "the standard error is 0"};
  const Fraction margin = distribution(error.degrees).critical_value * approximate_root(*error.square);
  return {figure - margin, figure + margin};
}

Interval IntervalMaker::around_difference(const Fraction& difference, const StandardError& error,
                                          const Fraction& noise) {
  const Fraction squared_difference = difference * difference;
  if (error.square && *error.square <= noise * noise) {
    if (squared_difference <= noise * noise) return {Fraction{0}, Fraction{0}, Fraction{1}};
    return {.undefined_because = "the difference does not vary"};
  }
  Interval interval = around_figure(difference, error, noise);
  if (error.square)
    interval.p = distribution(error.degrees).curve.two_sided_p(squared_difference / *error.square);
  return interval;
}

Interval IntervalMaker::around_share(const Integer& part, const Integer& rows) {
  const Fraction& z = distribution(std::nullopt).critical_value;
  const Fraction middle = Fraction{part * 2} + z * z;
  const Fraction margin = z * approximate_root(z * z + Fraction{part * (rows - part) * 4, rows});
  const Fraction whole = (Fraction{rows} + z * z) * Fraction{2};
  // The ends 0 and 1 are exact, which the root is not.
  return {part == 0 ? Fraction{0} : (middle - margin) / whole,
          part == rows ? Fraction{1} : (middle + margin) / whole};
}

Fraction sign_test_p(const ZeroOneCounts& differences) {
  const std::uint64_t differing = differences.ones + differences.minus_ones;
  const std::uint64_t fewer = std::min(differences.ones, differences.minus_ones);
  Integer as_extreme;
  Integer all;
  Integer ways = 1;
  for (std::uint64_t ones = 0; ones <= differing; ++ones) {
    if (ones <= fewer || differing - ones <= fewer) as_extreme += ways;
    all += ways;
    ways = ways * (differing - ones) / (ones + 1);
  }
  return {as_extreme, all};
}

}  // namespace stratfold
