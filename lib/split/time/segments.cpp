#include "split/time/segments.hpp"

namespace stratfold {

void TimeSegments::add_group(std::span<const Period> periods) {
  for (const auto& [from, until] : periods) {
    for (const Time& bound : {from, until}) {
      if (bound != Time::min() && bound != Time::max()) bounds_.push_back(bound);
    }
  }
  const auto own = bounds_.begin() + static_cast<std::ptrdiff_t>(first_bounds_.back());
  std::sort(own, bounds_.end());
  bounds_.erase(std::unique(own, bounds_.end()), bounds_.end());
  first_bounds_.push_back(bounds_.size());
  const auto starting_at = [&, group = first_bounds_.size() - 2](const Time& bound) {
    return bound == Time::max() ? size() : of(bound, group);
  };
  for (const auto& [from, until] : periods) periods_.push_back({starting_at(from), starting_at(until)});
}

void TimeSegments::add_groups(const TimeSegments& later) {
  const std::size_t earlier = size();
  for (const auto& [first, end] : later.periods_) periods_.push_back({earlier + first, earlier + end});
  for (const std::size_t first : std::span(later.first_bounds_).subspan(1))
    first_bounds_.push_back(bounds_.size() + first);
  bounds_.insert(bounds_.end(), later.bounds_.begin(), later.bounds_.end());
}

std::vector<TimeSummary> TimeSegments::by_period(std::span<const TimeSummary> segments) const {
  std::vector<TimeSummary> before(size() + 1);
  std::vector<TimeSummary> onward(size() + 1);
  for (std::size_t i = 0; i < size(); ++i) (before[i + 1] = before[i]).merge(segments[i]);
  for (std::size_t i = size(); i-- > 0;) (onward[i] = onward[i + 1]).merge(segments[i]);
  std::vector<TimeSummary> contents(periods_.size());
  for (std::size_t i = 0; i < periods_.size(); ++i) {
    const auto [first, end] = periods_[i];
    if (before[end].rows > before[first].rows)
      contents[i] = {before[end].rows - before[first].rows,
                     {onward[first].extent.first, before[end].extent.last}};
  }
  return contents;
}

}  // namespace stratfold
