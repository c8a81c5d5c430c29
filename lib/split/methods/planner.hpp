// From a request and the class counts to the sizes of the parts and a plan. Users keep seeds: no result may
// change.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "quota/parts.hpp"
#include "split/methods/plan_review.hpp"
#include "split/methods/random.hpp"
#include "split/methods/request.hpp"

namespace stratfold {

// The rows of each part, or 1 for each fold. Throws Error, about `source`, if the request cannot be met.
std::vector<std::uint64_t> part_weights(const SplitRequest& request, Counts counts,
                                        const std::string& source);
// Doubts a part that was asked for with a share above 0, but whose weight is 0 after rounding.
void doubt_rounded_parts(const SplitRequest& request, Counts weights, Observer& observer);
// `weights` are those of part_weights.
Plan make_plan(const SplitRequest& request, Counts counts, Counts weights, Random& random);

// The three steps above, for a method that follows its plans to the row.
class Planner {
 public:
  // The request and the classes, none of them without rows, must outlive this.
  Planner(const SplitRequest& request, const Tally<std::uint64_t>& classes, const std::string& source);

  // The plan of a round, made with the first draws of its stream.
  Plan plan(Random& random);
  // Raises doubts and warnings. Call it once, after all plans.
  void review(Observer& observer) const;

 private:
  void review(const Holdouts& holdouts, Observer& observer) const;
  void review(const Folds& folds, Observer& observer) const;
  void review(const PerClass& sample, Observer& observer) const;

  const SplitRequest& request_;
  const Tally<std::uint64_t>& classes_;
  std::vector<std::uint64_t> weights_;
  PlanReview review_;
};

}  // namespace stratfold
