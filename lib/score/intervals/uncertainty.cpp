#include "score/intervals/uncertainty.hpp"

#include <algorithm>

namespace stratfold {

Estimators::Estimators(const ScoreRequest& request) {
  Estimator* of_labels = nullptr;  // one serves them all
  const auto keep = [&](std::unique_ptr<Estimator> estimator) {
    Estimator* const kept = estimator.get();
    statistics_.push_back(std::move(estimator));
    return kept;
  };
  for (std::size_t i = 0; request.design && i < request.metrics.size(); ++i) {
    const Metric& metric = *request.metrics[i];
    const Test test = request.design->tests[i];
    if (test == Test::corrected_t || test == Test::wilson || test == Test::block_jackknife) {
      by_metric_.push_back(nullptr);
    } else if (metric.reads == Reads::label) {
      if (!of_labels) of_labels = keep(estimate_from_labels(request));
      by_metric_.push_back(of_labels);
    } else {
      by_metric_.push_back(
          keep(test == Test::delong ? estimate_from_ranks(request) : estimate_from_losses(metric, request)));
    }
  }
}

StandardError Uncertainty::standard_error(std::size_t metric, ClassId id, Uncertainty* base) {
  const Test test = request_.design->tests[metric];
  if (test == Test::block_jackknife) return block_jackknife(metric, id, base);
  if (!estimated_[metric]) {
    estimated_[metric] = estimators_.of_metric(metric).errors(
        {*request_.metrics[metric], test, sample_.key, model_.classes(sample_.threshold),
         base ? &base->model_.classes(sample_.threshold) : nullptr});
  }
  return estimated_[metric]->at(id);
}

// Each of the sample's segments is its rows in one block.
StandardError Uncertainty::block_jackknife(std::size_t metric, ClassId id, Uncertainty* base) {
  if (sample_.segments.size() < 2) return StandardError::undefined("the rows fall in fewer than two blocks");
  const Figure zero = Fraction{};
  Moments figures;
  for (std::size_t block = 0; block < sample_.segments.size(); ++block) {
    const Figure& own = figure_without(block, metric, id);
    const Figure& other = base ? base->figure_without(block, metric, id) : zero;
    if (!own.defined() || !other.defined())
      return StandardError::undefined("a figure is undefined without one of the blocks");
    figures.add(guarded_quotient(base ? own.fraction() - other.fraction() : own.fraction()), 1);
  }
  return jackknife_error(figures);
}

const Figure& Uncertainty::figure_without(std::size_t block, std::size_t metric, ClassId id) {
  if (without_each_.empty())
    without_each_ = model_.score_without_each(sample_.segments, sample_.threshold, unreported_);
  const Sheet& sheet = without_each_[block];
  return (id == Classes::none ? sheet.whole : sheet.by_class.at(id)).figures[metric];
}

Fraction rounding_noise(const Metric& metric, Test test) {
  const bool leaves_out = test == Test::jackknife || test == Test::block_jackknife;
  if (metric.exactness == Exactness::fraction && !leaves_out) return {};
  // A few places more than are ever printed.
  constexpr int fewest_places = most_logarithm_digits + 3;
  const int places = metric.exactness == Exactness::logarithm ? 0
                     : leaves_out                             ? metric.jackknife_places
                                                              : guard_places;
  return {1, Integer::power_of_ten(std::max(places - 12, fewest_places))};
}

}  // namespace stratfold
