// XXH3 and SplitMix64. Their values are frozen, so they may decide an assignment or stand in a stored state.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace stratfold {

// Stands for a text: among 2^32 different ones, the chance that two share a digest is below 2^-64.
struct Digest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Digest&) const = default;
};

std::uint64_t hash64(std::string_view bytes, std::uint64_t seed = 0);
Digest digest_of(std::string_view bytes);

// SplitMix64's output function, a bijection.
constexpr std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

}  // namespace stratfold
