#include "score/input/thresholds.hpp"

#include <algorithm>
#include <limits>

namespace stratfold {
namespace {

bool is_lower_number(const Number& a, const Number& b) {
  return std::is_lt(compare_numbers(a, b));
}

}  // namespace

ThresholdCounter::ThresholdCounter(const std::vector<Threshold>& thresholds) {
  for (const Threshold& threshold : thresholds) ascending_.push_back(to_number(threshold.value));
  std::sort(ascending_.begin(), ascending_.end(), is_lower_number);
}

ThresholdCounter::Cuts ThresholdCounter::cuts_at(int scale) const {
  Cuts cuts;
  for (const Number& threshold : ascending_) {
    const Integer units =
        round(to_big(threshold).fraction() * Fraction{Integer::power_of_ten(scale)}, Rounding::up);
    if (units.to_int64() || units < 0)
      cuts.push_back(units.to_int64().value_or(std::numeric_limits<std::int64_t>::min()));
  }
  return cuts;
}

std::uint32_t ThresholdCounter::count_wide(const Number& score) const {
  return static_cast<std::uint32_t>(
      std::upper_bound(ascending_.begin(), ascending_.end(), score, is_lower_number) - ascending_.begin());
}

}  // namespace stratfold
