// One model's statistics, and the scorers that read them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "score/metrics/scorer.hpp"

namespace stratfold {

class Model {
 public:
  // The request must have no conflict, and outlive the model.
  explicit Model(const ScoreRequest& request);

  // The first counts every row once.
  const Statistics& statistics() const { return statistics_; }

  // The rest needs this, which arrange_scores calls. A `threshold` is a place among the request's, or 0.
  void prepare(Classes classes);
  const Classes& classes(std::size_t threshold = 0) const {
    return classes_[classes_.size() > 1 ? threshold : 0];
  }

  std::uint64_t rows(Segments segments) const;
  Sheet score(Segments segments, std::size_t threshold, UndefinedFigures& undefined) const;
  // Under --threshold all, in place of that.
  void score_each_threshold(Segments segments, UndefinedFigures& undefined,
                            const VisitThreshold& visit) const;
  // As Scorer::score_without_each, for at least the metrics whose test is the block jackknife.
  std::vector<Sheet> score_without_each(Segments segments, const Blocks& blocks, std::size_t threshold,
                                        UndefinedFigures& undefined) const;
  // For a place among the request's metrics.
  Scorer& scorer_of(std::size_t metric) const { return *by_metric_[metric]; }

 private:
  const ScoreRequest* request_;
  Statistics statistics_;
  std::vector<std::unique_ptr<Scorer>> scorers_;
  std::vector<Scorer*> by_metric_;
  std::vector<Classes> classes_;  // for each threshold on one column of scores, or else one in all
};

}  // namespace stratfold
