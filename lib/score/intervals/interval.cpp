#include "score/intervals/interval.hpp"

namespace stratfold {

Interval IntervalMaker::around(const Fraction& difference, const StandardError& error,
                               const Fraction& noise) {
  if (!error.square) return {.undefined_because = error.undefined_because};
  const Fraction squared_difference = difference * difference;
  if (*error.square <= noise * noise) {
    if (squared_difference <= noise * noise) return {Fraction{0}, Fraction{0}, Fraction{1}};
    return {.undefined_because = "the difference does not vary"};
  }
  const Distribution& known = distributions_.try_emplace(error.freedom, error.freedom, level_).first->second;
  const Fraction margin = known.critical_value * approximate_root(*error.square);
  return {difference - margin, difference + margin,
          known.curve.two_sided_p(squared_difference / *error.square)};
}

}  // namespace stratfold
