// The accumulator of the regression metrics.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "exact/powers.hpp"
#include "exact/sums.hpp"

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

class ErrorSums {
 public:
  // Computes the terms in `wanted` and no others.
  void add(const Number& predicted, const Number& actual, Terms wanted) {
    ++rows_;
    const int scale = std::max(predicted.scale, actual.scale);
    if (predicted.wide || actual.wide || std::abs(predicted.scale - actual.scale) > max_short_power)
        [[unlikely]] {
      return add_far_apart(predicted, actual, wanted);
    }
    const Int128 error = Int128{predicted.units} * short_power(scale - predicted.scale) -
                         Int128{actual.units} * short_power(scale - actual.scale);
    if (wanted & terms_of(Term::absolute_error)) absolute_error_.add(magnitude(error), scale);
    if (wanted != terms_of(Term::absolute_error)) add_others(error, scale, predicted, actual, wanted);
  }

  // These two restore a stored state.
  void add_rows(std::uint64_t rows) { rows_ += rows; }
  void add(Term term, const BigNumber& value);

  void merge(const ErrorSums& other);

  std::uint64_t rows() const { return rows_; }
  BigNumber value(Term term) const;

 private:
  static constexpr int relative_limbs = 5;

  // Apart, so that a million groups' MAE does not pay for them.
  struct Others {
    std::array<ExactSum, term_count> sums;
    ExactMax largest;
    std::array<SumSlot, relative_limbs> relative;  // the whole part, then 18 places each

    ExactSum& operator[](Term term) { return sums[static_cast<std::size_t>(term)]; }
  };

  // Without a branch, which would be wrong half the time.
  static Int128 magnitude(Int128 value) { return (value ^ (value >> 127)) - (value >> 127); }

  void add_others(Int128 error, int scale, const Number& predicted, const Number& actual, Terms wanted);
  void add_relative(Int128 error, int scale, const Number& actual);
  void add_far_apart(const Number& predicted, const Number& actual, Terms wanted);
  Others& others();

  std::uint64_t rows_ = 0;
  ExactSum absolute_error_;
  std::unique_ptr<Others> others_;
};

}  // namespace stratfold
