// The one source of randomness in an assignment. stratfold-spec(7) specifies it, and users keep seeds:
// no result of this file may ever change.
#pragma once

#include <cstdint>
#include <utility>

#include "base/exact/int128.hpp"
#include "base/tally/hash.hpp"

namespace stratfold {

// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t state) : state_(state) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  // Uniform in [0, bound), by multiplication with rejection. The bound must be positive.
  std::uint64_t below(std::uint64_t bound) {
    for (;;) {
      const Uint128 product = Uint128{next()} * bound;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= bound || low >= -bound % bound) return static_cast<std::uint64_t>(product >> 64);
    }
  }

  // Fisher-Yates, from the last item down, over a vector or a span.
  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace stratfold
