// The standard errors of a model's figures, or of their differences from a base's, by each metric's own test.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "score/intervals/estimator.hpp"
#include "score/metrics/model.hpp"

namespace stratfold {

// Those that one model's tests need.
class Estimators {
 public:
  // None, as for a base.
  Estimators() = default;
  // The request must outlive them.
  explicit Estimators(const ScoreRequest& request);

  const Statistics& statistics() const { return statistics_; }
  // For a place among the request's metrics, whose test needs one.
  Estimator& of_metric(std::size_t metric) const { return *by_metric_[metric]; }

 private:
  Statistics statistics_;
  std::vector<Estimator*> by_metric_;
};

// The rows behind a row of a report: those of a group, or of one of its folds.
struct ScoredSample {
  std::string_view key;  // which its segments share, but for the block
  Segments segments;
  std::size_t threshold = 0;
};

// Of one model on a sample that has rows. It computes what is first asked for, and keeps it.
class Uncertainty {
 public:
  // The arguments must outlive it.
  Uncertainty(const Model& model, const Estimators& estimators, const ScoredSample& sample,
              const ScoreRequest& request)
      : model_(model),
        estimators_(estimators),
        sample_(sample),
        request_(request),
        unreported_(request),
        estimated_(request.metrics.size()) {}
  Uncertainty(const Uncertainty&) = delete;
  Uncertainty& operator=(const Uncertainty&) = delete;

  // For a figure that is defined, and a test other than corrected_t and wilson, which need none of this. The
  // class is Classes::none except under --average none. `base` is null unless models are compared.
  StandardError standard_error(std::size_t metric, ClassId id, Uncertainty* base);

 private:
  StandardError block_jackknife(std::size_t metric, ClassId id, Uncertainty* base);
  const Figure& figure_without(std::size_t block, std::size_t metric, ClassId id);

  const Model& model_;
  const Estimators& estimators_;
  ScoredSample sample_;
  const ScoreRequest& request_;
  UndefinedFigures unreported_;  // figures without a block are not printed
  std::vector<Sheet> without_each_;
  std::vector<std::optional<ErrorsByClass>> estimated_;
};

// Where terms are rounded, equal values need not come out equal. So a standard error, or a difference, of at
// most this counts as 0.
Fraction rounding_noise(const Metric& metric, Test test);

}  // namespace stratfold
