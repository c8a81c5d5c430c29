#include "score/report/interval_columns.hpp"

namespace stratfold {

void IntervalColumns::insert(ScoreRow& row, ClassId id, Uncertainty& uncertainty) {
  std::vector<Figure> figures;
  for (std::size_t metric = 0; metric < row.figures.size(); ++metric) {
    const Figure& figure = row.figures[metric];
    const Interval interval =
        figure.defined() ? around(figure.fraction(), metric, id, uncertainty) : Interval();
    figures.insert(figures.end(), {figure, interval.low, interval.high});
  }
  row.figures = std::move(figures);
}

Interval IntervalColumns::around(const Fraction& figure, std::size_t metric, ClassId id,
                                 Uncertainty& uncertainty) {
  const Metric& kind = *request_.metrics[metric];
  const Test test = request_.design->tests[metric];
  if (test == Test::wilson) return maker_.around_share(figure.numerator, figure.denominator);
  const StandardError error = uncertainty.standard_error(metric, id, nullptr);
  if (kind.is_share_of_ones && error.zero_one)
    return maker_.around_share(error.zero_one->ones, error.zero_one->rows);
  Interval interval = maker_.around_figure(figure, error, rounding_noise(kind, test));
  if (interval.low.defined()) {
    clip(interval, request_.range_of(kind));
  } else {
    ++undefined_;
    undefined_because_.insert(interval.undefined_because);
  }
  return interval;
}

void IntervalColumns::clip(Interval& interval, FigureRange range) {
  const bool below = range.least && interval.low.fraction() < Fraction{*range.least};
  const bool above = range.most && interval.high.fraction() > Fraction{*range.most};
  if (below) interval.low = Fraction{*range.least};
  if (above) interval.high = Fraction{*range.most};
  clipped_ += below || above;
}

void IntervalColumns::warn(Observer& observer) const {
  if (clipped_ > 0) {
    observer.warn(concat(count_of(clipped_, "interval is", "intervals are"),
                         " clipped to the range of the metric, and probably too short at the other end"),
                  {"score more rows"});
  }
  if (undefined_ == 0) return;
  std::string reasons;
  for (const std::string_view reason : undefined_because_)
    reasons += concat(reasons.empty() ? "" : ", or ", reason);
  observer.warn(
      concat(count_of(undefined_, "interval is", "intervals are"), " printed as NA, since ", reasons));
}

}  // namespace stratfold
