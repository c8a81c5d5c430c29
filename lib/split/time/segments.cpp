#include "split/time/segments.hpp"

namespace stratfold {

Segments::Segments(const std::vector<Period>& periods) {
  for (const auto& [from, until] : periods) bounds_.insert(bounds_.end(), {from, until});
  std::erase_if(bounds_, [](const Time& bound) { return bound == Time::min() || bound == Time::max(); });
  std::ranges::sort(bounds_);
  bounds_.erase(std::unique(bounds_.begin(), bounds_.end()), bounds_.end());
  const auto starting_at = [&](const Time& bound) { return bound == Time::max() ? size() : of(bound); };
  for (const auto& [from, until] : periods) periods_.push_back({starting_at(from), starting_at(until)});
}

std::vector<TimeSummary> Segments::by_period(std::span<const TimeSummary> segments) const {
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
