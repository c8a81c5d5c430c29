// The line of times, divided wherever a period begins or ends. One search then places a row for all periods,
// however many overlap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "split/time/cuts.hpp"
#include "split/time/time_histogram.hpp"

namespace stratfold {

class Segments {
 public:
  struct Run {
    std::size_t first;
    std::size_t end;
  };

  explicit Segments(const std::vector<Period>& periods);

  std::size_t size() const { return bounds_.size() + 1; }
  std::size_t of(const Time& time) const {
    return static_cast<std::size_t>(std::upper_bound(bounds_.begin(), bounds_.end(), time) - bounds_.begin());
  }
  bool has_bound_in(const Extent& extent) const {
    const auto bound = std::ranges::lower_bound(bounds_, extent.first);
    return bound != bounds_.end() && *bound <= extent.last;
  }
  Run of_period(std::size_t period) const { return periods_[period]; }
  bool in_period(std::size_t segment, std::size_t period) const {
    return segment >= periods_[period].first && segment < periods_[period].end;
  }

  // The contents of each period, from those of each segment.
  std::vector<TimeSummary> by_period(std::span<const TimeSummary> segments) const;

 private:
  std::vector<Time> bounds_;
  std::vector<Run> periods_;
};

}  // namespace stratfold
