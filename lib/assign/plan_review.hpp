// Warns of what is wrong with a split's plans, once for all repeats.
#pragma once

#include <string>
#include <vector>

#include "assign/balance.hpp"
#include "assign/request.hpp"
#include "assign/strata.hpp"
#include "quota/parts.hpp"

namespace stratfold {

class PlanReview {
 public:
  // The arguments must outlive this. The weights are those of part_weights.
  PlanReview(const Strata& strata, const SplitRequest& request, Counts weights);

  void add(const Plan& plan);
  void warn(Observer& observer) const;

 private:
  std::string describe_missed_size(const Balance& balance) const;
  void warn_of_empty_parts(Observer& observer) const;
  void warn_of_absent_classes(Observer& observer) const;
  std::string cure_for_absence() const;

  const Strata& strata_;
  const SplitRequest& request_;
  Counts weights_;
  std::size_t sized_parts_;
  std::vector<bool> absent_;
  Faults imbalance_;
  std::string missed_size_;
};

}  // namespace stratfold
