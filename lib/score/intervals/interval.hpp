// From an estimate and its standard error to a confidence interval and a p-value.
#pragma once

#include <map>
#include <string_view>

#include "base/exact/figure.hpp"
#include "score/intervals/standard_error.hpp"

namespace stratfold {

// Either both ends are defined or neither is.
struct Interval {
  Figure low = {};
  Figure high = {};
  Figure p = {};  // only for a difference
  std::string_view undefined_because = {};
};

// In each of these, a standard error of at most `noise` counts as 0.
class IntervalMaker {
 public:
  // The level is strictly between 0 and 1.
  explicit IntervalMaker(Fraction level) : level_(std::move(level)) {}

  Interval around_figure(const Fraction& figure, const StandardError& error, const Fraction& noise);
  // A difference of at most `noise` is 0 too.
  Interval around_difference(const Fraction& difference, const StandardError& error, const Fraction& noise);
  // Wilson's score interval for `part` out of `rows`, of which there is at least one.
  Interval around_share(const Integer& part, const Integer& rows);

 private:
  struct Distribution {
    Distribution(DegreesOfFreedom degrees, const Fraction& level)
        : curve(degrees), critical_value(curve.critical_value(level)) {}

    StudentT curve;
    Fraction critical_value;
  };

  const Distribution& distribution(DegreesOfFreedom degrees);

  Fraction level_;
  std::map<DegreesOfFreedom, Distribution> distributions_;
};

// The two-sided p-value of the exact sign test, which for right and wrong answers is McNemar's.
Fraction sign_test_p(const ZeroOneCounts& differences);

}  // namespace stratfold
