#include "parquet/times.hpp"

#include <arrow/util/value_parsing.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/diag/diagnostic.hpp"

namespace stratfold {
namespace {

constexpr std::int64_t day_seconds = 86'400;

struct Frequency {
  std::string_view name;
  std::string_view former_name;  // before pandas 2.2
  Periods::Unit unit;
  std::int64_t length;
};

constexpr std::array<Frequency, 12> frequencies{{
    {"Y", "A", Periods::Unit::month, 12},
    {"Q", "Q", Periods::Unit::month, 3},
    {"M", "M", Periods::Unit::month, 1},
    {"W", "W", Periods::Unit::second, 7 * day_seconds},
    {"B", "B", Periods::Unit::business_day, 1},
    {"D", "D", Periods::Unit::second, day_seconds},
    {"h", "H", Periods::Unit::second, 3600},
    {"min", "T", Periods::Unit::second, 60},
    {"s", "S", Periods::Unit::fraction, 1},
    {"ms", "L", Periods::Unit::fraction, 1'000},
    {"us", "U", Periods::Unit::fraction, 1'000'000},
    {"ns", "N", Periods::Unit::fraction, 1'000'000'000},
}};

// What follows the hyphen of a frequency: the last month of its years, or the last day of its weeks.
constexpr std::array<std::string_view, 12> last_months{"JAN", "FEB", "MAR", "APR", "MAY", "JUN",
                                                       "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"};
constexpr std::array<std::string_view, 7> last_days{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"};

// The calendar repeats every 400 years, and std::chrono's years have only 16 bits.
std::int64_t first_day_of(std::int64_t months_since_1970) {
  using namespace std::chrono;
  const auto [cycles, rest] = divide_down(months_since_1970, 4800);
  const sys_days day(year(1970) / January / 1 + months(rest));
  return cycles * 146'097 + day.time_since_epoch().count();
}

}  // namespace

ZoneClock::ZoneClock(const std::string& zone) {
  const std::string midnight = "1970-01-01T00:00" + (zone == "UTC" ? "Z" : zone);
  if (std::int64_t in_utc = 0; arrow::internal::ParseTimestampISO8601(midnight.data(), midnight.size(),
                                                                      arrow::TimeUnit::SECOND, &in_utc)) {
    span_.offset = std::chrono::seconds(-in_utc);
    return;
  }
  try {
    zone_ = arrow_vendored::date::locate_zone(zone);
  } catch (const std::runtime_error&) {
    throw Error(concat("a column in use is in the zone ", quote(zone), ", which this system does not know"),
                {"install tzdata, or convert the column to UTC"});
  }
}

void ZoneClock::append(std::string& text, Instant time) {
  // An offset must not carry a time out of the years that have four digits, which alone can be read again.
  constexpr std::int64_t second_day_of_year_1 = -62'135'510'400;
  constexpr std::int64_t last_day_of_year_9999 = 253'402'214'400;
  std::int64_t offset = 0;
  if (time.seconds >= second_day_of_year_1 && time.seconds < last_day_of_year_9999) {
    const std::chrono::sys_seconds instant{std::chrono::seconds(time.seconds)};
    if (zone_ && (instant < span_.begin || instant >= span_.end)) span_ = zone_->get_info(instant);
    offset = span_.offset.count();
  }
  append_timestamp(text, {time.seconds + offset, time.nanoseconds});
  text += offset == 0 ? 'Z' : offset < 0 ? '-' : '+';
  if (offset == 0) return;
  append_time_of_day(text, {std::abs(offset), 0});
  if (offset % 60 == 0) text.resize(text.size() - 3);
}

Periods::Periods(std::string_view frequency) {
  // A multiple, as in 5min, lengthens the periods but does not change their numbers.
  std::string_view name =
      frequency.substr(std::min(frequency.find_first_not_of("0123456789"), frequency.size()));
  const std::string_view anchor = name.substr(name.find('-') + 1);
  name = name.substr(0, name.find('-'));
  const auto* const known = std::ranges::find_if(
      frequencies, [&](const Frequency& each) { return name == each.name || name == each.former_name; });
  if (known == frequencies.end()) {
    throw Error(concat("a column in use has periods of the unknown frequency ", quote(frequency)),
                {"convert it with to_timestamp, and write the file again"});
  }
  unit_ = known->unit;
  length_ = known->length;
  if (const auto* const month = std::ranges::find(last_months, anchor); month != last_months.end())
    first_ = month - last_months.begin() - 11;
  // Week 0 of those that end on a Sunday starts on 22 December 1969.
  if (const auto* const day = std::ranges::find(last_days, anchor); day != last_days.end())
    first_ = (day - last_days.begin() - 10) * day_seconds;
}

Instant Periods::start_of(std::int64_t ordinal) const {
  if (unit_ == Unit::fraction) return Instant::of(ordinal, length_);
  if (constexpr std::int64_t most = std::int64_t{1} << 36; ordinal < -most || ordinal > most)
    throw Error(concat("a column in use has the period ", ordinal, ", which is in no calendar"),
                {"correct it"});
  const std::int64_t units = first_ + ordinal * length_;
  if (unit_ == Unit::second) return {units, 0};
  if (unit_ == Unit::month) return {first_day_of(units) * day_seconds, 0};
  // Business day 0 is a Thursday.
  const auto [weeks, weekday] = divide_down(units + 3, 5);
  return {(7 * weeks + weekday - 3) * day_seconds, 0};
}

}  // namespace stratfold
