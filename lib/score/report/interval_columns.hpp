// The columns that --interval adds to a report of scores.
#pragma once

#include <set>

#include "score/intervals/interval.hpp"
#include "score/intervals/uncertainty.hpp"

namespace stratfold {

class IntervalColumns {
 public:
  // The request has a design. `figures` says which group is in hand. Both must outlive the columns.
  IntervalColumns(const ScoreRequest& request, const UndefinedFigures& figures)
      : request_(request), figures_(figures), maker_(request.design.value().level) {}

  // Puts the two ends of its interval after each figure of the sheet, which is the model's on this sample.
  void insert(Sheet& sheet, const Model& model, const Estimators& estimators, const ScoredSample& sample);
  // Of the intervals so far that are undefined though their figure is not.
  void warn(Observer& observer) const;

 private:
  void insert(ScoreRow& row, ClassId id, Uncertainty& uncertainty);

  const ScoreRequest& request_;
  const UndefinedFigures& figures_;
  IntervalMaker maker_;
  std::uint64_t undefined_ = 0;
  NotedGroups undefined_in_;
  std::set<std::string_view> undefined_because_;
};

}  // namespace stratfold
