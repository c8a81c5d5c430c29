#include "score/metrics.hpp"

#include <array>

namespace stratfold {
namespace {

using enum Term;

Fraction total(const ErrorSums& sums, Term term) {
  return sums.value(term).fraction();
}

Fraction mean(const ErrorSums& sums, Term term) {
  return total(sums, term) / Fraction{sums.rows()};
}

Figure mae(const ErrorSums& sums) {
  return mean(sums, absolute_error);
}

Figure mse(const ErrorSums& sums) {
  return mean(sums, squared_error);
}

Figure rmse(const ErrorSums& sums) {
  return Figure::root(mean(sums, squared_error));
}

Figure r2(const ErrorSums& sums) {
  const Fraction spread = total(sums, squared_actual) - total(sums, actual) * mean(sums, actual);
  return Figure::ratio(spread - total(sums, squared_error), spread);
}

Figure bias(const ErrorSums& sums) {
  return mean(sums, error);
}

Figure max_error(const ErrorSums& sums) {
  return total(sums, largest_error);
}

Figure mape(const ErrorSums& sums) {
  return sums.value(zero_actuals).units > 0 ? Figure() : mean(sums, relative_error);
}

Figure wape(const ErrorSums& sums) {
  return Figure::ratio(total(sums, absolute_error), total(sums, absolute_actual));
}

Figure precision(const ClassTotals& totals) {
  return Figure::ratio({totals.correct}, {totals.predicted});
}

Figure recall(const ClassTotals& totals) {
  return Figure::ratio({totals.correct}, {totals.actual});
}

Figure f1(const ClassTotals& totals) {
  return Figure::ratio({totals.correct * 2}, {totals.actual + totals.predicted});
}

Figure accuracy(const ConfusionTotals& totals) {
  return Fraction{totals.correct, totals.rows};
}

Figure balanced_accuracy(const ConfusionTotals& totals) {
  std::vector<Figure> recalls;
  for (const ClassTotals& one : totals.classes) {
    if (one.actual > 0) recalls.push_back(recall(one));
  }
  return Figure::mean(recalls);
}

// Of all pairs of a row from each side, those in the same class.
Integer matching_pairs(const ConfusionTotals& totals, Integer ClassTotals::*left,
                       Integer ClassTotals::*right) {
  Integer pairs;
  for (const ClassTotals& one : totals.classes) pairs += one.*left * one.*right;
  return pairs;
}

Figure kappa(const ConfusionTotals& totals) {
  const Integer chance = matching_pairs(totals, &ClassTotals::actual, &ClassTotals::predicted);
  return Figure::ratio({totals.correct * totals.rows - chance}, {totals.rows * totals.rows - chance});
}

Figure mcc(const ConfusionTotals& totals) {
  const auto spread = [&](Integer ClassTotals::*side) {
    return totals.rows * totals.rows - matching_pairs(totals, side, side);
  };
  const Integer covariance =
      totals.correct * totals.rows - matching_pairs(totals, &ClassTotals::actual, &ClassTotals::predicted);
  const Integer spreads = spread(&ClassTotals::actual) * spread(&ClassTotals::predicted);
  return spreads == 0 ? Figure() : Figure::root({covariance * abs(covariance), spreads});
}

Figure auc(const RankTotals& totals) {
  return Figure::ratio({totals.doubled_wins}, {totals.positives * totals.negatives * 2});
}

constexpr bool irrational = false;

constexpr std::array metrics{
    Metric{"mae", mae, {}, terms_of(absolute_error)},
    Metric{"mse", mse, {}, terms_of(squared_error)},
    Metric{"rmse", rmse, {}, terms_of(squared_error), irrational},
    Metric{"r2", r2, "the actuals are all equal", terms_of(squared_error, actual, squared_actual)},
    Metric{"bias", bias, {}, terms_of(error)},
    Metric{"max-error", max_error, {}, terms_of(largest_error)},
    Metric{"mape", mape, "an actual is zero", terms_of(relative_error, zero_actuals), irrational},
    Metric{"wape", wape, "every actual is zero", terms_of(absolute_error, absolute_actual)},
    Metric{"accuracy", accuracy},
    Metric{"balanced-accuracy", balanced_accuracy},
    Metric{"kappa", kappa, "actuals and predictions are all one class"},
    Metric{"mcc", mcc, "the actuals or the predictions are all one class", 0, irrational},
    Metric{"precision", precision, "a class is never predicted"},
    Metric{"recall", recall, "a class is never actual"},
    Metric{"f1", f1, "a class is neither actual nor predicted"},
    Metric{"auc", auc, "the actuals are all positive or all negative"},
};

}  // namespace

Family Metric::family() const {
  if (std::holds_alternative<OfErrors>(compute)) return Family::regression;
  return std::holds_alternative<OfRanks>(compute) ? Family::ranking : Family::classification;
}

std::span<const Metric> all_metrics() {
  return metrics;
}

const Metric* find_metric(std::string_view name) {
  for (const Metric& metric : metrics) {
    if (metric.name == name) return &metric;
  }
  return nullptr;
}

}  // namespace stratfold
