// A point on the line that rows are ordered along: a moment in UTC, or a plain number. Both are exact.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "base/exact/int128.hpp"
#include "base/exact/number.hpp"
#include "base/exact/powers.hpp"

namespace stratfold {

constexpr std::int64_t nanos_per_second = 1'000'000'000;
constexpr std::int64_t seconds_per_day = 86'400;
constexpr std::int64_t nanos_per_day = seconds_per_day * nanos_per_second;

// How many digits a plain number may have before its point, and after it.
constexpr int max_time_digits = 27;
constexpr int max_time_places = 45;

struct Time {
  Int128 nanos = 0;  // since 1970 began; for a plain number, its billionths, rounded down
  Int128 rest = 0;   // what a plain number has beyond those, in units of 10^-max_time_places

  // Before every time that can be read. Subtraction goes no lower.
  static constexpr Time min() { return {-max().nanos}; }
  // After every time that can be read.
  static constexpr Time max() {
    return {Int128{4} * short_power(18) * short_power(max_time_digits + 9 - 18)};
  }
  // Nothing if the number has too many digits.
  static std::optional<Time> of(const Decimal& number);
  static Time of(std::chrono::sys_days day) {
    return {Int128{day.time_since_epoch().count()} * nanos_per_day};
  }

  // The last multiple of `unit` nanoseconds that is not later.
  Time floor(std::int64_t unit) const;
  // For a moment in a year that <chrono> has.
  std::chrono::sys_days day() const;

  friend Time operator-(const Time& a, const Time& b);
  bool operator==(const Time&) const = default;
  auto operator<=>(const Time&) const = default;
};

// How the times of one column are printed.
struct TimeStyle {
  bool numbers = false;
  bool clock = false;  // not all are midnights
  bool zoned = false;  // they were written with offsets

  // "17.5", "2024-03-05", or "2024-03-05T14:30:00" with any fraction and Z.
  std::string text(const Time& time) const;
};

}  // namespace stratfold
