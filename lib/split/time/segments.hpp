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

// Under -g each group has a line of its own. Segments and periods are numbered on from one group to the next.
class TimeSegments {
 public:
  struct Run {
    std::size_t first;
    std::size_t end;
  };

  TimeSegments() = default;
  explicit TimeSegments(std::span<const Period> periods) { add_group(periods); }

  void add_group(std::span<const Period> periods);
  void add_groups(const TimeSegments& later);

  std::size_t size() const { return bounds_.size() + first_bounds_.size() - 1; }
  std::size_t of(const Time& time, std::size_t group = 0) const {
    const Time* const bounds = bounds_.data();
    const Time* const above =
        std::upper_bound(bounds + first_bounds_[group], bounds + first_bounds_[group + 1], time);
    return static_cast<std::size_t>(above - bounds) + group;
  }
  void prefetch(std::size_t group) const { __builtin_prefetch(bounds_.data() + first_bounds_[group]); }
  Run of_group(std::size_t group) const {
    return {first_bounds_[group] + group, first_bounds_[group + 1] + group + 1};
  }
  Run of_period(std::size_t period) const { return periods_[period]; }
  bool in_period(std::size_t segment, std::size_t period) const {
    return segment >= periods_[period].first && segment < periods_[period].end;
  }

  // These two are for a single group. by_period sums up each period from a summary of each segment.
  bool has_bound_in(const Extent& extent) const {
    const auto bound = std::ranges::lower_bound(bounds_, extent.first);
    return bound != bounds_.end() && *bound <= extent.last;
  }
  std::vector<TimeSummary> by_period(std::span<const TimeSummary> segments) const;

 private:
  std::vector<Time> bounds_;                  // group by group, each group's in order
  std::vector<std::size_t> first_bounds_{0};  // of each group, and then the end of the last
  std::vector<Run> periods_;
};

}  // namespace stratfold
