// The times of a table, which is read once at the start and again only where a histogram cannot answer.
#pragma once

#include <vector>

#include "split/time/first_pass.hpp"
#include "split/time/segments.hpp"
#include "split/time/time_counts.hpp"

namespace stratfold {

class Timeline {
 public:
  // Throws Error for bad input.
  Timeline(Table& table, Handle<TimeColumn> column, Observer& observer);

  const Table& table() const { return table_; }
  const ColumnForm& form() const { return form_; }
  const Extent& extent() const { return histogram_.extent(); }
  // Its counts are rough, except in the buckets of the histogram that count_closer() has looked into.
  TimeFacts facts() const;

  // Counts each distinct time in the rough buckets where these periods begin or end. Returns false if there
  // are none: then rough counts played no part in laying the periods.
  bool count_closer(const std::vector<Period>& periods);
  // What each segment holds. Unless `exactly`, only whether it is empty is sure to be right.
  std::vector<TimeSummary> contents(const TimeSegments& segments, bool exactly);
  // Whether any two successive times are this far apart, or further.
  bool has_step_of(const Time& size);

 private:
  template <class Visit>
  void for_each(const Rows& rows, Visit visit) const {
    for_each_time(rows, column_, form_.reading, visit);
  }
  bool is_counted(const Time& time) const;
  std::vector<Extent> read_buckets(Int128 start, Int128 width, std::size_t count);
  void add_rough_counts();

  Table& table_;
  Handle<TimeColumn> column_;
  ColumnForm form_;
  TimeHistogram histogram_;
  std::vector<Extent> counted_;  // the buckets looked into, in order
  TimeCounts counts_;
};

}  // namespace stratfold
