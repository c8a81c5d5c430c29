// The largest-remainder rule: from class counts and a size to each class's quota.
#pragma once

#include <span>
#include <vector>

#include "base/exact/integer.hpp"

namespace stratfold {

// The least and the most rows that each class may give.
struct Bounds {
  std::vector<Integer> lower;
  std::vector<Integer> upper;
};

Integer total(std::span<const Integer> counts);

// Keeps `at_least` rows of each class on both sides of a split, the side that remains first.
Bounds at_least_bounds(std::span<const Integer> counts, const Integer& at_least);

// Each class gets the floor of count * size / total, and the rows left go to the largest remainders; of
// equal remainders, to the earlier class. The total must be positive, and no less than the size.
std::vector<Integer> apportion(std::span<const Integer> counts, const Integer& size);

// The same within bounds, whose totals must enclose the size. From the floors clamped to the bounds, rows go
// to the class furthest under its share, or come from the one furthest over; of equals, the first gains and
// the last loses.
std::vector<Integer> apportion(std::span<const Integer> counts, const Integer& size, const Bounds& bounds);

}  // namespace stratfold
