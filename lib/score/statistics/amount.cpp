#include "score/statistics/amount.hpp"

namespace stratfold {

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
  add(Int128{*small_factor} * part.to_int64().value(), static_cast<std::uint64_t>(*small_whole));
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
    : value_{(value.units > 0) - (value.units < 0)},
      big_(std::make_shared<const BigNumber>(std::move(value))) {}

Ordinal Amount::ordinal() const {
  if (!big_) return Ordinal::of(value_.units, value_.scale);
  const Decimal decimal = to_decimal(*big_);
  return Ordinal::of(to_number(decimal));
}

}  // namespace stratfold
