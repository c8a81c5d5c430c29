// Each row's own figure, for the metrics that are means over rows.
#pragma once

#include <vector>

#include "score/metrics/classes.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold {

bool is_mean_over_rows(const Metric& metric, const ScoreRequest& request);

// One model's figures of one metric, for a batch at a time. It is one thread's.
class RowFigures {
 public:
  // The metric is_mean_over_rows. The arguments must outlive it.
  RowFigures(const Metric& metric, const ScoreRequest& request, const Classes& classes);

  // `names` are needed only for predictions that are labels, or are cut into them.
  void read(const ScoredRows& batch, const IdNames& names);

  // A known row's figure is its dividend over its divisor. It is undefined if that is 0.
  const Amount& dividend(std::size_t row) const { return dividends_[row]; }
  std::uint64_t divisor(std::size_t row) const { return divisors_.empty() ? 1 : divisors_[row]; }

 private:
  void read_losses(const ScoredRows& batch);
  void read_labels(const ScoredRows& batch, const IdNames& names);
  void read_sets(const ScoredRows& batch);

  const Metric& metric_;
  const ScoreRequest& request_;
  const Classes& classes_;
  std::vector<Amount> dividends_;
  std::vector<std::uint64_t> divisors_;  // none if all are 1
  std::vector<ClassId> actual_classes_;  // by the id of a label
  std::vector<ClassId> predicted_classes_;
};

}  // namespace stratfold
