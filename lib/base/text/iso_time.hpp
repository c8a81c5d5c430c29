// Dates and times as ISO 8601 and RFC 3339 write them, with hyphens and colons.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stratfold {

struct IsoTime {
  std::chrono::sys_seconds clock;              // what the time's own clock shows; a date is its midnight
  std::string_view fraction;                   // the digits of the second's fraction, without final zeros
  std::optional<std::chrono::minutes> offset;  // of that clock from UTC
};

// 2024-03-05, and then maybe T or a space, 14:30, :07, .25, and Z, +01, +0100 or +01:00.
std::optional<IsoTime> parse_iso_time(std::string_view text);

// One text for all spellings of a time. With an offset it is in UTC, and ends in Z; without, a midnight is
// its date.
std::string canonical_text(const IsoTime& time);

enum class TimePart : std::uint8_t { year, quarter, month, week, day, hour };
constexpr std::array<std::string_view, 6> time_part_names{"year", "quarter", "month", "week", "day", "hour"};

// On the time's own clock: 2024, 2024-Q1, 2024-03, 2024-W10, 2024-03-05 or 2024-03-05T14. The time may end at
// its hour, or at its month if the part is no shorter. A split's classes may depend on these texts.
std::optional<std::string> part_of_time(std::string_view text, TimePart part);

}  // namespace stratfold
