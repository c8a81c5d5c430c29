// Counts the rows that are scored but deserve a warning. The example kept is the least, so that the warning
// is the same whatever the order of the rows.
#pragma once

#include <array>
#include <cstdint>

#include "score/statistics/amount.hpp"

namespace stratfold {

struct Oddity {
  std::uint64_t count = 0;
  Amount least;

  void note(const Amount& value, std::uint64_t times = 1) {
    if (times > 0 && (count == 0 || value < least)) least = value;
    count += times;
  }
};

struct Oddities {
  Oddity clipped;     // the true class's probability, where log-loss had to raise it
  Oddity unbalanced;  // the sum of a row's probabilities, where it is far from 1

  void merge(const Oddities& other) {
    clipped.note(other.clipped.least, other.clipped.count);
    unbalanced.note(other.unbalanced.least, other.unbalanced.count);
  }
};

}  // namespace stratfold
