// Warns of classes that some part lacks, and of counts and sizes that are far off, once for all rounds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/tally.hpp"
#include "split/methods/balance.hpp"
#include "split/methods/request.hpp"

namespace stratfold {

// What is said of a method that cannot follow quotas to the row.
struct DriftAdvice {
  std::string cause;  // such as "with whole groups"
  Cures for_counts;
  Cures for_sizes;
};

class PlanReview {
 public:
  // The request and the classes must outlive this. `weights` has the rows that each part should have, or 1
  // for each fold.
  PlanReview(const SplitRequest& request, const Tally<std::uint64_t>& classes,
             std::vector<std::uint64_t> weights);

  // A round that follows its plan.
  void add(const Plan& plan);
  // What a round that had no plan came to.
  void add(const Balance& outcome);

  // `noun` is what a class is called, in the singular and the plural. Without `cures`, those that any method
  // has are offered.
  void warn_of_absence(Observer& observer, Cures cures = {}, std::string_view noun = "class",
                       std::string_view nouns = "classes") const;
  void warn_of_drift(const DriftAdvice& advice, Observer& observer) const;

  // Whether some class that is absent from a part has a row for each.
  bool could_spread() const;
  // Whether most classes have one row, as when the labels are really ids.
  bool classes_are_single() const;

 private:
  std::string describe_missed_size(const Balance& outcome) const;

  const SplitRequest& request_;
  const Tally<std::uint64_t>& classes_;
  std::vector<std::uint64_t> weights_;
  std::size_t sized_parts_;
  std::vector<bool> absent_;
  Faults imbalance_;
  std::string missed_size_;
};

}  // namespace stratfold
