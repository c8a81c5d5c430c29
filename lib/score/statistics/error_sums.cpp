#include "score/statistics/error_sums.hpp"

#include <bit>
#include <span>

namespace stratfold {

void Residual::add_distance_to(ExactMax& largest) const {
  // The distance is at most twice the larger side, which mostly settles it without a BigNumber.
  if (!scaled_ && (std::max(abs(predicted_), abs(actual_)) * Amount(2)).is_within(largest)) return;
  distance().add_to(largest);
}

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

void ErrorSums::sum_terms(const Number& predicted, const Number& actual, Terms wanted) {
  const Residual error(predicted, actual);
  for (; wanted != 0; wanted &= wanted - 1) {
    const auto term = static_cast<Term>(std::countr_zero(wanted));
    if (term == Term::largest_error) {
      error.add_distance_to(others().largest);
    } else {
      error.for_each_piece(term, [&sum = sum_of(term)](const Amount& piece, const auto&... factor) {
        piece.add_to(sum, factor...);
      });
    }
  }
}

void ErrorSums::add(Term term, const BigNumber& value) {
  if (value.units == 0) return;
  term == Term::largest_error ? others().largest.add(value) : sum_of(term).add(value);
}

void ErrorSums::add_scaled(Term term, const Scaled& value) {
  term == Term::largest_error ? others().largest.add(value) : sum_of(term).add(value);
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
