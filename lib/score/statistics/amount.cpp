#include "score/statistics/amount.hpp"

#include "base/exact/figure.hpp"
#include "base/exact/powers.hpp"

namespace stratfold {

// Long division in base 10^18.
GuardedLimbs guarded_limbs(Int128 dividend, Int128 divisor) {
  static_assert((std::tuple_size_v<GuardedLimbs> - 1) * max_short_power == guard_places);
  GuardedLimbs limbs{};
  for (Int128& limb : limbs) {
    if (dividend >= divisor)
      limb = static_cast<Int128>(static_cast<Uint128>(dividend) / static_cast<Uint128>(divisor));
    dividend = (dividend - limb * divisor) * short_power(max_short_power);
  }
  limbs.back() += dividend != 0;
  return limbs;
}

BigNumber guarded_quotient(const Fraction& ratio) {
  return {round_up_at_guard(ratio).numerator, guard_places};
}

void GuardedSum::add(const Integer& factor, const Integer& part, const Integer& whole) {
  const std::optional<std::int64_t> small_factor = factor.to_int64();
  const std::optional<std::int64_t> small_whole = whole.to_int64();
  if (!small_factor || !small_whole) {
    rest_ = rest_ + guarded_quotient({factor * part, whole});
    return;
  }
  const GuardedLimbs limbs = guarded_limbs(Int128{*small_factor} * part.to_int64().value(), *small_whole);
  for (std::size_t limb = 0; limb < limbs.size(); ++limb) limbs_[limb] += limbs[limb];
}

BigNumber GuardedSum::value() const {
  BigNumber total = rest_;
  for (std::size_t limb = 0; limb < limbs_.size(); ++limb)
    total = total + to_big(Scaled{limbs_[limb], static_cast<int>(limb) * max_short_power});
  return total;
}

Integer units_at(const BigNumber& value, int scale) {
  return scale == value.scale ? value.units : value.units * Integer::power_of_ten(scale - value.scale);
}

Amount::Amount(BigNumber value)
    : units_((value.units > 0) - (value.units < 0)),
      big_(std::make_shared<const BigNumber>(std::move(value))) {}

Ordinal Amount::ordinal() const {
  if (!big_ && magnitude() < long_power(max_scaled_digits)) return Ordinal::of(units_, scale_);
  const Decimal decimal = to_decimal(big());
  return Ordinal::of(to_number(decimal));
}

// A square of 17 digits times a weight of as many is too wide, but each half of it is not.
void Amount::add_wide_to(ExactSum& sum, const Amount& weight) const {
  if (big_ || weight.big_ || weight.bits() > 60) return sum.add(big() * weight.big());
  const Int128 high = units_ / short_power(max_short_power);
  sum.add(high * weight.units_, scale_ - max_short_power + weight.scale_);
  sum.add((units_ - high * short_power(max_short_power)) * weight.units_, scale_ + weight.scale_);
}

std::optional<GuardedLimbs> Amount::limbs_over(const Amount& divisor) const {
  const int scale = std::max(scale_, divisor.scale_);
  if (!fits_at(scale) || !divisor.fits_at(scale) || divisor.raised_to(scale) >> 67 != 0) return std::nullopt;
  return guarded_limbs(raised_to(scale), divisor.raised_to(scale));
}

}  // namespace stratfold
