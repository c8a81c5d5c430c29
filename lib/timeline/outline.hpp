// An outline of a column's times in constant memory: the earliest and the latest in each of a number of equal
// buckets. It usually answers what cutting by durations needs to know, and so saves a pass over the table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "calendar/time.hpp"

namespace stratfold {

// The earliest and the latest of some times.
struct Extent {
  Time first = Time::dusk();
  Time last = Time::dawn();

  bool empty() const { return last < first; }
  void add(const Time& time) {
    if (time < first) first = time;
    if (last < time) last = time;
  }
};

class Outline {
 public:
  // A bucket is no wider than twice the extent over one less than `buckets`, or else one nanosecond.
  explicit Outline(std::size_t buckets = 1024);

  void add(const Time& time) {
    if (time < extent_.first || extent_.last < time) [[unlikely]]
      reach(time);
    bucket_of(time).add(time);
  }
  void merge(Outline&& other);

  const Extent& extent() const { return extent_; }
  // Some of the times, in order: those that bound a bucket.
  std::vector<Time> samples() const;

  // Bounds on the largest step between two successive times.
  struct Step {
    Time at_least;
    Time at_most;
  };
  Step largest_step() const;

 private:
  // The buckets are a ring, so they stay where they are while the extent grows.
  Extent& bucket_of(const Time& time) {
    return buckets_[static_cast<std::size_t>(time.nanos >> shift_) & (buckets_.size() - 1)];
  }
  void reach(const Time& time);
  std::vector<Extent> filled() const;

  Extent extent_;
  int shift_ = 0;  // a bucket is 2^shift_ nanoseconds wide
  std::vector<Extent> buckets_;
};

}  // namespace stratfold
