// Judges how close each class is to its share of each part.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/exact/fraction.hpp"
#include "base/tally/keys.hpp"
#include "quota/plan.hpp"

namespace stratfold {

constexpr std::size_t shown_faults = 5;

struct Faults {
  std::uint64_t count = 0;
  std::vector<std::string> first;  // at most shown_faults

  void add(const Faults& later) {
    count += later.count;
    first.insert(first.end(), later.first.begin(), later.first.end());
    first.resize(std::min(first.size(), shown_faults));
  }
};

class Balance {
 public:
  static Fraction default_tolerance() { return {5, 100}; }

  // The plan must outlive this, and hold at least one row.
  Balance(const Plan& plan, std::size_t parts);
  // For sets of labels, where a row may be of several classes or of none: `sizes` are the rows of each part.
  Balance(const Plan& plan, std::vector<std::uint64_t> sizes);

  std::uint64_t count(std::size_t label, std::size_t part) const;
  const Plan& plan() const { return plan_; }
  const std::vector<std::uint64_t>& sizes() const { return sizes_; }
  // class count * part size / all rows
  Fraction expected(std::size_t label, std::size_t part) const {
    return {Integer(counts_[label]) * sizes_[part], rows_};
  }

  // The cells that are off by 2 rows or more, and by more than `tolerance` of what is expected; class by
  // class. `by_part`, if given, has a count for each part, to which they are added.
  Faults faults(const Fraction& tolerance, const StringList& labels, const std::vector<std::string>& parts,
                std::span<std::uint64_t> by_part = {}) const;

 private:
  const Plan& plan_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint64_t> sizes_;
  std::uint64_t rows_;
};

}  // namespace stratfold
