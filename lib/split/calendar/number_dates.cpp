#include "split/calendar/number_dates.hpp"

#include <algorithm>
#include <limits>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

// The days or months from 1970 to the date that some digits spell in a form, if they spell one.
std::optional<std::int64_t> steps_since_1970(std::int64_t digits, const NumberDateForm& form) {
  std::array<int, 3> fields{};
  std::array<int, 3> units{1, 1, 1};
  for (std::size_t at = form.digits.size(); at-- > 0;) {
    if (form.digits[at] == '.') continue;
    const std::size_t field = form.digits[at] == 'y' ? 0 : form.digits[at] == 'm' ? 1 : 2;
    fields[field] += static_cast<int>(digits % 10) * units[field];
    units[field] *= 10;
    digits /= 10;
  }
  auto [year, month, day] = fields;
  if (!form.has_century) year += year < 69 ? 2000 : 1900;
  const std::chrono::year_month_day date = std::chrono::year(year) / month / (form.is_monthly() ? 1 : day);
  if (year < 1800 || year >= 2200 || !date.ok()) return std::nullopt;
  return form.is_monthly() ? (year - 1970) * 12 + month - 1
                           : std::chrono::sys_days(date).time_since_epoch().count();
}

// The billionths in one unit of a form's last digit.
std::int64_t last_unit_of(const NumberDateForm& form) {
  return form.digits.find('.') == form.digits.npos ? nanos_per_second : nanos_per_second / 10'000;
}

}  // namespace

std::uint8_t looks_of_number(std::string_view text) {
  if (text.size() < 5 || text.size() > 8) return 0;
  const bool has_point = text[text.size() - 5] == '.';
  std::int64_t digits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (has_point && at + 5 == text.size()) continue;
    if (!is_digit(text[at])) return 0;
    digits = digits * 10 + (text[at] - '0');
  }
  std::uint8_t looks = 0;
  for (const NumberDateForm& form : number_date_forms) {
    const std::size_t lost = form.digits.size() - text.size();
    if (lost > 1 || has_point != (form.digits[2] == '.') || !steps_since_1970(digits, form)) continue;
    looks |= lost == 1 && !has_point ? form.look | looks_cut_in_front : form.look;
  }
  return looks;
}

NumberDates::NumberDates(std::vector<std::int64_t> numbers, std::uint8_t looks, bool lost_zero)
    : numbers_(std::move(numbers)), lost_zero_(lost_zero) {
  std::ranges::sort(numbers_);
  // Five digits alone are more likely a count, such as a spreadsheet's days. Months from 2001 to 2012 fit the
  // forms without a century too.
  const bool is_count = numbers_.back() < 100'000 * nanos_per_second;
  for (const NumberDateForm& form : number_date_forms) {
    if (form.is_among(looks) && (form.has_century || (!is_count && !number_date_forms[0].is_among(looks))))
      forms_.push_back(form);
  }
}

bool NumberDates::would_cut_otherwise(const std::optional<std::vector<Time>>& bounds, bool subtracts) const {
  // Whether a bound parts each number from the one before.
  std::vector<bool> is_cut(numbers_.size() + 1, !bounds);
  for (const Time& bound : bounds.value_or(std::vector<Time>())) {
    const auto later =
        std::ranges::lower_bound(numbers_, bound, {}, [](std::int64_t nanos) { return Time{nanos}; });
    is_cut[static_cast<std::size_t>(later - numbers_.begin())] = true;
  }
  return std::ranges::any_of(forms_, [&](const NumberDateForm& form) {
    const auto date_of = [&](std::int64_t number) {
      return steps_since_1970(number / last_unit_of(form), form).value();
    };
    std::int64_t latest = std::numeric_limits<std::int64_t>::min();
    std::int64_t latest_before_cut = latest;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const std::int64_t date = date_of(numbers_[i]);
      if (is_cut[i]) latest_before_cut = latest;
      if (date < latest_before_cut) return true;
      if (subtracts && (date - date_of(numbers_[0])) * nanos_per_second != numbers_[i] - numbers_[0])
        return true;
      latest = std::max(latest, date);
    }
    return false;
  });
}

Cures NumberDates::cures() const {
  Cures cures;
  for (const NumberDateForm& form : forms_) {
    cures.push_back(
        pass("--time-format",
             concat(" '", form.format, '\'', form.when,
                    lost_zero_ ? concat(", once all have ", form.digits.size(), " digits") : "")));
  }
  return cures;
}

}  // namespace stratfold
