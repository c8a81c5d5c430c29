// The exact sums behind mae, r2 and their like, for the rows of one segment.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>

#include "score/statistics/amount.hpp"

namespace stratfold {

// With e = prediction - actual, and a = actual. A stored state lists terms in this order.
enum class Term : std::uint8_t {
  absolute_error,   // sum of |e|
  error,            // sum of e
  squared_error,    // sum of e^2
  largest_error,    // max of |e|
  relative_error,   // sum of |e / a| over a != 0, each rounded up at guard_places
  zero_actuals,     // count of a = 0
  actual,           // sum of a
  absolute_actual,  // sum of |a|
  squared_actual,   // sum of a^2
};
constexpr std::size_t term_count = 9;

// A set of terms.
using Terms = unsigned;
constexpr Terms terms_of(std::same_as<Term> auto... terms) {
  return ((1U << static_cast<unsigned>(terms)) | ... | 0U);
}

// The quick way to a row's error, for one whose numbers and error fit in 64 bits at one scale, as most do.
struct ShortError {
  [[gnu::always_inline]] static std::optional<ShortError> of(const Number& predicted, const Number& actual) {
    const int scale = std::max(predicted.scale, actual.scale);
    std::int64_t p = 0;
    std::int64_t a = 0;
    if (predicted.wide || actual.wide || std::abs(predicted.scale - actual.scale) > max_short_power ||
        __builtin_mul_overflow(predicted.units, short_power(scale - predicted.scale), &p) ||
        __builtin_mul_overflow(actual.units, short_power(scale - actual.scale), &a)) [[unlikely]] {
      return std::nullopt;
    }
    return of(p, a, scale);
  }
  // From the units of both at one scale.
  [[gnu::always_inline]] static std::optional<ShortError> of(std::int64_t p, std::int64_t a, int scale) {
    std::int64_t error = 0;
    if (__builtin_sub_overflow(p, a, &error) || error == std::numeric_limits<std::int64_t>::min())
        [[unlikely]]
      return std::nullopt;
    const std::int64_t sign = error >> 63;  // a branch on it would be wrong half the time
    return ShortError{error, (error ^ sign) - sign, a, scale};
  }

  std::int64_t error;
  std::int64_t distance;  // its absolute value
  std::int64_t actual;
  int scale;
};

inline bool is_at_most(const Number& a, const Number& b) {
  if (a.scale == b.scale && !a.wide && !b.wide) return a.units <= b.units;
  const std::optional<ShortError> excess = ShortError::of(a, b);
  return excess ? excess->error <= 0 : std::is_lteq(compare_numbers(a, b));
}

// The general way. A difference with too many digits for a Scaled, such as 1e300 - 1e-300, is left as its two
// sides, so that a sum can take each at its own scale.
class Residual {
 public:
  Residual(const Number& predicted, const Number& actual)
      : predicted_(predicted), actual_(actual), scaled_(scaled_difference(predicted_, actual_)) {}

  // Calls add(amount) and add(amount, factor) with amounts and products whose sum is the row's term.
  // Term::largest_error is no sum, and gives nothing.
  template <class Add>
  void for_each_piece(Term term, Add add) const {
    switch (term) {
      case Term::absolute_error:
        if (scaled_) return add(Amount(abs(*scaled_)));
        return for_each_side(
            [&, below = predicted_ < actual_](const Amount& side) { add(below ? -side : side); });
      case Term::error:
        return for_each_side(add);
      case Term::squared_error:
        return for_each_side([&](const Amount& a) { for_each_side([&](const Amount& b) { add(a, b); }); });
      case Term::largest_error:
        return;
      case Term::relative_error:
        return actual_.is_zero() ? void() : distance().divide(abs(actual_), add);
      case Term::zero_actuals:
        return add(Amount(Scaled{actual_.is_zero()}));
      case Term::actual:
        return add(actual_);
      case Term::absolute_actual:
        return add(abs(actual_));
      case Term::squared_actual:
        return add(actual_, actual_);
    }
  }
  void add_distance_to(ExactMax& largest) const;

 private:
  Amount distance() const { return scaled_ ? Amount(abs(*scaled_)) : abs(predicted_ - actual_); }
  template <class Visit>
  void for_each_side(Visit visit) const {
    if (scaled_) return visit(Amount(*scaled_));
    visit(predicted_);
    visit(-actual_);
  }

  Amount predicted_;
  Amount actual_;
  std::optional<Scaled> scaled_;
};

class ErrorSums {
 public:
  // Computes the terms in `wanted` and no others.
  void add(const Number& predicted, const Number& actual, Terms wanted) {
    if (wanted != terms_of(Term::absolute_error) && !others_ && keep_row(predicted, actual, wanted)) return;
    ++rows_;
    sum_row(predicted, actual, wanted);
  }

  // These take in sums that were made elsewhere, and need is_summed.
  void add_rows(std::uint64_t rows) { rows_ += rows; }
  void add(Term term, const BigNumber& value);
  void add_scaled(Term term, const Scaled& value);

  void merge(const ErrorSums& other);

  std::uint64_t rows() const { return rows_; }
  bool is_summed() const { return !kept_; }
  void sum_kept_rows();
  // Needs is_summed.
  BigNumber value(Term term) const;

 private:
  // Most terms take some hundred bytes, so a cell's first few rows are only kept.
  static constexpr std::size_t most_kept_rows = 8;
  struct KeptRow {
    std::int64_t predicted;
    std::int64_t actual;
    std::int16_t predicted_scale;
    std::int16_t actual_scale;
    Terms wanted;
  };

  // Apart, so that a million groups' MAE does not pay for them.
  struct Others {
    std::array<ExactSum, term_count> sums;
    ExactMax largest;

    ExactSum& operator[](Term term) { return sums[static_cast<std::size_t>(term)]; }
  };

  void sum_row(const Number& predicted, const Number& actual, Terms wanted) {
    const std::optional<ShortError> quick =
        wanted == terms_of(Term::absolute_error) ? ShortError::of(predicted, actual) : std::nullopt;
    quick ? absolute_error_.add_short(quick->distance, quick->scale) : sum_terms(predicted, actual, wanted);
  }

  bool keep_row(const Number& predicted, const Number& actual, Terms wanted);
  void sum_terms(const Number& predicted, const Number& actual, Terms wanted);
  ExactSum& sum_of(Term term) { return term == Term::absolute_error ? absolute_error_ : others()[term]; }
  Others& others();

  std::uint64_t rows_ = 0;
  ExactSum absolute_error_;
  std::unique_ptr<Others> others_;
  std::unique_ptr<KeptRow[]> kept_;  // null, or else all the rows
};

}  // namespace stratfold
