// The standard errors that follow from sums alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/tally/hash.hpp"
#include "score/intervals/distribution.hpp"
#include "score/intervals/moments.hpp"

namespace stratfold {

// Where each model's value on each row is 0 or 1, so that a difference is -1, 0 or 1.
struct ZeroOneCounts {
  std::uint64_t rows;
  std::uint64_t ones;
  std::uint64_t minus_ones;

  static ZeroOneCounts of(const Moments& values);
};

// Of a model's figure, or of the difference between two models' figures. Below, a "value" is likewise one
// model's or a difference.
struct StandardError {
  std::optional<Fraction> square;
  DegreesOfFreedom degrees = {};
  std::string_view undefined_because = {};     // if there is no square
  std::optional<ZeroOneCounts> zero_one = {};  // only under paired_t

  static StandardError undefined(std::string_view because) { return {{}, {}, because}; }
};

// From each fold's difference. Training took all but one of `folds` parts; by default, there are as many
// parts as differences.
StandardError corrected_t_error(const std::vector<Fraction>& differences, std::optional<std::uint64_t> folds);

// From each row's loss.
StandardError paired_t_error(const Moments& losses);

// From the figure without each row, or without each block.
StandardError jackknife_error(const Moments& figures);

// From each row's placement: twice the rows of the other class that it is ranked rightly against, a tie
// counting half.
StandardError delong_error(const Moments& positives, const Moments& negatives);

// The losses of some rows of one cluster.
struct ClusterLosses {
  Digest cluster;
  std::uint64_t rows = 0;
  ExactSum sum = {};
};

// A cluster may be listed several times; this sorts the list. Each of `lone_rows` is a cluster of its own.
StandardError clustered_t_error(std::vector<ClusterLosses>& clusters, const Moments& lone_rows);

}  // namespace stratfold
