// The standard errors that follow from sums alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "score/intervals/distribution.hpp"
#include "score/intervals/moments.hpp"

namespace stratfold {

// Of the difference between two models' figures.
struct StandardError {
  std::optional<Fraction> square;
  DegreesOfFreedom freedom = {};
  std::string_view undefined_because = {};  // if there is no square

  static StandardError undefined(std::string_view because) { return {{}, {}, because}; }
};

// From each fold's difference. Training took all but one of `folds` parts; by default, there are as many
// parts as differences.
StandardError corrected_t_error(const std::vector<Fraction>& differences, std::optional<std::uint64_t> folds);

// From each row's difference in loss.
StandardError paired_t_error(const Moments& differences);

// From the difference without each row.
StandardError jackknife_error(const Moments& differences);

// From each row's difference in placement: twice the rows of the other class that it is ranked rightly
// against, a tie counting half.
StandardError delong_error(const Moments& positives, const Moments& negatives);

// Takes the rows' differences in loss, summed over each bundle of rows that depend on each other.
class BundleSums {
 public:
  void add(std::uint64_t rows, const BigNumber& sum);
  StandardError clustered_t_error() const;

 private:
  std::uint64_t bundles_ = 0;
  Integer rows_;
  Integer squared_rows_;
  BigNumber sums_;
  BigNumber squared_sums_;
  BigNumber sums_times_rows_;
};

}  // namespace stratfold
