#include "score/statistics/error_sums.hpp"

#include <span>

#include "base/exact/figure.hpp"
#include "score/statistics/amount.hpp"

namespace stratfold {
namespace {

bool has_term(Terms terms, Term term) {
  return (terms & terms_of(term)) != 0;
}

BigNumber magnitude_of(const BigNumber& value) {
  return {abs(value.units), value.scale};
}

}  // namespace

ErrorSums::Others& ErrorSums::others() {
  if (!others_) others_ = std::make_unique<Others>();
  return *others_;
}

bool ErrorSums::keep_row(const Number& predicted, const Number& actual, Terms wanted) {
  if (predicted.wide || actual.wide || rows_ == most_kept_rows || (rows_ > 0 && !kept_)) {
    sum_kept_rows();
    return false;
  }
  auto longer = std::make_unique<KeptRow[]>(rows_ + 1);
  std::copy_n(kept_.get(), rows_, longer.get());
  longer[rows_++] = {predicted.units, actual.units, static_cast<std::int16_t>(predicted.scale),
                     static_cast<std::int16_t>(actual.scale), wanted};
  kept_ = std::move(longer);
  return true;
}

void ErrorSums::sum_kept_rows() {
  const std::unique_ptr<KeptRow[]> kept = std::move(kept_);
  for (const KeptRow& row : std::span(kept.get(), kept ? rows_ : 0))
    sum_row({row.predicted, row.predicted_scale}, {row.actual, row.actual_scale}, row.wanted);
}

void ErrorSums::add_long(const Number& predicted, const Number& actual, Terms wanted) {
  if (predicted.huge || actual.huge) return add_big(to_big(predicted), to_big(actual), wanted);
  const Scaled p = predicted.scaled();
  const Scaled a = actual.scaled();
  const std::optional<Scaled> error = difference(p, a);
  if (!error) return add_far_apart(p, a, wanted);
  if (has_term(wanted, Term::absolute_error)) absolute_error_.add(abs(*error));
  if (wanted != terms_of(Term::absolute_error)) add_others(*error, a, wanted);
}

void ErrorSums::add_others(const Scaled& error, const Scaled& actual, Terms wanted) {
  Others& sums = others();
  if (has_term(wanted, Term::error)) sums[Term::error].add(error);
  if (has_term(wanted, Term::squared_error)) sums[Term::squared_error].add_product(error, error);
  if (has_term(wanted, Term::largest_error)) sums.largest.add(abs(error));
  if (has_term(wanted, Term::relative_error) && actual.units != 0) add_relative(error, actual);
  add_actual(actual, wanted);
}

inline void ErrorSums::add_actual(const Scaled& actual, Terms wanted) {
  Others& sums = *others_;
  if (has_term(wanted, Term::zero_actuals)) sums[Term::zero_actuals].add_short(actual.units == 0, 0);
  if (has_term(wanted, Term::actual)) sums[Term::actual].add(actual);
  if (has_term(wanted, Term::absolute_actual)) sums[Term::absolute_actual].add(abs(actual));
  if (has_term(wanted, Term::squared_actual)) sums[Term::squared_actual].add_product(actual, actual);
}

// Long division, with as many places a step as leave room for the remainder.
void ErrorSums::add_relative(const Scaled& error, const Scaled& actual) {
  ExactSum& sum = (*others_)[Term::relative_error];
  const Int128 divisor = units_at(abs(actual), error.scale).value_or(0);
  int step = max_short_power;
  while (divisor > long_power(max_scaled_digits + 1 - step)) --step;
  Int128 rest = abs(error).units;
  for (int places = 0;; places += step) {
    const auto quotient = static_cast<Int128>(static_cast<Uint128>(rest) / static_cast<Uint128>(divisor));
    rest -= quotient * divisor;
    if (places == guard_places) return sum.add(quotient + (rest != 0), places);
    sum.add(quotient, places);
    step = std::min(step, guard_places - places);
    rest *= short_power(step);
  }
}

// The error has too many digits to be written down, so each side's share of it is added at its own scale.
void ErrorSums::add_far_apart(const Scaled& predicted, const Scaled& actual, Terms wanted) {
  if (has_term(wanted, Term::absolute_error)) {
    const bool above = predicted > actual;
    absolute_error_.add(above ? predicted : -predicted);
    absolute_error_.add(above ? -actual : actual);
  }
  if (wanted == terms_of(Term::absolute_error)) return;
  Others& sums = others();
  if (has_term(wanted, Term::error)) {
    sums[Term::error].add(predicted);
    sums[Term::error].add(-actual);
  }
  if (has_term(wanted, Term::squared_error)) {
    for (const Scaled& first : {predicted, -actual}) {
      for (const Scaled& second : {predicted, -actual}) sums[Term::squared_error].add_product(first, second);
    }
  }
  add_actual(actual, wanted);
  const Scaled larger = std::max(abs(predicted), abs(actual));
  const bool may_be_largest = !sums.largest.is_at_least({larger.units, larger.scale - 1});
  const Terms left =
      wanted & (terms_of(Term::relative_error) | (may_be_largest ? terms_of(Term::largest_error) : 0));
  if (left != 0) add_big(to_big(predicted), to_big(actual), left);
}

void ErrorSums::add_big(const BigNumber& predicted, const BigNumber& actual, Terms wanted) {
  const BigNumber error = predicted - actual;
  const auto wants = [&](Term term) { return has_term(wanted, term); };
  if (wants(Term::absolute_error)) add(Term::absolute_error, magnitude_of(error));
  if (wants(Term::error)) add(Term::error, error);
  if (wants(Term::squared_error)) add(Term::squared_error, error * error);
  if (wants(Term::largest_error)) add(Term::largest_error, magnitude_of(error));
  if (wants(Term::relative_error) && actual.units != 0)
    add(Term::relative_error,
        guarded_quotient(magnitude_of(error).fraction() / magnitude_of(actual).fraction()));
  if (wants(Term::zero_actuals) && actual.units == 0) add(Term::zero_actuals, {1});
  if (wants(Term::actual)) add(Term::actual, actual);
  if (wants(Term::absolute_actual)) add(Term::absolute_actual, magnitude_of(actual));
  if (wants(Term::squared_actual)) add(Term::squared_actual, actual * actual);
}

void ErrorSums::add(Term term, const BigNumber& value) {
  if (value.units == 0) return;
  if (term == Term::absolute_error) return absolute_error_.add(value);
  term == Term::largest_error ? others().largest.add(value) : others()[term].add(value);
}

void ErrorSums::add_scaled(Term term, const Scaled& value) {
  if (term == Term::absolute_error) return absolute_error_.add(value);
  term == Term::largest_error ? others().largest.add(value) : others()[term].add(value);
}

void ErrorSums::merge(const ErrorSums& other) {
  for (const KeptRow& row : std::span(other.kept_.get(), other.kept_ ? other.rows_ : 0))
    add({row.predicted, row.predicted_scale}, {row.actual, row.actual_scale}, row.wanted);
  if (other.kept_ || other.rows_ == 0) return;
  sum_kept_rows();
  rows_ += other.rows_;
  absolute_error_.merge(other.absolute_error_);
  if (!other.others_) return;
  others().largest.merge(other.others_->largest);
  for (std::size_t term = 0; term < term_count; ++term) others_->sums[term].merge(other.others_->sums[term]);
}

BigNumber ErrorSums::value(Term term) const {
  if (term == Term::absolute_error) return absolute_error_.value();
  if (!others_) return {};
  return term == Term::largest_error ? others_->largest.value() : (*others_)[term].value();
}

}  // namespace stratfold
