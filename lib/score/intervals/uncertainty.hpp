// The intervals of a model's figures, or of their differences from a base's, by each metric's own test.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "score/intervals/estimator.hpp"
#include "score/metrics/model.hpp"

namespace stratfold {

// The estimators that one model's tests need.
class Estimators {
 public:
  // None, as for a base.
  Estimators() = default;
  // The request must outlive them.
  explicit Estimators(const ScoreRequest& request);

  static bool are_needed(const ScoreRequest& request) { return !Estimators(request).statistics_.empty(); }

  const Statistics& statistics() const { return statistics_; }
  // For a place among the request's metrics, whose test needs one.
  Estimator& of_metric(std::size_t metric) const { return *by_metric_[metric]; }

 private:
  Statistics statistics_;
  std::vector<Estimator*> by_metric_;
};

// Where terms are rounded, equal values need not come out equal. So a standard error, or a difference, of at
// most this counts as 0.
Fraction rounding_noise(const Metric& metric, Test test);
// The nearest multiple of such a noise, or the value itself if the noise is 0.
Fraction round_to_noise(const Fraction& value, const Fraction& noise);

// The rows behind a row of a report: those of a group, or of one of its folds.
struct ScoredSample {
  std::string_view key;  // which its segments share, but for the block
  Segments segments;
  std::size_t threshold = 0;
};

// A model's figure beside the base's.
struct Comparison {
  Figure base;
  Figure value;
  Test test;  // the metric's, unless the rows call for another
  Figure difference = {};
  Interval interval = {};
};

// The intervals of one model on a sample that has rows. It computes what is first asked for, and keeps it.
// Below, a metric is a place among the request's.
class Uncertainty {
 public:
  // The arguments must outlive it.
  Uncertainty(const Model& model, const Estimators& estimators, const ScoredSample& sample,
              const ScoreRequest& request, IntervalMaker& maker)
      : model_(model),
        estimators_(estimators),
        sample_(sample),
        request_(request),
        maker_(maker),
        unreported_(request),
        estimated_(request.metrics.size()) {}
  Uncertainty(const Uncertainty&) = delete;
  Uncertainty& operator=(const Uncertainty&) = delete;

  // For a figure that is defined. The class is Classes::none except under --average none.
  Interval around(std::size_t metric, ClassId id, const Figure& figure);
  // Each model has one figure or, for corrected_t, one for each fold.
  Comparison compare(std::size_t metric, const std::vector<Figure>& figures, Uncertainty& base,
                     const std::vector<Figure>& base_figures);

 private:
  // The rows that have some weight.
  struct CountedSample {
    std::uint64_t rows;
    RowsByClass classes;
  };

  // In each of these, `base` is null unless models are compared.
  Estimator::Query query(std::size_t metric, const Uncertainty* base) const;
  std::optional<ZeroOneCounts> count_ones(std::size_t metric, const Uncertainty* base) const;
  Estimate estimate(std::size_t metric, ClassId id, Fraction value, Uncertainty* base, bool is_share);
  StandardError standard_error(std::size_t metric, ClassId id, Uncertainty* base);
  StandardError block_jackknife(std::size_t metric, ClassId id, Uncertainty* base);

  Interval between_order_statistics(std::size_t metric);
  Fraction rows_behind(std::size_t metric, ClassId id);
  const Blocks& blocks();
  const Figure& figure_without(std::size_t block, std::size_t metric, ClassId id);

  const Model& model_;
  const Estimators& estimators_;
  ScoredSample sample_;
  const ScoreRequest& request_;
  IntervalMaker& maker_;
  UndefinedFigures unreported_;  // figures without a block are not printed
  std::optional<Blocks> blocks_;
  std::vector<Sheet> without_each_;
  std::vector<std::optional<ErrorsByClass>> estimated_;
  std::map<const Scorer*, CountedSample> counted_;
};

}  // namespace stratfold
