// A hold-out's size as users write it: a share of the rows, or a number of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/exact/fraction.hpp"

namespace stratfold {

struct Size {
  Fraction amount;
  bool is_share = true;  // else `amount` is a whole number of rows

  Integer rows(const Integer& total, Rounding rounding) const {
    return round(is_share ? amount * Fraction{total} : amount, rounding);
  }
  // A number of rows, or a percentage: "12.5", or "100/3%" where no decimal equals it.
  std::string text() const;
};

// "20", "12.5", "20%" and "100/3%" are percentages, and "1/3" is the share itself. Any sign and size pass.
std::optional<Fraction> parse_share(std::string_view text);

}  // namespace stratfold
