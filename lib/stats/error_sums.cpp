#include "stats/error_sums.hpp"

#include "exact/figure.hpp"

namespace stratfold {
namespace {

BigNumber magnitude_of(const BigNumber& value) {
  return {abs(value.units), value.scale};
}

BigNumber relative_term(const BigNumber& error, const BigNumber& actual) {
  const Fraction ratio = magnitude_of(error).fraction() / magnitude_of(actual).fraction();
  return {round(ratio * Fraction{Integer::power_of_ten(guard_places)}, Rounding::up), guard_places};
}

}  // namespace

ErrorSums::Others& ErrorSums::others() {
  if (!others_) others_ = std::make_unique<Others>();
  return *others_;
}

void ErrorSums::add_others(Int128 error, int scale, const Number& predicted, const Number& actual,
                           Terms wanted) {
  Others& sums = others();
  const auto wants = [&](Term term) { return (wanted & terms_of(term)) != 0; };
  const Int128 a = actual.units;
  if (wants(Term::error)) sums[Term::error].add(error, scale);
  if (wants(Term::squared_error)) {
    ExactSum& squares = sums[Term::squared_error];
    if (const auto narrow = static_cast<std::int64_t>(error); narrow == error) {
      squares.add(Int128{narrow} * narrow, 2 * scale);
    } else {  // p^2 - 2pa + a^2, of which each product fits
      squares.add(Int128{predicted.units} * predicted.units, 2 * predicted.scale);
      squares.add(-2 * a * predicted.units, predicted.scale + actual.scale);
      squares.add(a * a, 2 * actual.scale);
    }
  }
  if (wants(Term::largest_error)) sums.largest.add(magnitude(error), scale);
  if (wants(Term::relative_error) && a != 0) add_relative(error, scale, actual);
  if (wants(Term::zero_actuals)) sums[Term::zero_actuals].add(a == 0, 0);
  if (wants(Term::actual)) sums[Term::actual].add(a, actual.scale);
  if (wants(Term::absolute_actual)) sums[Term::absolute_actual].add(magnitude(a), actual.scale);
  if (wants(Term::squared_actual)) sums[Term::squared_actual].add(a * a, 2 * actual.scale);
}

// Long division in base 10^18.
void ErrorSums::add_relative(Int128 error, int scale, const Number& actual) {
  static_assert((relative_limbs - 1) * max_short_power == guard_places);
  const int gap = scale - actual.scale;
  const Int128 divisor = magnitude(actual.units) * short_power(std::min(gap, max_short_power));
  if (gap > max_short_power || divisor >> 67 != 0) {  // a remainder times 10^18 would not fit
    return add(Term::relative_error, relative_term({Integer::from_128(error), scale}, to_big(actual)));
  }
  Int128 dividend = magnitude(error);
  for (SumSlot& limb : others_->relative) {
    const auto quotient = static_cast<Int128>(static_cast<Uint128>(dividend) / static_cast<Uint128>(divisor));
    limb.add(quotient);
    dividend = (dividend - quotient * divisor) * short_power(max_short_power);
  }
  others_->relative.back().add(dividend != 0);
}

void ErrorSums::add_far_apart(const Number& predicted, const Number& actual, Terms wanted) {
  // As for a probability of 1.2345678901234567e-05 against 0 or 1, the error may still fit.
  const bool predicted_is_finer = predicted.scale > actual.scale;
  const Number& fine = predicted_is_finer ? predicted : actual;
  const Number& coarse = predicted_is_finer ? actual : predicted;
  const int beyond = fine.scale - coarse.scale - max_short_power;
  std::int64_t units = 0;
  if (!fine.wide && !coarse.wide && beyond <= max_short_power &&
      !__builtin_mul_overflow(coarse.units, short_power(beyond), &units)) {
    const Int128 difference = fine.units - Int128{units} * short_power(max_short_power);
    if (wanted & terms_of(Term::absolute_error)) absolute_error_.add(magnitude(difference), fine.scale);
    if (wanted != terms_of(Term::absolute_error)) {
      add_others(predicted_is_finer ? difference : -difference, fine.scale, predicted, actual, wanted);
    }
    return;
  }

  const BigNumber a = to_big(actual);
  const BigNumber error = to_big(predicted) - a;
  const auto wants = [&](Term term) { return (wanted & terms_of(term)) != 0; };
  if (wants(Term::absolute_error)) add(Term::absolute_error, magnitude_of(error));
  if (wants(Term::error)) add(Term::error, error);
  if (wants(Term::squared_error)) add(Term::squared_error, error * error);
  if (wants(Term::largest_error)) add(Term::largest_error, magnitude_of(error));
  if (wants(Term::relative_error) && a.units != 0) add(Term::relative_error, relative_term(error, a));
  if (wants(Term::zero_actuals) && a.units == 0) add(Term::zero_actuals, {1});
  if (wants(Term::actual)) add(Term::actual, a);
  if (wants(Term::absolute_actual)) add(Term::absolute_actual, magnitude_of(a));
  if (wants(Term::squared_actual)) add(Term::squared_actual, a * a);
}

void ErrorSums::add(Term term, const BigNumber& value) {
  if (value.units == 0) return;
  if (term == Term::absolute_error) return absolute_error_.add(value);
  term == Term::largest_error ? others().largest.add(value) : others()[term].add(value);
}

void ErrorSums::merge(const ErrorSums& other) {
  rows_ += other.rows_;
  for (std::size_t term = 0; term < (other.others_ ? term_count : 1); ++term)
    add(Term(term), other.value(Term(term)));
}

BigNumber ErrorSums::value(Term term) const {
  if (term == Term::absolute_error) return absolute_error_.value();
  if (!others_) return {};
  if (term == Term::largest_error) return others_->largest.value();
  BigNumber total = (*others_)[term].value();
  for (int limb = 0; term == Term::relative_error && limb < relative_limbs; ++limb) {
    total =
        total + BigNumber{others_->relative[static_cast<std::size_t>(limb)].value(), limb * max_short_power};
  }
  return total;
}

}  // namespace stratfold
