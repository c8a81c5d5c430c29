// Exact decimal arithmetic for what is computed on every row. A value is a Scaled while it can be, and
// becomes a BigNumber when it cannot.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/exact/figure.hpp"
#include "base/exact/ordinal.hpp"
#include "base/exact/sums.hpp"

namespace stratfold {

// Long division, rounded up at guard_places. Calls take(piece) for the whole part and then for each run of
// decimal places. The dividend is not negative, and the divisor is positive and fits a Scaled.
template <class Take>
void divide_in_pieces(Int128 dividend, Int128 divisor, Take take) {
  // As many places a step as leave room for the remainder.
  int step = max_short_power;
  while (divisor > long_power(max_scaled_digits + 1 - step)) --step;
  for (int places = 0;; places += step) {
    const Int128 quotient =
        dividend < divisor
            ? 0
            : static_cast<Int128>(static_cast<Uint128>(dividend) / static_cast<Uint128>(divisor));
    dividend -= quotient * divisor;
    if (places == guard_places) return take(Scaled{quotient + (dividend != 0), places});
    take(Scaled{quotient, places});
    step = std::min(step, guard_places - places);
    dividend *= short_power(step);
  }
}

// The same quotient for operands of any size.
BigNumber guarded_quotient(const Fraction& ratio);

// A sum of quotients, each rounded up at guard_places.
class GuardedSum {
 public:
  // The dividend is not negative, the divisor is positive, and the quotient is below 2^64.
  void add(Int128 dividend, std::uint64_t divisor) {
    divide_in_pieces(dividend, divisor, [&](const Scaled& piece) {
      limbs_[static_cast<std::size_t>(piece.scale / max_short_power)] += piece.units;
    });
  }
  // Adds factor * part / whole, where none is negative and the part is at most the positive whole.
  void add(const Integer& factor, const Integer& part, const Integer& whole);
  BigNumber value() const;

 private:
  static_assert(guard_places % max_short_power == 0);

  std::array<Int128, 1 + guard_places / max_short_power> limbs_{};  // the whole part, then 18 places in each
  BigNumber rest_;
};

// The units of `value` at a scale no less than its own.
Integer units_at(const BigNumber& value, int scale);

class Amount {
 public:
  Amount() = default;
  // units / 10^scale, with units of less than 127 bits.
  explicit Amount(Int128 units, int scale = 0) : value_{units, scale} {
    if (abs(value_).units >= long_power(max_scaled_digits)) [[unlikely]]
      *this = Amount(to_big(value_));
  }
  explicit Amount(const Scaled& value) : value_(value) {}
  explicit Amount(const Number& value) : value_(value.scaled()) {
    if (value.huge) [[unlikely]]
      *this = Amount(to_big(value));
  }
  explicit Amount(BigNumber value);

  BigNumber big() const { return big_ ? *big_ : to_big(value_); }
  std::optional<Scaled> scaled() const { return big_ ? std::nullopt : std::optional(value_); }
  Ordinal ordinal() const;
  bool is_negative() const { return value_.units < 0; }
  bool is_zero() const { return value_.units == 0; }

  // a - b, unless that needs a BigNumber.
  friend std::optional<Scaled> scaled_difference(const Amount& a, const Amount& b) {
    return a.big_ || b.big_ ? std::nullopt : difference(a.value_, b.value_);
  }
  friend Amount operator-(const Amount& a, const Amount& b) {
    const std::optional<Scaled> scaled = scaled_difference(a, b);
    return scaled ? Amount(*scaled) : Amount(a.big() - b.big());
  }
  Amount operator-() const { return big_ ? Amount(BigNumber{} - *big_) : Amount(-value_); }
  friend Amount operator+(const Amount& a, const Amount& b) { return a - -b; }
  friend Amount operator*(const Amount& a, const Amount& b) {
    if (a.big_ || b.big_ || a.bits() + b.bits() > 126) [[unlikely]]
      return Amount(a.big() * b.big());
    return Amount(a.value_.units * b.value_.units, a.value_.scale + b.value_.scale);
  }
  friend bool operator<(const Amount& a, const Amount& b) {
    return a.big_ || b.big_ ? a.big() < b.big() : a.value_ < b.value_;
  }
  friend Amount abs(const Amount& value) {
    if (value.big_) return value.is_negative() ? -value : value;
    return Amount(abs(value.value_));
  }

  void add_to(ExactSum& sum) const { big_ ? sum.add(*big_) : sum.add(value_); }
  // Adds this times `factor`.
  void add_to(ExactSum& sum, const Amount& factor) const {
    big_ || factor.big_ ? sum.add(big() * factor.big()) : sum.add_product(value_, factor.value_);
  }
  void add_to(ExactMax& most) const { big_ ? most.add(*big_) : most.add(value_); }
  // A quick test, which may say no wrongly.
  bool is_within(const ExactMax& most) const { return !big_ && most.is_at_least(value_); }

  // Calls take(piece) with amounts that add up to this over `divisor`, rounded up at guard_places. This is
  // not negative, and the divisor is positive.
  template <class Take>
  void divide(const Amount& divisor, Take take) const {
    const int scale = std::max(value_.scale, divisor.value_.scale);
    const std::optional<Int128> above = big_ ? std::nullopt : units_at(value_, scale);
    const std::optional<Int128> below = divisor.big_ ? std::nullopt : units_at(divisor.value_, scale);
    if (!above || !below) return take(Amount(guarded_quotient(big().fraction() / divisor.big().fraction())));
    divide_in_pieces(*above, *below, [&](const Scaled& piece) { take(Amount(piece)); });
  }

 private:
  int bits() const { return significant_bits(static_cast<Uint128>(abs(value_).units)); }

  Scaled value_;  // of a big value, only its sign
  std::shared_ptr<const BigNumber> big_;
};

}  // namespace stratfold
