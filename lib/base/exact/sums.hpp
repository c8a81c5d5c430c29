// Running sums and maxima of decimals. A row costs no allocation and no big integer; those appear when the
// value is asked for.
#pragma once

#include <cstdint>
#include <memory>

#include "base/exact/number.hpp"

namespace stratfold {

// Takes 32 bytes for every 16 decimal places between the least scale and the greatest. A scale may be
// negative.
class ExactSum {
 public:
  void add_short(std::int64_t units, int scale) {
    const int index = index_of(scale);
    add_to(slot(index).low, Int128{units} * factor_of(scale), index, false);
  }
  void add(Int128 units, int scale) {
    const int index = index_of(scale);
    Slot& sums = slot(index);
    const auto factor = static_cast<std::uint64_t>(factor_of(scale));
    add_to(sums.low, static_cast<Int128>(Uint128{static_cast<std::uint64_t>(units)} * factor), index, false);
    add_to(sums.high, Int128{static_cast<std::int64_t>(units >> 64)} * factor_of(scale), index, true);
  }
  void add(const Scaled& value) { add(value.units, value.scale); }
  void add_product(const Scaled& a, const Scaled& b) {
    const auto first = static_cast<std::int64_t>(a.units);
    const auto second = static_cast<std::int64_t>(b.units);
    if (first != a.units || second != b.units) return add_long_product(a, b);
    add(Int128{first} * second, a.scale + b.scale);
  }
  void add(const BigNumber& value);
  void merge(const ExactSum& other);
  BigNumber value() const;

 private:
  static constexpr int slot_places = 16;

  // (low + high * 2^64) / 10^(slot_places * its index)
  struct Slot {
    Int128 low = 0;
    Int128 high = 0;
  };

  // The first slot that is fine enough for a scale, and what brings units to it.
  static int index_of(int scale) { return (scale + slot_places - 1) >> 4; }
  static std::int64_t factor_of(int scale) { return short_power(-scale & (slot_places - 1)); }

  Slot& slot(int index) {
    if (static_cast<unsigned>(index - first_) >= size_) [[unlikely]]
      widen(index);
    return slots_[static_cast<unsigned>(index - first_)];
  }
  void add_to(Int128& sum, Int128 units, int index, bool high) {
    if (__builtin_add_overflow(sum, units, &sum)) [[unlikely]]
      note_wrap(sum < 0, index, high);
  }
  void widen(int index);
  void note_wrap(bool upward, int index, bool high);
  void add_long_product(const Scaled& a, const Scaled& b);

  std::unique_ptr<Slot[]> slots_;
  unsigned size_ = 0;
  int first_ = 0;
  std::unique_ptr<BigNumber> rest_;  // all that does not fit
};

// Never below 0.
class ExactMax {
 public:
  void add(const Scaled& value) {
    if (value > most_) most_ = value;
  }
  void add(const BigNumber& value);
  void merge(const ExactMax& other);
  BigNumber value() const;
  // A quick test, which may say no wrongly if the value is over half the maximum.
  bool is_at_least(const Scaled& value) const { return most_ >= value; }

 private:
  Scaled most_;  // no less than the first digit of rest_
  std::unique_ptr<BigNumber> rest_;
};

}  // namespace stratfold
