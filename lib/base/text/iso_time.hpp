// Dates and times as ISO 8601 and RFC 3339 write them, with hyphens and colons.
#pragma once

#include <chrono>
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

}  // namespace stratfold
