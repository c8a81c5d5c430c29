// Gathers the rows that share a key into bundles. Users keep seeds: their numbering may never change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "split/methods/bundle_search.hpp"
#include "split/methods/identified.hpp"
#include "split/methods/plan_review.hpp"

namespace stratfold {

// They are numbered in order of their digests, so the order of the rows is lost.
struct Bundles {
  std::vector<std::uint32_t> of_row;
  BundleCounts counts;

  // From the part of each bundle to that of each row.
  std::vector<Part> parts_of_rows(std::span<const Part> parts) const;
  // The rows, bundle by bundle.
  std::vector<std::uint32_t> rows_in_order() const;
};

class Bundler {
 public:
  // For so many rows, fewer than 2^32.
  explicit Bundler(std::size_t rows) : rows_(rows) {}

  // In the order of the input.
  void add(std::span<const IdentifiedRow> rows);
  // Throws Error if there are too few for the job's parts.
  Bundles finish(std::size_t classes, const Job& job) &&;

 private:
  Digest digest_of_lone(Digest row);

  std::size_t rows_;
  DigestIndex keys_;
  DigestIndex lone_rows_;
  std::vector<std::uint32_t> copies_;  // of each distinct lone row so far
  std::vector<std::uint32_t> key_of_row_;
  std::vector<std::uint32_t> class_of_row_;
};

// What is said when whole bundles miss their quotas.
DriftAdvice bundle_drift_advice();

}  // namespace stratfold
