#include "base/text/iso_time.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

// Takes pieces off the front of a text, and remembers whether one was not there.
class TimeCursor {
 public:
  explicit TimeCursor(std::string_view text) : rest_(text) {}

  bool is_at_end() const { return rest_.empty(); }
  bool is_complete() const { return good_ && rest_.empty(); }

  // A letter may be in either case.
  bool take(char lower) {
    const bool found = !rest_.empty() && to_lower(rest_.front()) == lower;
    rest_.remove_prefix(found);
    return found;
  }
  void expect(char lower) { good_ &= take(lower); }

  std::string_view digits(std::size_t most) {
    const auto count = std::ranges::find_if_not(rest_.substr(0, most), is_digit) - rest_.begin();
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
    rest_.remove_prefix(taken.size());
    good_ &= !taken.empty();
    return taken;
  }
  int number(std::size_t width, int largest) {
    const std::string_view taken = digits(width);
    int value = 0;
    for (const char digit : taken) value = value * 10 + (digit - '0');
    good_ &= taken.size() == width && value <= largest;
    return value;
  }

 private:
  std::string_view rest_;
  bool good_ = true;
};

void append_padded(std::string& text, char before, std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  if (before) text += before;
  text.append(width - std::min(width, digits.size()), '0') += digits;
}

}  // namespace

std::optional<IsoTime> parse_iso_time(std::string_view text) {
  using namespace std::chrono;
  if (text.size() < 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  TimeCursor cursor(text);
  const year y(cursor.number(4, 9999));
  cursor.expect('-');
  const month m(static_cast<unsigned>(cursor.number(2, 12)));
  cursor.expect('-');
  const year_month_day date(y, m, day(static_cast<unsigned>(cursor.number(2, 31))));
  if (!date.ok()) return std::nullopt;

  IsoTime time{sys_days(date)};
  if (cursor.take('t') || cursor.take(' ')) {
    time.clock += hours(cursor.number(2, 23));
    cursor.expect(':');
    time.clock += minutes(cursor.number(2, 59));
    if (cursor.take(':')) {
      time.clock += seconds(cursor.number(2, 59));
      if (cursor.take('.')) time.fraction = cursor.digits(text.size());
      time.fraction = time.fraction.substr(0, time.fraction.find_last_not_of('0') + 1);
    }
    if (cursor.take('z')) {
      time.offset = minutes(0);
    } else if (const bool west = cursor.take('-'); west || cursor.take('+')) {
      minutes offset = hours(cursor.number(2, 23));
      if (cursor.take(':') || !cursor.is_at_end()) offset += minutes(cursor.number(2, 59));
      time.offset = west ? -offset : offset;
    }
  }
  return cursor.is_complete() ? std::optional(time) : std::nullopt;
}

std::string canonical_text(const IsoTime& time) {
  using namespace std::chrono;
  const sys_seconds instant = time.clock - time.offset.value_or(minutes(0));
  const sys_days midnight = floor<days>(instant);
  const year_month_day date(midnight);
  std::string text;
  append_padded(text, 0, static_cast<int>(date.year()), 4);
  append_padded(text, '-', static_cast<unsigned>(date.month()), 2);
  append_padded(text, '-', static_cast<unsigned>(date.day()), 2);
  if (instant == midnight && time.fraction.empty() && !time.offset) return text;

  const hh_mm_ss clock(instant - midnight);
  append_padded(text, ' ', clock.hours().count(), 2);
  append_padded(text, ':', clock.minutes().count(), 2);
  append_padded(text, ':', clock.seconds().count(), 2);
  if (!time.fraction.empty()) (text += '.') += time.fraction;
  if (time.offset) text += 'Z';
  return text;
}

std::optional<std::string> part_of_time(std::string_view text, TimePart part) {
  using namespace std::chrono;
  const std::optional<IsoTime> time = text.size() == 13 ? parse_iso_time(std::string(text) + ":00")
                                      : text.size() == 7 && part <= TimePart::month
                                          ? parse_iso_time(std::string(text) + "-01")
                                          : parse_iso_time(text);
  if (!time) return std::nullopt;
  const sys_days midnight = floor<days>(time->clock);
  switch (part) {
    case TimePart::year:
      return std::string(text.substr(0, 4));
    case TimePart::quarter:
      return std::string(text.substr(0, 5)) + 'Q' +
             std::to_string((static_cast<unsigned>(year_month_day(midnight).month()) + 2) / 3);
    case TimePart::month:
      return std::string(text.substr(0, 7));
    case TimePart::day:
      return std::string(text.substr(0, 10));
    case TimePart::hour:
      return (std::string(text.substr(0, 10)) += 'T') += text.size() > 10 ? text.substr(11, 2) : "00";
    case TimePart::week:
      break;
  }
  // A week belongs to the year of its Thursday.
  const sys_days thursday = midnight - (weekday(midnight) - Monday) + days(3);
  const year of_week = year_month_day(thursday).year();
  std::string week;
  append_padded(week, 0, static_cast<int>(of_week), 4);
  append_padded(week += '-', 'W', (thursday - sys_days(of_week / January / 1)).count() / 7 + 1, 2);
  return week;
}

}  // namespace stratfold
