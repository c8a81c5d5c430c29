// Exact decimal arithmetic for what is computed on every row. A value stays in 128 bits while it can, and
// becomes a BigNumber when it cannot.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/exact/ordinal.hpp"
#include "base/exact/sums.hpp"

namespace stratfold {

// A quotient rounded up at guard_places: its whole part, then 18 places in each limb.
using GuardedLimbs = std::array<Int128, 5>;
// The dividend is not negative, and the divisor is positive and below 2^67.
GuardedLimbs guarded_limbs(Int128 dividend, Int128 divisor);
// The same quotient for operands of any size.
BigNumber guarded_quotient(const Fraction& ratio);

// A sum of quotients, each rounded up at guard_places.
class GuardedSum {
 public:
  // Adds factor * part / whole, where none is negative and the part is at most the positive whole.
  void add(const Integer& factor, const Integer& part, const Integer& whole);
  BigNumber value() const;

 private:
  GuardedLimbs limbs_{};
  BigNumber rest_;
};

// The units of `value` at a scale no less than its own.
Integer units_at(const BigNumber& value, int scale);

class Amount {
 public:
  Amount() = default;
  // units / 10^scale, with units of less than 126 bits.
  explicit Amount(Int128 units, int scale = 0) : units_(units), scale_(scale) {}
  explicit Amount(const Number& value) : units_(value.scaled().units), scale_(value.scaled().scale) {
    if (value.huge) [[unlikely]]
      *this = Amount(to_big(value));
  }
  explicit Amount(BigNumber value);

  BigNumber big() const { return big_ ? *big_ : to_big(Scaled{units_, scale_}); }
  Ordinal ordinal() const;
  bool is_negative() const { return units_ < 0; }
  bool is_zero() const { return units_ == 0; }

  friend Amount operator+(const Amount& a, const Amount& b) {
    const int scale = std::max(a.scale_, b.scale_);
    if (!a.fits_at(scale) || !b.fits_at(scale)) [[unlikely]]
      return Amount(a.big() + b.big());
    return Amount(a.raised_to(scale) + b.raised_to(scale), scale);
  }
  Amount operator-() const { return big_ ? Amount(BigNumber{} - *big_) : Amount(-units_, scale_); }
  friend Amount operator-(const Amount& a, const Amount& b) { return a + -b; }
  friend Amount operator*(const Amount& a, const Amount& b) {
    if (!a.fits_times(b)) [[unlikely]]
      return Amount(a.big() * b.big());
    return Amount(a.units_ * b.units_, a.scale_ + b.scale_);
  }
  friend bool operator<(const Amount& a, const Amount& b) { return (a - b).is_negative(); }
  friend Amount abs(const Amount& value) {
    if (value.big_ && value.is_negative()) return -value;
    return value.big_ ? value : Amount(value.magnitude(), value.scale_);
  }

  void add_to(ExactSum& sum) const { big_ ? sum.add(*big_) : sum.add(units_, scale_); }
  // Adds this times `weight`.
  void add_to(ExactSum& sum, const Amount& weight) const {
    fits_times(weight) ? sum.add(units_ * weight.units_, scale_ + weight.scale_) : add_wide_to(sum, weight);
  }
  // The limbs of this over a positive divisor, unless the two are too wide for guarded_limbs.
  std::optional<GuardedLimbs> limbs_over(const Amount& divisor) const;

 private:
  static constexpr int most_bits = 125;

  Int128 magnitude() const { return (units_ ^ (units_ >> 127)) - (units_ >> 127); }
  int bits() const {
    const Int128 size = magnitude();
    const auto high = static_cast<std::uint64_t>(size >> 64);
    return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(size));
  }
  // A power of ten has at most 10/3 bits for each digit, and one more.
  bool fits_at(int scale) const { return !big_ && bits() + (scale - scale_) * 10 / 3 < most_bits; }
  bool fits_times(const Amount& other) const {
    return !big_ && !other.big_ && bits() + other.bits() <= most_bits;
  }
  Int128 raised_to(int scale) const { return units_ * long_power(scale - scale_); }
  void add_wide_to(ExactSum& sum, const Amount& weight) const;

  Int128 units_ = 0;  // of a big value, its sign
  int scale_ = 0;
  std::shared_ptr<const BigNumber> big_;
};

}  // namespace stratfold
