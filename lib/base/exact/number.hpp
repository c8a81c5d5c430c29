// Decimal numbers as they are read from text, exactly.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/exact/fraction.hpp"
#include "base/exact/powers.hpp"
#include "base/exact/scaled.hpp"

namespace stratfold {

constexpr int max_number_digits = 1000;
constexpr int max_number_exponent = 1000;
constexpr int max_short_scale = 40;

// digits * 10^exponent. No zero leads or ends `digits`, and zero has none, so equal values are equal.
struct Decimal {
  bool negative = false;
  std::string digits;
  int exponent = 0;

  bool operator==(const Decimal&) const = default;
};

// The form that rows carry. One that is not wide is units / 10^scale, with a scale from 0 to max_short_scale.
// Any that is not huge is scaled(). A huge one, which is also wide, points to a Decimal that someone else
// keeps. Zero is never wide, but otherwise a value's form depends on how it was spelled.
struct Number {
  std::int64_t units = 0;
  int scale = 0;  // 0 if wide
  bool wide = false;
  bool huge = false;
  std::int16_t wide_scale = 0;
  union {
    std::int64_t high_units = 0;  // of 2^64 each
    const Decimal* decimal;
  };

  Scaled scaled() const {
    if (!wide) return {units, scale};
    return {Int128{high_units} << 64 | static_cast<std::uint64_t>(units), wide_scale};
  }
};

// units / 10^scale, of any size; the scale is not negative.
struct BigNumber {
  Integer units;
  int scale = 0;

  Fraction fraction() const { return {units, Integer::power_of_ten(scale)}; }
  friend BigNumber operator+(const BigNumber& a, const BigNumber& b);
  friend BigNumber operator-(const BigNumber& a, const BigNumber& b) {
    return a + BigNumber{-b.units, b.scale};
  }
  friend BigNumber operator*(const BigNumber& a, const BigNumber& b) {
    return {a.units * b.units, a.scale + b.scale};
  }
  friend bool operator<(const BigNumber& a, const BigNumber& b) { return (a - b).units < 0; }
};

enum class DecimalMark : std::uint8_t {
  point,
  either,  // a point or a comma
  comma,   // and points or spaces may group the whole digits in threes
};

enum class NumberFault : std::uint8_t { none, syntax, too_many_digits, exponent_too_large };

struct NumberLimits {
  int digits = max_number_digits;
  int exponent = max_number_exponent;
};

// Reads a sign, digits with a decimal mark, and an exponent; nothing else, not even blanks.
NumberFault parse_decimal(std::string_view text, DecimalMark mark, Decimal& result, NumberLimits limits = {});

// Digits alone, and no more than a number may have.
std::optional<Integer> parse_whole(std::string_view digits);

// The shortest form of the value; a huge result points to `value`.
Number to_number(const Decimal& value);
// The scale must fit in 16 bits.
inline Number to_number(const Scaled& value) {
  const auto units = static_cast<std::int64_t>(value.units);
  if (units == value.units) {
    if (value.scale >= 0 && value.scale <= max_short_scale) return {units, value.scale};
    std::int64_t whole = 0;
    if (units == 0 || (value.scale < 0 && value.scale >= -max_short_power &&
                       !__builtin_mul_overflow(units, short_power(-value.scale), &whole))) {
      return {whole};
    }
  }
  return {units,
          0,
          true,
          false,
          static_cast<std::int16_t>(value.scale),
          {static_cast<std::int64_t>(value.units >> 64)}};
}
Decimal to_decimal(const Number& value);
Decimal to_decimal(const BigNumber& value);
BigNumber to_big(const Number& value);
BigNumber to_big(const Scaled& value);
// By value. Needs no big integer unless one is huge.
std::strong_ordering compare_numbers(const Number& a, const Number& b);
// Whether the value is one of 0, 1, 2 and so on.
bool is_count(const Number& value);
// One spelling for each value: "0", "25", "-125e-2", "1e3".
std::string canonical_text(const Decimal& value);

}  // namespace stratfold
