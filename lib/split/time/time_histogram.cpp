#include "split/time/time_histogram.hpp"

#include <bit>

namespace stratfold {

void TimeSummary::merge(const TimeSummary& other) {
  rows += other.rows;
  extent = {std::min(extent.first, other.extent.first), std::max(extent.last, other.extent.last)};
}

TimeHistogram::TimeHistogram(std::size_t buckets)
    : buckets_(std::bit_ceil(std::max<std::size_t>(buckets, 2))) {}

void TimeHistogram::reach(const Time& time) {
  extent_.add(time);
  const auto fits = [&] {
    return (extent_.last.nanos >> shift_) - (extent_.first.nanos >> shift_) <
           static_cast<Int128>(buckets_.size());
  };
  if (fits()) return;
  const std::vector<TimeSummary> kept = filled();
  while (!fits()) ++shift_;
  std::ranges::fill(buckets_, TimeSummary());
  for (const TimeSummary& bucket : kept) bucket_of(bucket.extent.first).merge(bucket);
}

// The joint extent is no shorter than the other's, so each of its buckets falls within one here.
void TimeHistogram::merge(const TimeHistogram& other) {
  if (other.extent_.empty()) return;
  reach(other.extent_.first);
  reach(other.extent_.last);
  for (const TimeSummary& bucket : other.filled()) bucket_of(bucket.extent.first).merge(bucket);
}

std::vector<TimeSummary> TimeHistogram::filled() const {
  std::vector<TimeSummary> filled;
  for (const TimeSummary& bucket : buckets_) {
    if (bucket.rows > 0) filled.push_back(bucket);
  }
  std::ranges::rotate(filled, std::ranges::min_element(
                                  filled, {}, [](const TimeSummary& bucket) { return bucket.extent.first; }));
  return filled;
}

TimeHistogram::Step TimeHistogram::largest_step() const {
  Step step;
  Time before = extent_.first;
  for (const TimeSummary& bucket : filled()) {
    const auto& [first, last] = bucket.extent;
    step.at_least = std::max(step.at_least, first - before);
    step.at_most = std::max({step.at_most, step.at_least, last - first});
    before = last;
  }
  return step;
}

}  // namespace stratfold
