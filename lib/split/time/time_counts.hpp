// How many rows have each distinct time, for spans that are measured in rows.
#pragma once

#include <cstdint>
#include <utility>

#include "base/exact/multiset.hpp"
#include "split/calendar/time.hpp"

namespace stratfold {

class TimeCounts {
 public:
  void add(const Time& time, std::uint64_t rows = 1) {
    if (entries_.size() > 0 && entries_.entries().back().time == time) {
      entries_.entries().back().rows += rows;
    } else {
      entries_.add({time, rows});
    }
  }
  void merge(TimeCounts&& other) { entries_.merge(std::move(other.entries_)); }
  // Ends the counting. Only then may nth_latest be asked.
  void finish();

  // The time of the nth latest row before `limit`: `limit` itself for n = 0, and Time::min() if there are not
  // so many.
  Time nth_latest(std::uint64_t n, const Time& limit) const;

 private:
  struct Entry {
    Time time;
    std::uint64_t rows = 0;  // once finished, those of the earlier times too

    bool operator<(const Entry& other) const { return time < other.time; }
    bool absorb(const Entry& equal) {
      rows += equal.rows;
      return true;
    }
  };

  Multiset<Entry, 8192> entries_;
};

}  // namespace stratfold
