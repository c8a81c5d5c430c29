// A histogram of a column's times in constant memory: how many are in each of a number of equal buckets, and
// the earliest and the latest there. That is usually all that a cut by durations needs, and it tells a cut by
// rows which times to count one by one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "split/calendar/time.hpp"

namespace stratfold {

// The earliest and the latest of some times.
struct Extent {
  Time first = Time::max();
  Time last = Time::min();

  bool empty() const { return last < first; }
  void add(const Time& time) {
    if (time < first) first = time;
    if (last < time) last = time;
  }
};

// How many rows are within some bounds of time, and their extent.
struct TimeSummary {
  std::uint64_t rows = 0;
  Extent extent;

  void add(const Time& time) {
    ++rows;
    extent.add(time);
  }
  void merge(const TimeSummary& other);
};

class TimeHistogram {
 public:
  // A bucket is no wider than twice the extent over one less than `buckets`, or else one nanosecond.
  explicit TimeHistogram(std::size_t buckets = 1024);

  void add(const Time& time) {
    if (time < extent_.first || extent_.last < time) [[unlikely]]
      reach(time);
    bucket_of(time).add(time);
  }
  // Both must have the same number of buckets.
  void merge(const TimeHistogram& other);

  const Extent& extent() const { return extent_; }
  // The buckets that hold any time, in order.
  std::vector<TimeSummary> filled() const;

  // Bounds on the largest step between two successive times.
  struct Step {
    Time at_least;
    Time at_most;
  };
  Step largest_step() const;

 private:
  // The buckets are a ring, so they stay where they are while the extent grows.
  TimeSummary& bucket_of(const Time& time) {
    return buckets_[static_cast<std::size_t>(time.nanos >> shift_) & (buckets_.size() - 1)];
  }
  void reach(const Time& time);

  Extent extent_;
  int shift_ = 0;  // a bucket is 2^shift_ nanoseconds wide
  std::vector<TimeSummary> buckets_;
};

}  // namespace stratfold
