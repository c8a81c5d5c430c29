#include "split/calendar/time.hpp"

#include <algorithm>

#include "base/text/message.hpp"

namespace stratfold {
namespace {

constexpr int rest_places = max_time_places - 9;
constexpr Int128 rests_per_nano = Int128{short_power(18)} * short_power(rest_places - 18);

std::string zero_padded(std::int64_t value, std::size_t width) {
  const std::string digits = std::to_string(value < 0 ? -value : value);
  return concat(value < 0 ? "-" : "", std::string(width - std::min(width, digits.size()), '0'), digits);
}

std::string without_final_zero_digits(std::string decimal) {
  decimal.resize(decimal.find_last_not_of('0') + 1);
  if (decimal.ends_with('.')) decimal.pop_back();
  return decimal;
}

}  // namespace

std::optional<Time> Time::of(const Decimal& number) {
  const int whole_digits = static_cast<int>(number.digits.size()) + number.exponent;
  if (whole_digits > max_time_digits || number.exponent < -max_time_places) return std::nullopt;
  const auto digits_between = [&](int first, int end) {
    Int128 value = 0;
    for (int i = std::max(first, 0); i < end; ++i) {
      const auto place = static_cast<std::size_t>(i);
      value = value * 10 + (place < number.digits.size() ? number.digits[place] - '0' : 0);
    }
    return value;
  };
  const Time size{
      digits_between(0, whole_digits + 9),
      number.exponent < -9 ? digits_between(whole_digits + 9, whole_digits + max_time_places) : 0};
  return number.negative ? Time() - size : size;
}

Time Time::floor(std::int64_t unit) const {
  const Int128 over = nanos % unit;
  return {nanos - (over < 0 ? over + unit : over)};
}

std::chrono::sys_days Time::day() const {
  return std::chrono::sys_days(
      std::chrono::days(static_cast<std::int32_t>(floor(nanos_per_day).nanos / nanos_per_day)));
}

Time operator-(const Time& a, const Time& b) {
  const bool borrow = a.rest < b.rest;
  const Time difference{a.nanos - b.nanos - borrow, a.rest - b.rest + (borrow ? rests_per_nano : 0)};
  return std::max(difference, Time::min());
}

std::string TimeStyle::text(const Time& time) const {
  if (numbers) {
    const Integer units =
        Integer::from_128(time.nanos) * Integer::power_of_ten(rest_places) + Integer::from_128(time.rest);
    return without_final_zero_digits(units_text(units, max_time_places));
  }
  const std::chrono::year_month_day date(time.day());
  std::string day = concat(zero_padded(int{date.year()}, 4), '-', zero_padded(unsigned{date.month()}, 2), '-',
                           zero_padded(unsigned{date.day()}, 2));
  const auto nanos = static_cast<std::int64_t>(time.nanos - time.floor(nanos_per_day).nanos);
  if (!clock && nanos == 0) return day;
  const std::chrono::hh_mm_ss of_day{std::chrono::nanoseconds(nanos)};
  return concat(day, 'T', zero_padded(of_day.hours().count(), 2), ':',
                zero_padded(of_day.minutes().count(), 2), ':', zero_padded(of_day.seconds().count(), 2),
                without_final_zero_digits('.' + zero_padded(of_day.subseconds().count(), 9)),
                zoned ? "Z" : "");
}

}  // namespace stratfold
