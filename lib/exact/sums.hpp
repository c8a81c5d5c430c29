// Running sums and maxima of decimals. Each scale has its own fixed-width slot, so a row costs no
// alignment and no allocation; big numbers appear when the value is asked for.
#pragma once

#include <memory>
#include <vector>

#include "exact/number.hpp"

namespace stratfold {

// A slot for each scale from the least to the greatest seen, and one BigNumber for all that does not fit.
template <class Slot>
class ByScale {
 public:
  void add(Int128 units, int scale) {
    auto index = static_cast<unsigned>(scale - first_scale_);
    if (index >= size_) [[unlikely]]
      index = widen(scale);
    slots_[index].add(units);
  }
  void add(const BigNumber& value);
  void merge(const ByScale& other) { add(other.value()); }
  BigNumber value() const;

 private:
  unsigned widen(int scale);

  std::unique_ptr<Slot[]> slots_;
  unsigned size_ = 0;
  int first_scale_ = 0;
  std::unique_ptr<BigNumber> rest_;
};

// 192 bits: a sum of 128-bit terms would need 2^63 of them to overflow.
struct SumSlot {
  Int128 low = 0;
  std::int64_t wraps = 0;  // of 2^128 each

  void add(Int128 units) {
    if (__builtin_add_overflow(low, units, &low)) [[unlikely]]
      wraps += units < 0 ? -1 : 1;
  }
  Integer value() const;
  static BigNumber combine(const BigNumber& a, const BigNumber& b) { return a + b; }
};

struct MaxSlot {
  Int128 most = 0;

  void add(Int128 units) { most = units > most ? units : most; }
  Integer value() const { return Integer::from_128(most); }
  static BigNumber combine(const BigNumber& a, const BigNumber& b) { return a < b ? b : a; }
};

using ExactSum = ByScale<SumSlot>;
using ExactMax = ByScale<MaxSlot>;  // never below 0

}  // namespace stratfold
