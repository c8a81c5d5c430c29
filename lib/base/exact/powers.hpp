// The powers of ten that fit in 64 bits.
#pragma once

#include <array>
#include <cstdint>

namespace stratfold {

constexpr int max_short_power = 18;

inline constexpr std::array<std::int64_t, max_short_power + 1> powers_of_ten = [] {
  std::array<std::int64_t, max_short_power + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

constexpr std::int64_t short_power(int exponent) {
  return powers_of_ten[static_cast<std::size_t>(exponent)];
}

}  // namespace stratfold
