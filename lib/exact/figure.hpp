// A result: a rational, the square root of one, or undefined.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exact/fraction.hpp"

namespace stratfold {

// Places kept where a sum cannot be exact. Each term is rounded up, so that an exact tie stays one.
constexpr int guard_places = 72;

class Figure {
 public:
  Figure() = default;
  Figure(Fraction value) : value_(std::move(value)) {}
  // Undefined unless the denominator is positive.
  static Figure ratio(const Fraction& numerator, const Fraction& denominator);
  // The root of |square|, with the sign of `square`.
  static Figure root(Fraction square);
  // Undefined if there are no figures or one of them is.
  static Figure mean(const std::vector<Figure>& figures);

  bool defined() const { return value_.has_value(); }
  // Exact, except that a root is rounded up at guard_places.
  Fraction fraction() const;
  // Correctly rounded, a tie going to the larger value.
  std::string decimal(int places) const;

 private:
  std::optional<Fraction> value_;
  bool is_root_ = false;
};

}  // namespace stratfold
