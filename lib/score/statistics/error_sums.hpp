// The exact sums behind mae, r2 and their like, for the rows of one block.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>

#include "base/exact/powers.hpp"
#include "base/exact/sums.hpp"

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

// A row whose numbers and error fit in 64 bits at one scale, as most do.
struct ShortError {
  [[gnu::always_inline]] static std::optional<ShortError> of(const Number& predicted, const Number& actual) {
    const int scale = std::max(predicted.scale, actual.scale);
    std::int64_t p = 0;
    std::int64_t a = 0;
    std::int64_t error = 0;
    if (predicted.wide || actual.wide || std::abs(predicted.scale - actual.scale) > max_short_power ||
        __builtin_mul_overflow(predicted.units, short_power(scale - predicted.scale), &p) ||
        __builtin_mul_overflow(actual.units, short_power(scale - actual.scale), &a) ||
        __builtin_sub_overflow(p, a, &error) || error == std::numeric_limits<std::int64_t>::min())
        [[unlikely]] {
      return std::nullopt;
    }
    const std::int64_t sign = error >> 63;  // a branch on it would be wrong half the time
    return ShortError{error, (error ^ sign) - sign, a, scale};
  }

  std::int64_t error;
  std::int64_t distance;  // its absolute value
  std::int64_t actual;
  int scale;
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
    const std::optional<ShortError> pair = ShortError::of(predicted, actual);
    if (!pair) [[unlikely]]
      return add_long(predicted, actual, wanted);
    if (wanted & terms_of(Term::absolute_error)) absolute_error_.add_short(pair->distance, pair->scale);
    if (wanted != terms_of(Term::absolute_error))
      add_others({pair->error, pair->scale}, {actual.units, actual.scale}, wanted);
  }

  bool keep_row(const Number& predicted, const Number& actual, Terms wanted);
  void add_long(const Number& predicted, const Number& actual, Terms wanted);
  void add_others(const Scaled& error, const Scaled& actual, Terms wanted);
  void add_actual(const Scaled& actual, Terms wanted);
  void add_relative(const Scaled& error, const Scaled& actual);
  void add_far_apart(const Scaled& predicted, const Scaled& actual, Terms wanted);
  void add_big(const BigNumber& predicted, const BigNumber& actual, Terms wanted);
  Others& others();

  std::uint64_t rows_ = 0;
  ExactSum absolute_error_;
  std::unique_ptr<Others> others_;
  std::unique_ptr<KeptRow[]> kept_;  // null, or else all the rows
};

}  // namespace stratfold
