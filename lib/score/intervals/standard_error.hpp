// The standard errors that follow from sums alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/tally/hash.hpp"
#include "score/intervals/moments.hpp"

namespace stratfold {

// Of a model's figure, or of the difference between two models' figures. Below, a "value" is likewise one
// model's or a difference. Each unit, which is a row, a cluster, a block or a fold, has a share of it.
struct StandardError {
  std::optional<Fraction> square;  // the sum of the squares of the shares
  std::uint64_t units = 0;
  std::optional<Fraction> fourth_powers = {};  // the sum of those of the shares, unless the test ignores it
  std::string_view undefined_because = {};     // if there is no square

  static StandardError undefined(std::string_view because) { return {{}, 0, {}, because}; }

  // For a square above 0: one less than the units, or fewer where a few of them have most of the error.
  std::uint64_t degrees_of_freedom() const;
};

// From each fold's difference. Training took all but one of `folds` parts; by default, there are as many
// parts as differences.
StandardError corrected_t_error(const std::vector<Fraction>& differences, std::optional<std::uint64_t> folds);

// From each row's loss.
StandardError paired_t_error(const PowerSums& losses);

// From the figure without each row, or without each block.
StandardError jackknife_error(const PowerSums& figures);

// From each row's placement: twice the rows of the other class that it is ranked rightly against, a tie
// counting half.
StandardError delong_error(const PowerSums& positives, const PowerSums& negatives);

// The losses of some rows of one cluster.
struct ClusterLosses {
  Digest cluster;
  std::uint64_t rows = 0;
  ExactSum sum = {};
};

// The jackknife of a mean, over clusters. A cluster may be listed several times; this sorts the list. Each of
// `lone_rows` is a cluster of its own.
StandardError clustered_t_error(std::vector<ClusterLosses>& clusters, const PowerSums& lone_rows);

}  // namespace stratfold
