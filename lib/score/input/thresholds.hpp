// Counts the thresholds that a score reaches, in time that grows with the logarithm of their number.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "score/metrics/request.hpp"

namespace stratfold {

class ThresholdCounter {
 public:
  // The thresholds must outlive it.
  explicit ThresholdCounter(const std::vector<Threshold>& thresholds);

  std::uint32_t count(const Number& score) {
    if (score.wide) [[unlikely]]
      return count_wide(score);
    std::optional<Cuts>& known = cuts_[static_cast<std::size_t>(score.scale)];
    const Cuts& cuts = known ? *known : known.emplace(cuts_at(score.scale));
    // A binary search without a branch, which would be wrong half the time.
    std::size_t reached = 0;
    for (std::size_t left = cuts.size(); left > 0; left /= 2)
      reached += (left - left / 2) * (cuts[reached + left / 2] <= score.units);
    return static_cast<std::uint32_t>(reached);
  }

 private:
  // At one scale, the least units that reach each threshold, if any do.
  using Cuts = std::vector<std::int64_t>;

  Cuts cuts_at(int scale) const;
  std::uint32_t count_wide(const Number& score) const;

  std::vector<Number> ascending_;
  std::array<std::optional<Cuts>, max_short_scale + 1> cuts_;
};

}  // namespace stratfold
