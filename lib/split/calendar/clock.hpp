// Reads what follows a date: the time of day, and the offset from UTC.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/ascii.hpp"
#include "split/calendar/time.hpp"

namespace stratfold {

struct Clock {
  std::int64_t nanos = 0;   // since local midnight
  std::int32_t offset = 0;  // seconds ahead of UTC
  bool zoned = false;       // an offset was written, if only Z

  // Since the local date began in UTC.
  std::int64_t utc_nanos() const { return nanos - offset * nanos_per_second; }
  Time on(std::chrono::sys_days day) const { return {Time::of(day).nanos + utc_nanos()}; }
};

constexpr int leap_second = 60;

// Days have 86,400 seconds here, so all of a leap second is the last instant of its minute.
constexpr std::int64_t nanos_of_day(int hours, int minutes, int seconds, std::int64_t fraction) {
  return (hours * 3600 + minutes * 60 + seconds) * nanos_per_second +
         (seconds == leap_second ? -1 : fraction);
}

// All of the text after a date: nothing, or "T14:30:00.5Z", " 2:30 PM", " 14:30:00+00" and the like.
std::optional<Clock> read_clock(std::string_view text);

// The codes of --time-format for a text that read_clock reads.
std::string clock_format_of(std::string_view text);

// Each of these takes what it reads off the front of `text`. After a failure, `text` is of no use.

inline bool take_byte(std::string_view& text, char byte) {
  if (!text.starts_with(byte)) return false;
  text.remove_prefix(1);
  return true;
}

// As many digits as there are, up to `most`. Fails if there are fewer than `least`.
inline bool take_number(std::string_view& text, std::size_t least, std::size_t most, int& value) {
  std::size_t length = 0;
  for (value = 0; length < most && length < text.size() && is_digit(text[length]); ++length)
    value = value * 10 + (text[length] - '0');
  text.remove_prefix(length);
  return length >= least;
}

// The digits after a decimal mark, of which only zeros may follow the ninth.
bool take_nanos(std::string_view& text, std::int64_t& nanos);
// Z, UTC, GMT, +01, +0100 or +01:00.
bool take_offset(std::string_view& text, Clock& clock);

}  // namespace stratfold
