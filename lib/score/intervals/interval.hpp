// From a difference and its standard error to a confidence interval and a p-value.
#pragma once

#include <map>
#include <string_view>

#include "base/exact/figure.hpp"
#include "score/intervals/standard_error.hpp"

namespace stratfold {

// All three are defined, or none is.
struct Interval {
  Figure low = {};
  Figure high = {};
  Figure p = {};
  std::string_view undefined_because = {};
};

class IntervalMaker {
 public:
  // The level is strictly between 0 and 1.
  explicit IntervalMaker(Fraction level) : level_(std::move(level)) {}

  // An error of at most `noise` counts as 0, and then so does such a difference.
  Interval around(const Fraction& difference, const StandardError& error, const Fraction& noise);

 private:
  struct Distribution {
    Distribution(DegreesOfFreedom degrees, const Fraction& level)
        : curve(degrees), critical_value(curve.critical_value(level)) {}

    StudentT curve;
    Fraction critical_value;
  };

  Fraction level_;
  std::map<DegreesOfFreedom, Distribution> distributions_;
};

}  // namespace stratfold
