#include "split/calendar/span.hpp"

#include <algorithm>
#include <array>

#include "base/diag/diagnostic.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

struct UnitFacts {
  std::string_view name;
  std::int64_t seconds;  // 0 if that varies
  int months = 0;
};

// In the order of TimeUnit.
constexpr std::array<UnitFacts, 9> time_units{{{"", 1},
                                               {"s", 1},
                                               {"min", 60},
                                               {"h", 3600},
                                               {"day", seconds_per_day},
                                               {"week", 7 * seconds_per_day},
                                               {"month", 0, 1},
                                               {"quarter", 0, 3},
                                               {"year", 0, 12}}};

// Further than any two dates are apart, yet within the years of <chrono> when taken from any of them.
constexpr int longest_years = 15'000;

const UnitFacts& facts_of(TimeUnit unit) {
  return time_units[static_cast<std::size_t>(unit)];
}

std::optional<TimeUnit> unit_named(std::string_view name) {
  for (std::size_t i = 0; i < time_units.size(); ++i) {
    const auto unit = static_cast<TimeUnit>(i);
    if (name == time_units[i].name || (unit >= TimeUnit::day && name == concat(time_units[i].name, 's')))
      return unit;
  }
  return std::nullopt;
}

std::optional<Duration> duration_of(std::string_view amount, TimeUnit unit) {
  Decimal number;
  if (parse_decimal(amount, DecimalMark::point, number) != NumberFault::none || number.negative)
    return std::nullopt;
  const std::optional<Time> time = Time::of(number);
  if (!time || (unit != TimeUnit::number && !is_digits(amount))) return std::nullopt;
  return Duration{unit, *time};
}

}  // namespace

Time Duration::before(const Time& time) const {
  namespace chrono = std::chrono;
  const auto [name, seconds, months] = facts_of(unit);
  if (seconds == 1) return time - amount;
  const Int128 count = amount.nanos / nanos_per_second;
  constexpr std::int64_t longest_seconds = seconds_per_day * 366 * longest_years;
  if (count * seconds > longest_seconds || count * months > 12 * longest_years ||
      time < Time::of(chrono::year(-longest_years) / 1 / 1)) {
    return Time::min();
  }
  if (months == 0) return time - Time{amount.nanos * seconds};
  const chrono::year_month_day later(time.day());
  const chrono::year_month_day earlier = later - chrono::months(static_cast<int>(count * months));
  const chrono::sys_days day = earlier.ok()
                                   ? chrono::sys_days(earlier)
                                   : chrono::sys_days(earlier.year() / earlier.month() / chrono::last);
  return time - (Time::of(later) - Time::of(day));
}

Time Duration::end_after(const Time& time) const {
  namespace chrono = std::chrono;
  if (const std::int64_t step = std::min(facts_of(unit).seconds, seconds_per_day) * nanos_per_second;
      step > 0)
    return {time.floor(step).nanos + step};
  const chrono::year_month_day date(time.day());
  const int months = facts_of(unit).months;
  const int past = static_cast<int>(unsigned{date.month()} - 1) % months;
  return Time::of(date.year() / date.month() / 1 + chrono::months(months - past));
}

Span parse_span(std::string_view flag, std::string_view text) {
  const std::string typed(trim(text));
  const auto refusal = [&](Cure cure) {
    return UsageError(concat(flag, ' ', quote(text), " is not a span"), {std::move(cure)});
  };
  if (typed.find_first_of("%/") != typed.npos) {
    const std::optional<Fraction> share = parse_share(typed);
    if (!share || *share < Fraction{0} || *share > Fraction{1})
      throw refusal("give a share from 0% to 100%, such as 20% or 1/5");
    return {Size{*share}, typed};
  }
  const auto letters = std::find_if_not(typed.rbegin(), typed.rend(), is_letter).base();
  const std::string_view amount = trim({typed.begin(), letters});
  const std::string_view name(letters, typed.end());
  if (name == "rows" || name == "row") {
    if (const auto rows = parse_whole(amount)) return {Size{{*rows}, false}, typed};
    throw refusal("give a whole number of rows, such as 500rows");
  }
  const std::optional<TimeUnit> unit = unit_named(name);
  if (!unit || amount.empty())
    throw refusal(
        "write a whole number and one of rows, s, min, h, days, weeks, months, quarters and years, or 20%");
  if (const auto duration = duration_of(amount, *unit)) return {*duration, typed};
  throw refusal(unit == TimeUnit::number
                    ? "give a number that is not negative, or one with a unit, such as 7days"
                    : "give a whole number that is not negative, of a smaller unit if need be");
}

}  // namespace stratfold
