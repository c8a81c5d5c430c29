// The count, sum and sum of squares of exact decimals, from which the tests take their variances.
#pragma once

#include <cstdint>

#include "score/statistics/amount.hpp"

namespace stratfold {

class Moments {
 public:
  void add(const Amount& value) {
    ++count_;
    value.add_to(sum_);
    value.add_to(squares_, value);
  }
  void add_short(std::int64_t units, int scale) {
    ++count_;
    sum_.add_short(units, scale);
    squares_.add(Int128{units} * units, 2 * scale);
  }
  void add(const BigNumber& value, std::uint64_t times) {
    count_ += times;
    const BigNumber all = value * BigNumber{times};
    sum_.add(all);
    squares_.add(all * value);
  }
  void merge(const Moments& other) {
    count_ += other.count_;
    sum_.merge(other.sum_);
    squares_.merge(other.squares_);
  }

  std::uint64_t count() const { return count_; }
  BigNumber sum() const { return sum_.value(); }
  BigNumber squares() const { return squares_.value(); }
  // The sum of the squared distances from the mean. There must be a value.
  Fraction scatter() const {
    const BigNumber total = sum_.value();
    return (squares_.value() * BigNumber{count_} - total * total).fraction() / Fraction{count_};
  }

 private:
  std::uint64_t count_ = 0;
  ExactSum sum_;
  ExactSum squares_;
};

}  // namespace stratfold
