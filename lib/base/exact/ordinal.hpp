// A number in a form that compares member by member as the values do.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "base/exact/number.hpp"

namespace stratfold {

struct Ordinal {
  int magnitude = 0;  // 0 for zero; else the place of the first digit, made positive, with the value's sign
  std::uint64_t lead = 0;  // the first 19 digits, padded with zeros; for a negative value, their complement
  std::string tail;        // further digits; for a negative value their nines' complement, then a high byte

  static Ordinal of(const Number& value);
  // Of a value that a Scaled can hold.
  static Ordinal of(Int128 units, int scale);
  Decimal decimal() const;
  // 80 bits that order values, but for their tails.
  Uint128 key() const { return Uint128{static_cast<std::uint16_t>(magnitude + magnitude_bias)} << 64 | lead; }
  static constexpr int magnitude_bias = 1 << 15;
  auto operator<=>(const Ordinal&) const = default;
};

}  // namespace stratfold
