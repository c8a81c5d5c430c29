// Decimals of up to 37 digits at any power of ten. Every common spelling of a number is one, and their
// arithmetic allocates nothing.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <optional>

#include "base/exact/int128.hpp"

namespace stratfold {

constexpr int max_scaled_digits = 37;

// units / 10^scale. The scale may be negative.
struct Scaled {
  Int128 units = 0;
  int scale = 0;

  Scaled operator-() const { return {-units, scale}; }
};

// For an exponent from 0 to max_scaled_digits.
inline Int128 long_power(int exponent) {
  static constexpr std::array<Int128, max_scaled_digits + 1> powers = [] {
    std::array<Int128, max_scaled_digits + 1> all{1};
    for (std::size_t i = 1; i < all.size(); ++i) all[i] = all[i - 1] * 10;
    return all;
  }();
  return powers[static_cast<std::size_t>(exponent)];
}

// Without a branch, which would be wrong half the time.
inline Scaled abs(const Scaled& value) {
  const Int128 sign = value.units >> 127;
  return {(value.units ^ sign) - sign, value.scale};
}

// The value's units at a scale no less than its own, unless they would have too many digits.
inline std::optional<Int128> units_at(const Scaled& value, int scale) {
  const int gap = std::min(scale - value.scale, max_scaled_digits);
  if (abs(value).units >= long_power(max_scaled_digits - gap)) return std::nullopt;
  return value.units * long_power(gap);
}

// a - b at the greater of their scales, unless it or they would have too many digits there.
inline std::optional<Scaled> difference(const Scaled& a, const Scaled& b) {
  const int scale = std::max(a.scale, b.scale);
  const std::optional<Int128> first = units_at(a, scale);
  const std::optional<Int128> second = units_at(b, scale);
  if (!first || !second || abs(Scaled{*first - *second}).units >= long_power(max_scaled_digits))
    return std::nullopt;
  return Scaled{*first - *second, scale};
}

// One that has too many digits at the other's scale is the farther from zero.
inline std::strong_ordering operator<=>(const Scaled& a, const Scaled& b) {
  if (a.scale == b.scale) return a.units <=> b.units;
  if (a.scale > b.scale) {
    const std::optional<Int128> units = units_at(b, a.scale);
    return units ? a.units <=> *units : Int128{0} <=> b.units;
  }
  const std::optional<Int128> units = units_at(a, b.scale);
  return units ? *units <=> b.units : a.units <=> Int128{0};
}

inline bool operator==(const Scaled& a, const Scaled& b) {
  return std::is_eq(a <=> b);
}

}  // namespace stratfold
