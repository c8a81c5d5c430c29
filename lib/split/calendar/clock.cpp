#include "split/calendar/clock.hpp"

#include <algorithm>

#include "base/exact/powers.hpp"

namespace stratfold {
namespace {

// `word` is in lower case, and the text in any.
bool take_clock_word(std::string_view& text, std::string_view word) {
  if (!std::ranges::equal(text.substr(0, word.size()), word, {}, to_lower)) return false;
  text.remove_prefix(word.size());
  return true;
}

// Browsers and Java put a narrow no-break space before AM and PM.
bool take_clock_spaces(std::string_view& text) {
  const std::size_t before = text.size();
  while (take_byte(text, ' ') || take_clock_word(text, "\u202f")) continue;
  return text.size() < before;
}

// What follows the hours: nothing, the minutes, or the seconds too, with colons or without. Returns how many
// fields it read, or -1.
int take_sixtieths(std::string_view& text, int& minutes, int& seconds) {
  const bool colons = text.starts_with(':');
  int fields = 0;
  for (int* const value : {&minutes, &seconds}) {
    if (colons ? !take_byte(text, ':') : text.empty() || !is_digit(text.front())) break;
    if (!take_number(text, 2, 2, *value)) return -1;
    ++fields;
  }
  return minutes <= 59 && seconds <= leap_second ? fields : -1;
}

bool take_time_of_day(std::string_view& text, std::int64_t& nanos) {
  const bool two_digits = text.size() > 1 && is_digit(text[1]);
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  if (!take_number(text, 1, 2, hours)) return false;
  const int fields = take_sixtieths(text, minutes, seconds);
  if (fields < 0) return false;
  if (fields == 2 && (take_byte(text, '.') || take_byte(text, ',')) && !take_nanos(text, nanos)) return false;
  take_clock_spaces(text);
  if (const bool afternoon = take_clock_word(text, "pm"); afternoon || take_clock_word(text, "am")) {
    if (hours < 1 || hours > 12) return false;
    hours = hours % 12 + (afternoon ? 12 : 0);
  } else if (fields == 0 && !two_digits) {
    return false;
  }
  nanos = nanos_of_day(hours, minutes, seconds, nanos);
  return nanos <= nanos_per_day;  // 24:00 ends a day
}

}  // namespace

bool take_nanos(std::string_view& text, std::int64_t& nanos) {
  const std::size_t before = text.size();
  int digits = 0;
  if (!take_number(text, 1, 9, digits)) return false;
  nanos = digits * short_power(9 - static_cast<int>(before - text.size()));
  while (take_byte(text, '0')) continue;
  return true;
}

bool take_offset(std::string_view& text, Clock& clock) {
  clock.zoned = true;
  if (take_clock_word(text, "z")) return true;
  const bool named = take_clock_word(text, "utc") || take_clock_word(text, "gmt");
  const bool behind = take_byte(text, '-');
  if (!behind && !take_byte(text, '+')) return named;
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  if (!take_number(text, named ? 1 : 2, 2, hours) || take_sixtieths(text, minutes, seconds) < 0) return false;
  if (hours > 23 || seconds > 59) return false;
  clock.offset = (hours * 3600 + minutes * 60 + seconds) * (behind ? -1 : 1);
  return true;
}

std::optional<Clock> read_clock(std::string_view text) {
  Clock clock;
  if (text.empty()) return clock;
  if (!take_clock_word(text, "t")) {
    take_byte(text, ',');
    if (!take_clock_spaces(text)) return std::nullopt;
  }
  // R prints a midnight as "2024-03-05 UTC".
  if (text != "UTC" && !take_time_of_day(text, clock.nanos)) return std::nullopt;
  take_clock_spaces(text);
  if (!text.empty() && (!take_offset(text, clock) || !text.empty())) return std::nullopt;
  return clock;
}

std::string clock_format_of(std::string_view text) {
  const bool twelve_hours =
      lower_ascii(text).find("am") != text.npos || lower_ascii(text).find("pm") != text.npos;
  std::string codes = twelve_hours ? "IMSf" : "HMSf";
  std::string format;
  while (!text.empty()) {
    Clock clock;
    std::string_view after_offset = text;
    if (int value = 0; !codes.empty() && take_number(text, 1, codes.size() > 1 ? 2 : 9, value)) {
      format += {'%', codes.front()};
      codes.erase(0, 1);
    } else if (take_clock_word(text, "am") || take_clock_word(text, "pm")) {
      format += "%p";
    } else if (take_offset(after_offset, clock)) {
      return format + "%z";
    } else {
      format += text.front();
      text.remove_prefix(1);
    }
  }
  return format;
}

}  // namespace stratfold
