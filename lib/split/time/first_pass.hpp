// The first pass over a column of times. How to read them is known only at its end, so whatever is gathered
// is gathered for each way of reading that occurs.
#pragma once

#include <array>
#include <memory>

#include "split/calendar/span.hpp"
#include "split/time/column_form.hpp"
#include "split/time/time_column.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// Counts the shape of each row that has a time and is wanted(row), and calls add(reading, time, row) for each
// way to read it.
template <class Wanted, class Add>
void survey_times(const Rows& rows, Handle<TimeColumn> handle, ShapeCounts& shapes, Wanted wanted, Add add) {
  const TimeColumn& column = rows.column(handle);
  for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
    const Stamp& stamp = column.stamps()[row];
    if (stamp.shape.reading == Reading::none || !wanted(row)) continue;
    shapes.add(stamp, [&] { return std::pair(rows.batch().place(row), column.text(row)); });
    add(stamp.shape.reading, stamp.time, row);
    if (stamp.shape.other != Reading::none) add(stamp.shape.other, stamp.by(stamp.shape.other), row);
  }
}

// A cell for each reading, which is made when it is first asked for.
template <class Cell>
class PerReading {
 public:
  Cell& operator[](Reading reading) {
    std::unique_ptr<Cell>& cell = cells_[static_cast<std::size_t>(reading)];
    if (!cell) cell = std::make_unique<Cell>();
    return *cell;
  }

 private:
  std::array<std::unique_ptr<Cell>, static_cast<std::size_t>(Reading::given) + 1> cells_;
};

// On a later pass: calls visit(row, time) for the rows of a batch that have a time by the settled reading.
template <class Visit>
void for_each_time(const Rows& rows, Handle<TimeColumn> column, Reading reading, Visit visit) {
  const Stamp* const stamps = rows.column(column).stamps();
  for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
    if (rows.status(row) == RowStatus::full && stamps[row].shape.allows(reading))
      visit(row, stamps[row].by(reading));
  }
}

// Throws Error unless the table has times, and they say how to read them.
ColumnForm settle_times(const ShapeCounts& shapes, const Table& table, Observer& observer);

Cure to_read_numbers_as_dates(const ColumnForm& form);

// Throws Error unless a span can be measured along such times.
void check_span(const Span& span, const ColumnForm& form, const Table& table);

// Raises `dates` and `zone`, if the times would be divided otherwise as dates, or on their own clocks. `cuts`
// are the spans that place the cuts, and `others` the rest. `bounds` are all the times at which a part starts
// or ends, if those are known.
void doubt_reading(const ColumnForm& form, const std::vector<Span>& cuts, const std::vector<Span>& others,
                   const std::optional<std::vector<Time>>& bounds, Observer& observer);

}  // namespace stratfold
