// A result: a rational, the square root of one, or undefined.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/exact/fraction.hpp"

namespace stratfold {

// Places kept where a sum cannot be exact. Each term is rounded up, so that an exact tie stays one.
constexpr int guard_places = 72;
// Its denominator is 10^guard_places.
Fraction round_up_at_guard(const Fraction& value);

class Figure {
 public:
  Figure() = default;
  Figure(Fraction value) : Figure(Form::exact, std::move(value)) {}
  // A number of rows, which a report prints without decimal places.
  static Figure count(std::uint64_t rows) { return {Form::count, {rows}}; }
  // Undefined unless the denominator is positive.
  static Figure ratio(const Fraction& numerator, const Fraction& denominator);
  // The root of |square|, with the sign of `square`.
  static Figure root(Fraction square);
  // A mean of terms that were each rounded up at guard_places.
  static Figure guarded(Fraction value);
  // Undefined if there are no figures or one of them is.
  static Figure mean(std::vector<Figure> figures);
  // Their standard deviation, with n - 1. Undefined if there are fewer than two or one of them is.
  static Figure deviation(const std::vector<Figure>& figures);

  bool defined() const { return form_ != Form::undefined; }
  bool is_count() const { return form_ == Form::count; }
  // The rest is for a defined figure.

  // Exact, except that a root is rounded up at guard_places.
  Fraction fraction() const;
  // Correctly rounded, a tie going to the larger value.
  std::string decimal(int places) const;
  // Before rounding. A figure that only its guard digits part from the bound equals it.
  std::strong_ordering compare(const Fraction& bound) const;

 private:
  enum class Form : std::uint8_t { undefined, exact, count, root, guarded, mean };

  Figure(Form form, Fraction value) : form_(form), value_(std::move(value)) {}
  bool has_guard_digits() const;
  // floor(factor * the figure), for a positive factor.
  Integer floor_times(const Integer& factor) const;

  Form form_ = Form::undefined;
  Fraction value_;
  // A mean keeps its terms: their exact sum is costly, and its first digits can mostly do without it.
  std::shared_ptr<const std::vector<Figure>> terms_;
};

// The fractions of defined figures. Many are rounded up at guard_places, since their exact sum would be
// enormous.
std::vector<Fraction> summable_terms(const std::vector<Figure>& figures);
// With n - 1, of two values or more.
Fraction sample_variance(const std::vector<Fraction>& values);

}  // namespace stratfold
