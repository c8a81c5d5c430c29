#include "base/exact/number.hpp"

#include <algorithm>

namespace stratfold {
namespace {

bool take(std::string_view& text, char first) {
  if (!text.starts_with(first)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && text[length] >= '0' && text[length] <= '9') ++length;
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits;
}

// True for a minus.
bool take_sign(std::string_view& text) {
  return !take(text, '+') && take(text, '-');
}

// Appends the groups of three that follow the leading digits, all behind the same separator.
bool take_groups(std::string_view& text, std::string& digits) {
  for (const std::string_view separator : {".", " ", "\u00a0", "\u202f", "\u2009"}) {
    if (!text.starts_with(separator)) continue;
    if (digits.empty() || digits.size() > 3 || digits.front() == '0') return false;
    while (text.starts_with(separator)) {
      text.remove_prefix(separator.size());
      const std::string_view group = take_digits(text);
      if (group.size() != 3) return false;
      digits += group;
    }
    break;
  }
  return true;
}

void drop_outer_zeros(Decimal& value) {
  value.digits.erase(0, value.digits.find_first_not_of('0'));
  const std::size_t kept = value.digits.find_last_not_of('0') + 1;
  value.exponent += static_cast<int>(value.digits.size() - kept);
  value.digits.resize(kept);
  if (kept == 0) {
    value.negative = false;
    value.exponent = 0;
  }
}

}  // namespace

BigNumber operator+(const BigNumber& a, const BigNumber& b) {
  if (a.scale < b.scale) return b + a;
  if (b.units == 0) return a;
  return {a.units + b.units * Integer::power_of_ten(a.scale - b.scale), a.scale};
}

NumberFault parse_decimal(std::string_view text, DecimalMark mark, Decimal& result, NumberLimits limits) {
  result.negative = take_sign(text);
  result.digits = take_digits(text);
  if (mark == DecimalMark::comma && !take_groups(text, result.digits)) return NumberFault::syntax;
  std::string_view decimals;
  if ((mark != DecimalMark::comma && take(text, '.')) || (mark != DecimalMark::point && take(text, ','))) {
    decimals = take_digits(text);
    result.digits += decimals;
  }
  if (result.digits.empty()) return NumberFault::syntax;

  int exponent = 0;
  if (take(text, 'e') || take(text, 'E')) {
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return NumberFault::syntax;
    for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), limits.exponent + 1);
    if (negative) exponent = -exponent;
  }
  if (!text.empty()) return NumberFault::syntax;
  if (std::cmp_greater(result.digits.size(), limits.digits)) return NumberFault::too_many_digits;
  if (std::abs(exponent) > limits.exponent) return NumberFault::exponent_too_large;
  result.exponent = exponent - static_cast<int>(decimals.size());
  drop_outer_zeros(result);
  return NumberFault::none;
}

std::optional<Integer> parse_whole(std::string_view digits) {
  return digits.size() <= max_number_digits ? Integer::parse(digits) : std::nullopt;
}

Number to_number(const Decimal& value) {
  if (value.digits.size() > max_scaled_digits) {
    Number huge{.wide = true, .huge = true};
    huge.decimal = &value;
    return huge;
  }
  Int128 units = 0;
  for (const char digit : value.digits) units = units * 10 + (digit - '0');
  return to_number(Scaled{value.negative ? -units : units, -value.exponent});
}

Decimal to_decimal(const Number& value) {
  if (value.huge) return *value.decimal;
  const Scaled scaled = value.scaled();
  Decimal result{scaled.units < 0, Integer::from_128(abs(scaled).units).to_string(), -scaled.scale};
  drop_outer_zeros(result);
  return result;
}

Decimal to_decimal(const BigNumber& value) {
  Decimal result{value.units < 0, abs(value.units).to_string(), -value.scale};
  drop_outer_zeros(result);
  return result;
}

BigNumber to_big(const Number& value) {
  if (!value.huge) return to_big(value.scaled());
  const auto& [negative, digits, exponent] = *value.decimal;
  const Integer units = Integer::parse(digits).value_or(0) * Integer::power_of_ten(std::max(exponent, 0));
  return {negative ? -units : units, std::max(-exponent, 0)};
}

BigNumber to_big(const Scaled& value) {
  if (value.scale >= 0) return {Integer::from_128(value.units), value.scale};
  return {Integer::from_128(value.units) * Integer::power_of_ten(-value.scale)};
}

std::strong_ordering compare_numbers(const Number& a, const Number& b) {
  return a.huge || b.huge ? (to_big(a) - to_big(b)).units <=> 0 : a.scaled() <=> b.scaled();
}

bool is_count(const Number& value) {
  if (value.huge) return !value.decimal->negative && value.decimal->exponent >= 0;
  const auto [units, scale] = value.scaled();
  if (units <= 0 || scale <= 0) return units >= 0;
  return scale <= max_scaled_digits && units % long_power(scale) == 0;
}

std::string canonical_text(const Decimal& value) {
  if (value.digits.empty()) return "0";
  std::string text = value.negative ? "-" + value.digits : value.digits;
  if (value.exponent != 0) text += "e" + std::to_string(value.exponent);
  return text;
}

}  // namespace stratfold
