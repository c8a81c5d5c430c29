// An assignment of bundles to parts that knows what any change to it would cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/exact/int128.hpp"
#include "split/methods/bundle_search.hpp"
#include "split/methods/bundle_tally.hpp"

namespace stratfold {

// The cost is the squared distance of every class in every part from its share, plus that of the parts'
// sizes times (min(classes, 32) / 32)^2. Without the sizes, classes too small to divide would all go to the
// largest part; with few classes the sizes follow anyway, so they count for little.
//
// Costs are scaled by 512 times the sum of the weights, which makes every change a whole number. With rows
// and weights each totalling under 2^32, none reaches 2^110.
class BundlePlacement {
 public:
  // The bundles and the weights must outlive the placement.
  BundlePlacement(const BundleCounts& bundles, std::span<const std::uint64_t> weights,
                  std::vector<std::uint16_t> parts);

  const std::vector<std::uint16_t>& parts() const { return parts_; }
  std::vector<std::uint16_t> take_parts() && { return std::move(parts_); }
  std::uint32_t rows_in(std::uint16_t part) const { return sizes_[part]; }
  std::uint32_t rows() const { return rows_; }

  // What it costs to move one row between two parts that both hold just their share of its class.
  Int128 unit_cost() const { return Int128{class_factor} * weight_sum_; }

  // The change in cost if a bundle went to another part, or if bundles of two parts changed places.
  Int128 move_cost(std::size_t bundle, std::uint16_t to) const;
  Int128 swap_cost(std::size_t bundle, std::size_t other) const;

  // A hint for callers that walk the bundles in order: starts to load what the next few will need.
  void look_past(std::size_t bundle) const;

  void move(std::size_t bundle, std::uint16_t to);

 private:
  class Transfer;

  void prefetch(std::size_t bundle, std::uint16_t from, std::uint16_t to) const;

  static constexpr std::uint32_t many_classes = 32;
  static constexpr std::uint32_t class_factor = many_classes * many_classes;

  const BundleCounts& bundles_;
  std::span<const std::uint64_t> weights_;
  std::int64_t weight_sum_;
  std::uint32_t size_factor_;
  std::uint32_t rows_ = 0;
  std::vector<std::uint16_t> parts_;
  std::vector<std::uint32_t> sizes_;
  BundleTally tally_;
};

}  // namespace stratfold
