#include "base/exact/ordinal.hpp"

#include <array>
#include <charconv>
#include <cstdlib>

namespace stratfold {
namespace {

constexpr int lead_digits = 19;
constexpr int magnitude_offset = 4096;  // above any exponent plus digits that a number may have

void complement(std::string& digits) {
  for (char& digit : digits) digit = static_cast<char>('0' + '9' - digit);
}

int count_digits(Int128 value) {
  const int estimate =
      significant_bits(static_cast<Uint128>(value)) * 1233 >> 12;  // 1233 / 4096 is about log10(2)
  return estimate + (value >= long_power(estimate));
}

// A longer negative value is smaller, so one with a tail must come before the same lead without.
void make_negative(Ordinal& value) {
  value.magnitude = -value.magnitude;
  value.lead = ~value.lead - !value.tail.empty();
  if (value.tail.empty()) return;
  complement(value.tail);
  value.tail += ':';
}

Ordinal ordinal_of_huge(const Decimal& value) {
  Ordinal result{.magnitude = magnitude_offset + static_cast<int>(value.digits.size()) + value.exponent,
                 .tail = value.digits.substr(lead_digits)};
  std::from_chars(value.digits.data(), value.digits.data() + lead_digits, result.lead);
  if (value.negative) make_negative(result);
  return result;
}

}  // namespace

Ordinal Ordinal::of(const Number& value) {
  if (value.huge) return ordinal_of_huge(*value.decimal);
  const Scaled scaled = value.scaled();
  return of(scaled.units, scaled.scale);
}

Ordinal Ordinal::of(Int128 units, int scale) {
  Ordinal result;
  if (units == 0) return result;
  const Int128 size = abs(Scaled{units}).units;
  const int digits = count_digits(size);
  result.magnitude = magnitude_offset + digits - scale;
  if (digits <= lead_digits) {
    result.lead =
        static_cast<std::uint64_t>(size) * static_cast<std::uint64_t>(short_power(lead_digits - digits));
  } else {
    const Int128 unit = long_power(digits - lead_digits);
    result.lead = static_cast<std::uint64_t>(size / unit);
    if (const Int128 rest = size - result.lead * unit; rest != 0) {
      std::array<char, lead_digits> text{};  // a 1, which keeps the leading zeros, and then the tail
      char* end = std::to_chars(text.begin(), text.end(), static_cast<std::uint64_t>(unit + rest)).ptr;
      while (end[-1] == '0') --end;
      result.tail.assign(text.data() + 1, end);
    }
  }
  if (units < 0) make_negative(result);
  return result;
}

Decimal Ordinal::decimal() const {
  if (magnitude == 0) return {};
  const bool negative = magnitude < 0;
  std::array<char, lead_digits + 1> text{};
  char* end = std::to_chars(text.begin(), text.end(), negative ? ~(lead + !tail.empty()) : lead).ptr;
  while (tail.empty() && end[-1] == '0') --end;
  Decimal result{negative, {text.data(), end}};
  if (!tail.empty()) {
    std::string rest = tail.substr(0, tail.size() - negative);
    if (negative) complement(rest);
    result.digits += rest;
  }
  result.exponent = std::abs(magnitude) - magnitude_offset - static_cast<int>(result.digits.size());
  return result;
}

}  // namespace stratfold
