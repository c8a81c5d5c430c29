// The shortest decimal that gives a float back, without the text that std::to_chars would write.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

#include "base/exact/int128.hpp"
#include "base/exact/powers.hpp"

namespace stratfold {

// units / 10^scale.
struct ShortDecimal {
  std::int64_t units = 0;
  int scale = 0;
};

// The value that std::to_chars writes, at the least scale that is not negative. It has a result for 0, and
// for nearly all doubles from 10^-11 to 10^15 in size, and floats from 10^-19 to 10^6.
//
// This is Giulietti's Schubfach, on the range where 128 bits hold every product exactly. The scale is chosen
// so that neighbouring floats are at least 1 and less than 10 units apart. Among the numbers that round to
// the value there is then a whole number of units, and at most one multiple of ten.
template <std::floating_point Float>
[[gnu::always_inline]] inline std::optional<ShortDecimal> shortest_decimal(Float value) {
  using Bits = std::conditional_t<sizeof(Float) == 8, std::uint64_t, std::uint32_t>;
  constexpr int fraction_bits = std::numeric_limits<Float>::digits - 1;
  constexpr int bias = std::numeric_limits<Float>::max_exponent - 1;
  static constexpr std::array<std::uint64_t, 28> powers_of_five = [] {
    std::array<std::uint64_t, 28> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 5;
    return powers;
  }();

  const auto bits = std::bit_cast<Bits>(value);
  if (bits == 0) return ShortDecimal();
  const std::uint64_t fraction = bits & ((Bits{1} << fraction_bits) - 1);
  const int exponent = static_cast<int>(static_cast<Bits>(bits << 1) >> (fraction_bits + 1)) - bias;
  const int binary_scale = fraction_bits - exponent;
  int scale = (binary_scale * 1233 >> 12) + 1;  // 1233 / 2^12 is just under log10(2)
  // Below a power of two the floats are closer. That is no matter if its exact decimal is short.
  if (binary_scale < 1 || scale >= std::ssize(powers_of_five) || (fraction == 0 && exponent < -6))
    return std::nullopt;

  // In units of 2^-shift. The ends of the interval are odd, and so never a whole number of decimal units.
  const int shift = binary_scale - scale + 1;
  const std::uint64_t half_gap = powers_of_five[static_cast<std::size_t>(scale)];
  const Uint128 exact = Uint128{(fraction | std::uint64_t{1} << fraction_bits) * 2} * half_gap;
  const auto below = static_cast<std::uint64_t>((exact - half_gap) >> (shift & 63));
  const auto tens = static_cast<std::uint64_t>((exact + half_gap) >> (shift & 63)) / 10;
  auto nearest = static_cast<std::uint64_t>(exact >> (shift & 63));
  const std::uint64_t half = std::uint64_t{1} << (shift - 1);
  nearest += (static_cast<std::uint64_t>(exact) & (2 * half - 1)) + nearest % 2 > half;  // a tie goes to even
  // Chosen without a branch, which would be wrong half the time.
  const bool has_ten = tens * 10 > below;
  std::uint64_t units = std::array{nearest, tens}[has_ten];
  scale -= has_ten;
  if (units % 10 == 0) {
    for (int zeros = 8; zeros > 0; zeros /= 2) {
      const auto power = static_cast<std::uint64_t>(short_power(zeros));
      if (scale < zeros || units % power != 0) continue;
      units /= power;
      scale -= zeros;
    }
  }
  const auto size = static_cast<std::int64_t>(units);
  return ShortDecimal{value < 0 ? -size : size, scale};
}

}  // namespace stratfold
