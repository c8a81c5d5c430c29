// Exact numbers in order, each with the total weight of the rows that hold it.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "base/exact/multiset.hpp"
#include "score/statistics/amount.hpp"

namespace stratfold {

// Takes 24 bytes for each distinct short value, and at most as much again in slack. Values of weight 0 are
// not kept.
class WeightedValues {
 public:
  // Visits the values in ascending order. They must outlive it and not change.
  class Cursor {
   public:
    explicit Cursor(WeightedValues& values);
    bool done() const { return weight_.units == 0; }
    const Ordinal& value() const { return value_; }
    const BigNumber& weight() const { return weight_; }
    void next();

   private:
    const WeightedValues* values_;
    std::size_t position_ = 0;
    std::map<Ordinal, BigNumber>::const_iterator long_;
    Ordinal value_;
    BigNumber weight_;
  };

  void add(const Ordinal& value, const Number& weight);
  void add(const Ordinal& value, const BigNumber& weight);
  void merge(WeightedValues&& other);
  // Sorts now what a cursor would have to.
  void settle() { entries_.sort(); }

  // No weight has a greater scale than the total.
  BigNumber total() const;

 private:
  // Entries of one value stay apart if their weights differ in scale, or would overflow.
  struct Entry {
    std::uint64_t lead;
    int magnitude;
    int scale;
    std::int64_t units;

    bool operator<(const Entry& other) const {
      return std::tie(magnitude, lead, scale) < std::tie(other.magnitude, other.lead, other.scale);
    }
    bool absorb(const Entry& equal) {
      std::int64_t sum = 0;
      if (__builtin_add_overflow(units, equal.units, &sum)) return false;
      units = sum;
      return true;
    }
  };

  Multiset<Entry> entries_;
  std::map<Ordinal, BigNumber> long_;  // where the value or the weight is too long for an entry
};

}  // namespace stratfold
