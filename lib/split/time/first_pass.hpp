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

// One thread's part of it.
template <class Cell>
class alignas(64) TimesByReading {
 public:
  // Calls add(cell, time, row) for each reading of each row that has a time and is wanted(row).
  template <class Wanted, class Add>
  void add(const Rows& rows, Handle<TimeColumn> handle, Wanted wanted, Add add) {
    const TimeColumn& column = rows.column(handle);
    for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
      const Stamp& stamp = column.stamps()[row];
      if (stamp.shape.reading == Reading::none || !wanted(row)) continue;
      shapes_.add(stamp.shape, [&] { return std::pair(rows.records().place(row), column.text(row)); });
      add(cell(stamp.shape.reading), stamp.time, row);
      if (stamp.shape.other != Reading::none) add(cell(stamp.shape.other), stamp.by(stamp.shape.other), row);
    }
  }

  Cell& cell(Reading reading) {
    std::unique_ptr<Cell>& cell = cells_[static_cast<std::size_t>(reading)];
    if (!cell) cell = std::make_unique<Cell>();
    return *cell;
  }
  template <class Visit>
  void for_each_cell(Visit visit) {
    for (const std::unique_ptr<Cell>& cell : cells_) {
      if (cell) visit(*cell);
    }
  }
  const ShapeCounts& shapes() const { return shapes_; }

 private:
  ShapeCounts shapes_;
  std::array<std::unique_ptr<Cell>, static_cast<std::size_t>(Reading::given) + 1> cells_;
};

// Throws Error unless the table has times, and they say how to read them.
ColumnForm settle_times(const ShapeCounts& shapes, const Table& table, Observer& observer);

Cure to_read_numbers_as_dates(const ColumnForm& form);

// Throws Error unless a span can be measured along such times.
void check_span(const Span& span, const ColumnForm& form, const Table& table);

}  // namespace stratfold
