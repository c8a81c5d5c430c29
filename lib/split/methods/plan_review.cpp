#include "split/methods/plan_review.hpp"

#include <algorithm>
#include <numeric>

namespace stratfold {

PlanReview::PlanReview(const SplitRequest& request, const Tally<std::uint64_t>& classes,
                       std::vector<std::uint64_t> weights)
    : request_(request),
      classes_(classes),
      weights_(std::move(weights)),
      sized_parts_(weights_.size() -
                   static_cast<std::size_t>(std::count(weights_.begin(), weights_.end(), 0))),
      absent_(classes.size()) {}

void PlanReview::add(const Plan& plan) {
  for (std::size_t label = 0; label < plan.classes(); ++label) {
    if (plan.of(label).size() < sized_parts_) absent_[label] = true;
  }
}

void PlanReview::add(const Balance& outcome) {
  add(outcome.plan());
  if (missed_size_.empty()) missed_size_ = describe_missed_size(outcome);
  if (imbalance_.count == 0)
    imbalance_ = outcome.faults(Balance::default_tolerance(), classes_.keys(), request_.parts);
}

// An audit takes the sizes of the parts as it finds them, so it cannot see this.
std::string PlanReview::describe_missed_size(const Balance& outcome) const {
  const std::vector<std::uint64_t>& sizes = outcome.sizes();
  const std::uint64_t rows = std::reduce(sizes.begin(), sizes.end());
  const bool folds = request_.has_folds();
  for (std::size_t part = 0; part < sizes.size(); ++part) {
    const std::uint64_t least = folds ? rows / sizes.size() : weights_[part];
    const std::uint64_t most = least + (folds && rows % sizes.size() != 0);
    const std::uint64_t nearest = std::clamp(sizes[part], least, most);
    const std::uint64_t off = std::max(sizes[part], nearest) - std::min(sizes[part], nearest);
    if (off >= 2 && off * 4 > nearest) {
      return concat(folds ? "fold " : "", request_.parts[part], " has ", count_of(sizes[part], "row"),
                    " instead of ", nearest);
    }
  }
  return {};
}

void PlanReview::warn_of_drift(const DriftAdvice& advice, Observer& observer) const {
  if (imbalance_.count > 0) {
    observer.warn(concat(advice.cause, ", ", count_of(imbalance_.count, "cell is", "cells are"),
                         " further off than strat-check allows: ", imbalance_.first.front()),
                  advice.for_counts);
  }
  if (!missed_size_.empty()) observer.warn(concat(advice.cause, ", ", missed_size_), advice.for_sizes);
}

void PlanReview::warn_of_absence(Observer& observer, Cures cures, std::string_view noun,
                                 std::string_view nouns) const {
  const auto absent = static_cast<std::size_t>(std::count(absent_.begin(), absent_.end(), true));
  if (absent == 0) return;
  std::vector<std::string> names;
  for (std::size_t label = 0; label < absent_.size() && names.size() < shown_faults; ++label) {
    if (!absent_[label]) continue;
    names.push_back(
        concat(quote_key(classes_.keys()[label]), " (", count_of(classes_.cells()[label], "row"), ')'));
  }
  const bool folds = request_.has_folds();
  if (folds && request_.parts.size() > 2 && cures.empty()) cures.emplace_back("lower -k");
  cures.emplace_back(request_.bins > 0 ? "use fewer --bins" : concat("merge rare ", nouns));
  cures.emplace_back("add rows");
  observer.warn(concat(count_of(absent, concat(noun, " is"), concat(nouns, " are")), " absent from some ",
                       folds ? "fold" : "part", ": ", some_of(names, shown_faults, absent)),
                std::move(cures));
}

bool PlanReview::could_spread() const {
  for (std::size_t label = 0; label < absent_.size(); ++label) {
    if (absent_[label] && classes_.cells()[label] >= sized_parts_) return true;
  }
  return false;
}

bool PlanReview::classes_are_single() const {
  const auto singles = static_cast<std::size_t>(std::ranges::count(classes_.cells(), 1));
  return sized_parts_ > 1 && singles > 1 && singles * 2 > classes_.size();
}

}  // namespace stratfold
