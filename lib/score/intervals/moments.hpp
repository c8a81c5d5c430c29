// The exact sums of the powers of some decimals, from which the tests take their variances and their degrees
// of freedom.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "score/statistics/amount.hpp"

namespace stratfold {

class PowerSums {
 public:
  static constexpr std::size_t most_power = 4;

  void add(const BigNumber& value, std::uint64_t times = 1);
  void merge(const PowerSums& other);

  std::uint64_t count() const { return sums_[0].units.to_count(); }
  const BigNumber& sum() const { return sums_[1]; }
  // The sums that offset + factor * value would have given, in place of each value.
  PowerSums mapped(const BigNumber& offset, const BigNumber& factor) const;
  // The sums of the squares, and of the fourth powers, of the distances from the mean. There must be a value.
  std::pair<Fraction, Fraction> central() const;

 private:
  friend class Moments;

  std::array<BigNumber, most_power + 1> sums_;
};

// Gathers PowerSums from rows. A value of up to 37 digits costs no allocation and no big integer.
class Moments {
 public:
  // The third and fourth powers cost the most, and a test that has no use for them may leave them out.
  enum class UpTo : std::uint8_t { squares, fourth_powers };

  void add(const Amount& value, UpTo powers = UpTo::fourth_powers);
  void add_short(std::int64_t units, int scale) {
    ++count_;
    sum_.add_short(units, scale);
    squares_.add(Int128{units} * units, 2 * scale);
    add_higher_powers({units, scale});
  }
  void merge(const Moments& other);

  PowerSums power_sums() const;

 private:
  // A power is cut into limbs of a fixed number of bits, and each limb has a sum of its own.
  struct LimbSums {
    ExactSum cubes;
    ExactSum fourth_powers;
  };

  void add_higher_powers(const Scaled& value);

  std::uint64_t count_ = 0;
  ExactSum sum_;
  ExactSum squares_;
  std::vector<LimbSums> by_limb_;  // the lowest first
};

}  // namespace stratfold
