// How many rows have each distinct time, for spans that are measured in rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "split/calendar/time.hpp"

namespace stratfold {

class TimeCounts {
 public:
  struct Entry {
    Time time;
    std::uint64_t rows;
  };

  void add(const Time& time, std::uint64_t rows = 1) {
    if (entries_.size() > sorted_ && entries_.back().time == time) {
      entries_.back().rows += rows;
      return;
    }
    if (entries_.size() >= 2 * sorted_ + least_batch) sort();
    entries_.push_back({time, rows});
  }
  // Joins the entries that came since the last call to those that are in order, and unites equal times. The
  // other members call it as they need; a thread that does so first takes that work off the merge.
  void sort();
  void merge(TimeCounts&& other);
  // Ends the counting. The rest is for afterwards.
  void finish();

  std::uint64_t rows_before(const Time& time) const;
  // The time of the nth latest row before `limit`: `limit` itself for n = 0, and dawn if there are not so
  // many.
  Time nth_latest(std::uint64_t n, const Time& limit) const;

 private:
  static constexpr std::size_t least_batch = 8192;

  void unite();

  std::vector<Entry> entries_;  // once finished, `rows` counts the earlier times too
  std::size_t sorted_ = 0;
};

}  // namespace stratfold
