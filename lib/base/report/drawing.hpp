// Draws a column of figures as bars or as whiskers, all on one axis.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/exact/fraction.hpp"

namespace stratfold {

// What is drawn in one row. A bar shows only the value.
struct Glyph {
  std::optional<Fraction> value;
  std::optional<Fraction> low;
  std::optional<Fraction> high;
  std::optional<Fraction> mark;  // a point of reference, such as 0
};

// From the least number of some glyphs to the greatest. What it draws is exactly `width` columns wide.
class Axis {
 public:
  explicit Axis(std::span<const Glyph> glyphs);

  // Whether every number is 0, or there is none.
  bool is_blank() const { return least_.numerator == 0 && most_.numerator == 0; }
  // Scaled to the largest magnitude, and shaded if it is negative. The axis is not blank.
  std::string bar(const Glyph& glyph, std::size_t width) const;
  // The width is 3 or more.
  std::string whisker(const Glyph& glyph, std::size_t width) const;

 private:
  std::size_t place_of(const Fraction& number, std::size_t width) const;

  Fraction least_;
  Fraction most_;
};

}  // namespace stratfold
