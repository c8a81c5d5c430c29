// Reads one value of a time column, in every way that it can be read. Which way is right is for the whole
// column to say; see time/column_form.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/diag/diagnostic.hpp"
#include "split/calendar/clock.hpp"
#include "split/calendar/number_dates.hpp"

namespace stratfold {

enum class Reading : std::uint8_t {
  none,
  number,
  eight_digits,
  iso,
  year_slashes,
  day_points,
  day_slashes,
  month_slashes,
  day_dashes,
  month_dashes,
  day_name,
  day_name_dashes,
  name_day,
  quarter,
  given,  // by --time-format
};

// The codes of strptime for a reading of dates; empty for the others.
std::string_view format_of(Reading reading);

// How a value is written, apart from the time that it stands for. A column has few different shapes.
struct alignas(8) StampShape {
  Reading reading = Reading::none;
  // A value that is a date or a number, or has its day or its month first, has a second reading.
  Reading other = Reading::none;
  bool zoned = false;
  bool off_midnight = false;
  bool moved_day = false;    // its date in UTC is not the one written
  bool moved_month = false;  // nor is its month
  std::uint8_t looks = 0;    // the forms of date that a plain number fits; see looks_of_number
  char decimal_mark = 0;     // of a plain number

  bool allows(Reading wanted) const { return reading == wanted || other == wanted; }
  bool operator==(const StampShape&) const = default;
};

struct Stamp {
  Time time;
  Int128 other_nanos = 0;
  StampShape shape;
  std::int32_t offset = 0;  // as it was written, in seconds ahead of UTC

  Stamp() = default;
  Stamp(Reading reading, std::chrono::sys_days day, const Clock& clock);

  // For a reading that the shape allows.
  Time by(Reading reading) const { return reading == shape.reading ? time : Time{other_nanos}; }
  // Makes it the time that its own clock shows, as if no offset had been written.
  void drop_offset();
};

// Reads trimmed text in any of the forms that need no --time-format. On failure, the reading is none.
Stamp read_stamp(std::string_view text, DecimalMark mark = DecimalMark::point);

// Why read_stamp fails on this text.
Diagnostic describe_time_fault(std::string_view text, DecimalMark mark = DecimalMark::point);

}  // namespace stratfold
