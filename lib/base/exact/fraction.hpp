// Exact rationals and their text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/exact/integer.hpp"

namespace stratfold {

// The denominator is positive. Fractions are reduced only for printing, since that is the costly step.
struct Fraction {
  Integer numerator;
  Integer denominator = 1;

  friend Fraction operator+(const Fraction& a, const Fraction& b);
  friend Fraction operator-(const Fraction& a, const Fraction& b);
  friend Fraction operator*(const Fraction& a, const Fraction& b);
  // The divisor must be positive.
  friend Fraction operator/(const Fraction& a, const Fraction& b);
  friend std::strong_ordering operator<=>(const Fraction& a, const Fraction& b);
  friend bool operator==(const Fraction& a, const Fraction& b) { return std::is_eq(a <=> b); }
};

enum class Rounding : std::uint8_t { down, nearest, up };

// Toward minus infinity, to the nearest with ties going up, or toward plus infinity.
Integer round(const Fraction& value, Rounding rounding);

// Adds many terms without letting one denominator grow term by term.
Fraction sum(std::vector<Fraction> terms);

// "2/5", or "3" for a whole number.
std::string fraction_text(const Fraction& value);
// `units` of 10^-places: (-5, 2) is "-0.05".
std::string units_text(const Integer& units, int places);
// Rounded to the nearest, a tie going to the larger value.
std::string decimal_text(const Fraction& value, int places);
// The shortest decimal that equals the value, if any does.
std::optional<std::string> terminating_text(const Fraction& value);

}  // namespace stratfold
