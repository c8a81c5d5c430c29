#include "score/report/interval_columns.hpp"

namespace stratfold {

void IntervalColumns::insert(Sheet& sheet, const Model& model, const Estimators& estimators,
                             const ScoredSample& sample) {
  Uncertainty uncertainty(model, estimators, sample, request_, maker_);
  insert(sheet.whole, Classes::none, uncertainty);
  for (auto& [id, row] : sheet.by_class) insert(row, id, uncertainty);
  for (CalibrationBin& bin : sheet.bins) {
    const Fraction observed = bin.row.figures.back().fraction();
    const Interval interval = maker_.around_share(observed.numerator, observed.denominator);
    bin.row.figures.insert(bin.row.figures.end(), {interval.low, interval.high});
  }
}

void IntervalColumns::insert(ScoreRow& row, ClassId id, Uncertainty& uncertainty) {
  std::vector<Figure> figures;
  for (std::size_t metric = 0; metric < row.figures.size(); ++metric) {
    const Figure& figure = row.figures[metric];
    if (figure.is_count()) {
      figures.push_back(figure);
      continue;
    }
    const Interval interval = figure.defined() ? uncertainty.around(metric, id, figure) : Interval();
    figures.insert(figures.end(), {figure, interval.low, interval.high});
    if (interval.undefined_because.empty()) continue;
    ++undefined_;
    undefined_in_.note(figures_.group());
    undefined_because_.insert(interval.undefined_because);
  }
  row.figures = std::move(figures);
}

void IntervalColumns::warn(Observer& observer) const {
  if (undefined_ == 0) return;
  std::string reasons;
  for (const std::string_view reason : undefined_because_)
    reasons += concat(reasons.empty() ? "" : ", or ", reason);
  observer.warn(concat(count_of(undefined_, "interval is", "intervals are"), " printed as NA, since ",
                       reasons, undefined_in_.text()));
}

}  // namespace stratfold
