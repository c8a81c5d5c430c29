// The times of a table, which is read once at the start and again only where an outline cannot answer.
#pragma once

#include <vector>

#include "timeline/stretches.hpp"
#include "timeline/survey.hpp"

namespace stratfold {

class Timeline {
 public:
  // Throws Error for bad input. With `count_each`, spans can be measured in rows.
  Timeline(Table& table, Handle<TimeColumn> column, bool count_each, Observer& observer);

  const Table& table() const { return table_; }
  const ColumnForm& form() const { return form_; }
  const Extent& extent() const { return times_.outline.extent(); }
  TimeFacts facts() const { return {form_.rows, extent().last, &times_.counts}; }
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

  // What each stretch holds. Unless `exactly`, only whether it is empty is sure to be right.
  std::vector<Contents> contents(const Stretches& stretches, bool exactly);
  // Whether any two successive times are this far apart, or further.
  bool has_step_of(const Time& size);

 private:
  struct Times {
    Outline outline;
    TimeCounts counts;
  };

  Table& table_;
  Handle<TimeColumn> column_;
  ColumnForm form_;
  Times times_;
  bool has_other_forms_ = false;
};

}  // namespace stratfold
