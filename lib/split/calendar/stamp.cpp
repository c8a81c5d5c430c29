#include "split/calendar/stamp.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <ctime>
#include <utility>

#include "split/calendar/format_advice.hpp"

namespace stratfold {
namespace {

struct DateForm {
  Reading reading;
  char separator;  // the first byte of such a date that is no digit; 'a' stands for a letter
  const char* format;
};

// Where one text can fit two of these, it has its day first in the earlier. The last is read by read_iso.
constexpr std::array<DateForm, 11> date_forms{{
    {Reading::year_slashes, '/', "%Y/%m/%d"},
    {Reading::day_slashes, '/', "%d/%m/%Y"},
    {Reading::month_slashes, '/', "%m/%d/%Y"},
    {Reading::day_points, '.', "%d.%m.%Y"},
    {Reading::day_dashes, '-', "%d-%m-%Y"},
    {Reading::month_dashes, '-', "%m-%d-%Y"},
    {Reading::day_name_dashes, '-', "%d-%b-%Y"},
    {Reading::day_name, ' ', "%d %b %Y"},
    {Reading::name_day, 'a', "%b %d, %Y"},
    {Reading::name_day, 'a', "%b %d %Y"},
    {Reading::eight_digits, '\0', "%Y%m%d"},
}};

// Notes a date whose text is well formed, but which the calendar lacks.
struct Impossible {
  bool seen = false;
};

std::optional<std::chrono::sys_days> day_of(int year, int month, int day) {
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional(std::chrono::sys_days(date)) : std::nullopt;
}

// "2024-03-05", alone or with "T14:30:00", checked and converted eight bytes at a time. Whatever it passes
// over is left to read_iso.
[[gnu::flatten]] bool read_usual_iso(std::string_view text, Stamp& stamp) {
  const auto pairs = [&](std::size_t at, const char(&pattern)[9], std::uint64_t& values) {
    std::uint64_t zeros = 0;
    std::memcpy(&values, text.data() + at, 8);
    std::memcpy(&zeros, pattern, 8);
    values ^= zeros;
    // A byte now fits if it is 9 at most, or 0 where the pattern has a separator. Any other reaches 0x80
    // below.
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t is_separator = ((zeros | zeros >> 1 | zeros >> 2 | zeros >> 3) & ones);
    const bool fits = ((values | (values + 0x76 * ones + 9 * is_separator)) & 0x80 * ones) == 0;
    values = values * 10 + (values >> 8);
    return fits;
  };
  const auto byte = [](std::uint64_t values, int index) {
    return static_cast<int>(values >> 8 * index & 0xff);
  };
  std::uint64_t head = 0;
  std::uint64_t date = 0;
  if (text.size() < 10 || !pairs(0, "0000-00-", head) || !pairs(2, "00-00-00", date)) return false;
  const std::chrono::year_month_day day =
      std::chrono::year(byte(head, 0) * 100 + byte(date, 0)) / byte(date, 3) / byte(date, 6);
  if (!day.ok()) return false;
  Clock clock;
  if (text.size() > 10) {
    std::uint64_t time = 0;
    if (text.size() < 19 || (text[10] != 'T' && text[10] != ' ') || !pairs(11, "00:00:00", time))
      return false;
    if (byte(time, 0) > 23 || byte(time, 3) > 59 || byte(time, 6) > 59) return false;
    text.remove_prefix(19);
    if (take_byte(text, '.') && !take_nanos(text, clock.nanos)) return false;
    if (!text.empty() && (!take_offset(text, clock) || !text.empty())) return false;
    clock.nanos += (byte(time, 0) * 3600 + byte(time, 3) * 60 + byte(time, 6)) * nanos_per_second;
  }
  stamp = {Reading::iso, day, clock};
  return true;
}

// With dashes, or as eight digits.
Stamp read_iso(std::string_view text, Impossible& impossible) {
  int year = 0;
  int month = 0;
  int day = 1;
  if (!take_number(text, 4, 4, year)) return {};
  const bool dashes = take_byte(text, '-');
  const bool month_alone = dashes && text.size() == 2;
  if (!take_number(text, dashes && !month_alone ? 1 : 2, 2, month)) return {};
  if (!month_alone && (take_byte(text, '-') != dashes || !take_number(text, dashes ? 1 : 2, 2, day)))
    return {};
  const auto clock = read_clock(text);
  const auto date = day_of(year, month, day);
  impossible.seen = clock && !date;
  return clock && date ? Stamp(dashes ? Reading::iso : Reading::eight_digits, *date, *clock) : Stamp();
}

// "2020Q3", "2020-Q3" or "2020 Q3".
Stamp read_quarter(std::string_view text) {
  int year = 0;
  int quarter = 0;
  if (!take_number(text, 4, 4, year)) return {};
  if (!take_byte(text, '-')) take_byte(text, ' ');
  if (!take_byte(text, 'Q') && !take_byte(text, 'q')) return {};
  if (!take_number(text, 1, 1, quarter) || !text.empty()) return {};
  const auto first_day = day_of(year, 3 * quarter - 2, 1);
  return first_day ? Stamp(Reading::quarter, *first_day, {}) : Stamp();
}

std::optional<Time> read_plain_number(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_count(text)) return Time{Int128{*whole} * nanos_per_second};
  constexpr std::string_view minus_sign = "\u2212";
  if (text.starts_with(minus_sign))
    return read_plain_number(concat('-', text.substr(minus_sign.size())), mark);
  Decimal number;
  return parse_decimal(text, mark, number) == NumberFault::none ? Time::of(number) : std::nullopt;
}

Stamp read_listed_form(std::string_view text, Impossible& impossible) {
  std::array<char, 64> ended;
  const auto first = std::find_if_not(text.begin(), text.end(), is_digit);
  if (text.size() >= ended.size() || first == text.end() || *first == '\0') return {};
  *std::copy(text.begin(), text.end(), ended.begin()) = '\0';
  const char separator = first == text.begin() && is_letter(*first) ? 'a' : *first;
  Stamp stamp;
  for (const DateForm& form : date_forms) {
    std::tm fields{};
    const char* const end =
        form.separator == separator ? strptime(ended.data(), form.format, &fields) : nullptr;
    // %Y would take the 24 of 5/3/24 for a year of the first century.
    if (!end || fields.tm_year + 1900 < 1000) continue;
    const auto clock = read_clock(text.substr(static_cast<std::size_t>(end - ended.data())));
    const auto date = day_of(fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday);
    impossible.seen |= clock && !date;
    if (!clock || !date) continue;
    if (stamp.shape.reading != Reading::none) {
      stamp.shape.other = form.reading;
      stamp.other_nanos = clock->on(*date).nanos;
      break;
    }
    stamp = {form.reading, *date, *clock};
    if (form.reading != Reading::day_slashes && form.reading != Reading::day_dashes) break;
  }
  return stamp;
}

Stamp read_any_form(std::string_view text, DecimalMark mark, Impossible& impossible) {
  // Seconds since 1970, as logs have them, are too long to be a date.
  if (const std::optional<std::uint64_t> whole = text.size() > 8 ? parse_count(text) : std::nullopt) {
    Stamp seconds;
    seconds.shape.reading = Reading::number;
    seconds.time = {Int128{*whole} * nanos_per_second};
    return seconds;
  }
  Stamp stamp = read_iso(text, impossible);
  if (stamp.shape.reading == Reading::iso) return stamp;
  if (const Stamp quarter = read_quarter(text); quarter.shape.reading != Reading::none) return quarter;
  const std::optional<Time> number = read_plain_number(text, mark);
  if (!number) return stamp.shape.reading == Reading::none ? read_listed_form(text, impossible) : stamp;
  if (stamp.shape.reading == Reading::eight_digits) {
    stamp.shape.other = Reading::number;
    stamp.other_nanos = number->nanos;
  } else {
    stamp.shape.reading = Reading::number;
    stamp.time = *number;
  }
  stamp.shape.looks = looks_of_number(text);
  if (const std::size_t at = text.find_first_of(".,"); mark == DecimalMark::either && at != text.npos)
    stamp.shape.decimal_mark = text[at];
  return stamp;
}

}  // namespace

std::string_view format_of(Reading reading) {
  const auto* const form = std::ranges::find(date_forms, reading, &DateForm::reading);
  return form == date_forms.end() ? "" : form->format;
}

Stamp::Stamp(Reading reading, std::chrono::sys_days day, const Clock& clock)
    : time(clock.on(day)),
      shape{.reading = reading,
            .zoned = clock.zoned,
            .off_midnight = clock.utc_nanos() % nanos_per_day != 0,
            .moved_day = clock.offset != 0 && (clock.utc_nanos() < 0 || clock.utc_nanos() >= nanos_per_day)},
      offset(clock.offset) {
  if (!shape.moved_day) return;
  using Date = std::chrono::year_month_day;
  shape.moved_month = Date(day).month() != Date(time.day()).month();
}

void Stamp::drop_offset() {
  if (!shape.zoned) return;
  const Int128 ahead = Int128{std::exchange(offset, 0)} * nanos_per_second;
  time.nanos += ahead;
  other_nanos += ahead;
  shape = {.reading = shape.reading, .other = shape.other, .off_midnight = time.nanos % nanos_per_day != 0};
}

Stamp read_stamp(std::string_view text, DecimalMark mark) {
  Stamp stamp;
  if (Impossible unused; !read_usual_iso(text, stamp)) stamp = read_any_form(text, mark, unused);
  return stamp;
}

Diagnostic describe_time_fault(std::string_view text, DecimalMark mark) {
  Impossible impossible;
  read_any_form(text, mark, impossible);
  if (impossible.seen) return {concat("the calendar has no ", quote(text)), {"correct the date"}};
  if (Decimal number; parse_decimal(text, mark, number) == NumberFault::none) {
    return {concat(quote(text), " is too long for a time, which may have ", max_time_digits,
                   " digits before its point and ", max_time_places, " after it"),
            {"round it, or use another unit"}};
  }
  if (const auto zone = zone_name_in(text)) return describe_zone_name(text, *zone);
  Cures cures = formats_that_read(text);
  // With two cures, --skip-bad is not offered: the rest of a column with 03.25.2024 would be read day first.
  if (cures.size() == 1) cures.emplace_back("write the times like 2024-03-05 or 2024-03-05T14:30");
  if (!cures.empty()) return {concat(quote(text), " is in no form that is read without a flag"), cures};
  if (std::ranges::none_of(text, is_digit))
    return {concat(quote(text), " is not a time"), {pass("--na", " if it stands for a missing one")}};
  return {concat(quote(text), " is not a time"),
          {pass("--time-format", " if it is one, written in a form of its own")}};
}

}  // namespace stratfold
