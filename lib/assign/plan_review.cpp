#include "assign/plan_review.hpp"

#include <algorithm>

#include "text/message.hpp"

namespace stratfold {

PlanReview::PlanReview(const Strata& strata, const SplitRequest& request, Counts weights)
    : strata_(strata),
      request_(request),
      weights_(weights),
      sized_parts_(weights.size() - static_cast<std::size_t>(std::count(weights.begin(), weights.end(), 0))),
      absent_(strata.counts().size()) {}

void PlanReview::add(const Plan& plan) {
  for (std::size_t label = 0; label < plan.classes(); ++label)
    absent_[label] = absent_[label] || plan.of(label).size() < sized_parts_;
  if (request_.method != Method::together) return;
  const Balance balance(plan, request_.parts.size());
  if (missed_size_.empty()) missed_size_ = describe_missed_size(balance);
  if (imbalance_.count == 0)
    imbalance_ = balance.faults(Balance::default_tolerance(), strata_.classes().keys(), request_.parts);
}

void PlanReview::warn(Observer& observer) const {
  warn_of_empty_parts(observer);
  warn_of_absent_classes(observer);
  if (imbalance_.count > 0) {
    observer.warn(concat("with whole groups, ", count_of(imbalance_.count, "cell is", "cells are"),
                         " further off than strat-check allows: ", imbalance_.first.front(),
                         "; use fewer parts or a finer key, or audit with a wider --tolerance"));
  }
  if (!missed_size_.empty())
    observer.warn(concat("with whole groups, ", missed_size_, "; use fewer or larger parts, or a finer key"));
}

// An audit takes the sizes of the parts as it finds them, so it cannot see this.
std::string PlanReview::describe_missed_size(const Balance& balance) const {
  const Counts sizes = balance.sizes();
  for (std::size_t part = 0; part < sizes.size(); ++part) {
    const std::uint64_t least = request_.folds ? strata_.rows() / sizes.size() : weights_[part];
    const std::uint64_t most = least + (request_.folds && strata_.rows() % sizes.size() != 0);
    const std::uint64_t nearest = std::clamp(sizes[part], least, most);
    const std::uint64_t off = std::max(sizes[part], nearest) - std::min(sizes[part], nearest);
    if (off >= 2 && off * 4 > nearest) {
      return concat(request_.folds ? "fold " : "", request_.parts[part], " has ",
                    count_of(sizes[part], "row"), " instead of ", nearest);
    }
  }
  return {};
}

// A part may be asked to be empty; this is for one that only the rounding empties.
void PlanReview::warn_of_empty_parts(Observer& observer) const {
  if (request_.folds) return;
  const Integer rows = strata_.rows();
  std::vector<std::string> names;
  Integer least_held_out;
  for (std::size_t part = 0; part < request_.sizes.size(); ++part) {
    least_held_out += request_.sizes[part].rows(rows, Rounding::down);
    if (weights_[part] == 0 && request_.sizes[part].rows(rows, Rounding::up) > 0)
      names.push_back(request_.parts[part]);
  }
  const auto warn_of = [&](const std::string& parts, std::string_view cure) {
    observer.warn(concat("of ", count_of(rows, "row"), ", rounding leaves none for ", parts, "; ", cure));
  };
  if (!names.empty()) warn_of(some_of(names, shown_faults), "ask for a larger share, or pass --round up");
  if (weights_.back() == 0 && least_held_out < rows)
    warn_of(request_.parts.back(), "hold out less, or pass --round down");
}

void PlanReview::warn_of_absent_classes(Observer& observer) const {
  const auto absent = static_cast<std::size_t>(std::count(absent_.begin(), absent_.end(), true));
  if (absent == 0) return;
  std::vector<std::string> names;
  for (std::size_t label = 0; label < absent_.size() && names.size() < shown_faults; ++label) {
    if (absent_[label])
      names.push_back(concat(quote_key(strata_.classes().keys()[label]), " (",
                             count_of(strata_.counts()[label], "row"), ')'));
  }
  observer.warn(concat(count_of(absent, "class is", "classes are"), " absent from some ",
                       request_.folds ? "fold" : "part", ": ", some_of(names, shown_faults, absent), "; ",
                       cure_for_absence()));
}

std::string PlanReview::cure_for_absence() const {
  const std::string fewer_classes = request_.bins > 0 ? "use fewer --bins" : "merge rare classes";
  if (request_.folds) return "lower -k, or " + fewer_classes;
  // A class with fewer rows than there are parts cannot be in them all.
  bool can_be_spread = false;
  for (std::size_t label = 0; label < absent_.size(); ++label)
    can_be_spread |= absent_[label] && strata_.counts()[label] >= sized_parts_;
  if (!can_be_spread) return fewer_classes + " or add rows (--at-least needs a row for each part)";
  return request_.method == Method::together || request_.at_least > 0
             ? fewer_classes
             : "pass --at-least 1, or " + fewer_classes;
}

}  // namespace stratfold
