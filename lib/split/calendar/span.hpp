// A length along the line of times, as users write it: rows, a duration, or a plain number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "quota/share.hpp"
#include "split/calendar/time.hpp"

namespace stratfold {

// `number` is the unit of times that are plain numbers.
enum class TimeUnit : std::uint8_t { number, second, minute, hour, day, week, month, quarter, year };

struct Duration {
  TimeUnit unit = TimeUnit::number;
  Time amount;  // a plain number, whole for every other unit

  // A step of months from a day that the earlier month lacks lands on its last day, at the same clock time.
  Time before(const Time& time) const;
  // The start of the next whole unit after `time`; for weeks, of the next day.
  Time end_after(const Time& time) const;
};

struct Span {
  std::variant<Size, Duration> length;
  std::string text;  // as it was typed

  const Size* rows() const { return std::get_if<Size>(&length); }
  const Duration* duration() const { return std::get_if<Duration>(&length); }
  bool is_number() const { return duration() && duration()->unit == TimeUnit::number; }
  bool is_calendar() const { return duration() && !is_number(); }
  bool is_days_or_more() const { return duration() && duration()->unit >= TimeUnit::day; }
  bool is_zero() const { return rows() ? rows()->amount.numerator == 0 : duration()->amount == Time(); }
};

// "500rows", "20%", "1/5", "3months" or "2.5". Throws UsageError, naming `flag`.
Span parse_span(std::string_view flag, std::string_view text);

}  // namespace stratfold
