// The compiler's 128-bit integers, under names that -Wpedantic accepts.
#pragma once

#include <bit>
#include <cstdint>

namespace stratfold {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

inline int significant_bits(Uint128 value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

}  // namespace stratfold
