// The columns that --interval adds to a report of scores.
#pragma once

#include <set>

#include "score/intervals/interval.hpp"
#include "score/intervals/uncertainty.hpp"

namespace stratfold {

class IntervalColumns {
 public:
  // The request has a design, and must outlive the columns.
  explicit IntervalColumns(const ScoreRequest& request)
      : request_(request), maker_(request.design.value().level) {}

  // Puts the two ends of its interval after each of the row's figures. `id` is as for Uncertainty.
  void insert(ScoreRow& row, ClassId id, Uncertainty& uncertainty);
  // Of the intervals so far that were clipped, and of those that are undefined though their figure is not.
  void warn(Observer& observer) const;

 private:
  Interval around(const Fraction& figure, std::size_t metric, ClassId id, Uncertainty& uncertainty);
  void clip(Interval& interval, FigureRange range);

  const ScoreRequest& request_;
  IntervalMaker maker_;
  std::uint64_t clipped_ = 0;
  std::uint64_t undefined_ = 0;
  std::set<std::string_view> undefined_because_;
};

}  // namespace stratfold
