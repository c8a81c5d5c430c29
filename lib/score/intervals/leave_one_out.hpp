// A model's figure of labels without one of its rows, in time that does not grow with the rows or the
// classes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "score/intervals/estimator.hpp"
#include "score/metrics/confusion.hpp"

namespace stratfold {

// Some rows to which one model gives the same answer, and whose actuals are the same.
struct Answer {
  // One for a label. For sets, one for each label of either, which is Classes::none in the set that lacks it.
  // A masked label has Classes::masked and then its class.
  std::vector<Sheet::ClassPair> pairs;
  bool missing = false;  // a set is, and so is wrong even where the actual is empty
  std::uint64_t rows = 0;

  bool is_right() const;
  // For a metric that is_share: whether such a row is in its numerator; nothing if it is not in its
  // denominator.
  std::optional<bool> counts_for(const Metric& metric, const Classes& classes) const;
};

// The classes stay those of all the rows, even where the row left out is the last of its class.
class LeaveOneOut {
 public:
  // The metric reads labels, and its figure for all the answers is defined.
  LeaveOneOut(const Metric& metric, std::span<const Answer> answers, const Classes& classes,
              const ScoreRequest& request);

  // Without one of that answer's rows; nothing if it is undefined. It has guard_places, and may be a few
  // units off.
  std::optional<BigNumber> without(const Answer& answer) const;

 private:
  // An average of classes or of rows is terms / weight, in units of the last guard place.
  struct Mean {
    Integer terms;
    Integer weight;
  };
  // What the figure is made of.
  struct Sums {
    LabelSums labels;
    ClassTotals pooled;  // the positive class, or all of them
    Mean mean;
  };

  bool is_pooled(ClassId id) const {
    return average_ ? average_ == Average::micro && classes_.is_averaged(id) : id == classes_.positive();
  }
  void add_to_mean(const ClassTotals& whole);
  void take_row(const ClassTotals& whole, const ClassTotals& row, Sums& sums) const;
  Integer term_of(const ClassTotals& totals) const;
  Integer term_of_row(const Answer& answer) const;
  Figure figure_of(const Sums& sums) const;

  const LabelMetric& metric_;
  std::optional<Average> average_;
  const Classes& classes_;
  ConfusionTotals totals_;  // of all the rows, but their `all` is one row less
  Sums sums_;
  // For each class of totals_, if the figure is their mean: what that loses with a row of each kind.
  std::vector<std::array<Mean, 4>> losses_;
};

// The jackknife of each class's own figure, for one model.
ErrorsByClass jackknife_each_class(const Metric& metric, std::span<const Answer> answers,
                                   const Classes& classes, const ScoreRequest& request);

constexpr std::string_view undefined_without_a_row = "a figure is undefined without one of the rows";

}  // namespace stratfold
