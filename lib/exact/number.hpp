// Decimal numbers as they are read from text, exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "exact/fraction.hpp"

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

// The form that rows carry: units / 10^scale with a scale from 0 to max_short_scale, or else a pointer to
// a Decimal that someone else keeps.
struct Number {
  std::int64_t units = 0;
  int scale = 0;
  const Decimal* wide = nullptr;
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

// The short form where the value has one; otherwise the result points to `value`.
Number to_number(const Decimal& value);
Decimal to_decimal(const Number& value);
Decimal to_decimal(const BigNumber& value);
BigNumber to_big(const Number& value);
// One spelling for each value: "0", "25", "-125e-2", "1e3".
std::string canonical_text(const Decimal& value);

}  // namespace stratfold
