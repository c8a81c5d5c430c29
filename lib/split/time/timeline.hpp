// The times of a table, which is read once at the start and again only where a histogram cannot answer.
#pragma once

#include <vector>

#include "split/time/first_pass.hpp"
#include "split/time/segments.hpp"

namespace stratfold {

class Timeline {
 public:
  // Throws Error for bad input.
  Timeline(Table& table, Handle<TimeColumn> column, Observer& observer);

  const Table& table() const { return table_; }
  const ColumnForm& form() const { return form_; }
  const Extent& extent() const { return histogram_.extent(); }
  // Its counts are rough, except in the buckets of the histogram that count_closer() has looked into.
  TimeFacts facts() const { return {form_.rows, extent().last, &counts_}; }
  // Whether --skip-bad has passed over any row for the form of its time.
  bool has_other_forms() const { return has_other_forms_; }

  // Calls visit(row, time) for the rows of a batch that have one.
  template <class Visit>
  void for_each(const Rows& rows, Visit visit) const {
    const Stamp* const stamps = rows.column(column_).stamps();
    const Reading reading = form_.reading;
    for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
      if (rows.use(row) == Use::full && stamps[row].shape.allows(reading))
        visit(row, stamps[row].by(reading));
    }
  }

  // Counts each distinct time in the rough buckets where these periods begin or end. Returns false if there
  // are none: then rough counts played no part in laying the periods.
  bool count_closer(const std::vector<Period>& periods);
  // What each segment holds. Unless `exactly`, only whether it is empty is sure to be right.
  std::vector<TimeSummary> contents(const Segments& segments, bool exactly);
  // Whether any two successive times are this far apart, or further.
  bool has_step_of(const Time& size);

 private:
  bool is_counted(const Time& time) const;
  void add_rough_counts();

  Table& table_;
  Handle<TimeColumn> column_;
  ColumnForm form_;
  TimeHistogram histogram_;
  std::vector<Extent> counted_;  // the buckets looked into, in order
  TimeCounts counts_;
  bool has_other_forms_ = false;
};

}  // namespace stratfold
