#include "score/report/row_figures.hpp"

#include "score/metrics/confusion.hpp"
#include "score/statistics/counts.hpp"

namespace stratfold {

bool is_mean_over_rows(const Metric& metric, const ScoreRequest& request) {
  if (metric.reads != Reads::label) return metric.row_loss != nullptr;
  return metric.per_class ? request.average == Average::samples : metric.is_share;
}

RowFigures::RowFigures(const Metric& metric, const ScoreRequest& request, const Classes& classes)
    : metric_(metric), request_(request), classes_(classes) {}

void RowFigures::read(const ScoredRows& batch, const IdNames& names) {
  if (metric_.row_loss) return read_losses(batch);
  dividends_.resize(batch.size);
  request_.has_sets() ? read_sets(batch) : read_labels(batch, names);
}

void RowFigures::read_losses(const ScoredRows& batch) {
  if (metric_.row_is_undefined) {
    find_row_amounts(metric_.row_is_undefined(request_), batch, dividends_);
    divisors_.clear();
    for (const Amount& is_undefined : dividends_) divisors_.push_back(is_undefined.is_zero() ? 1 : 0);
  }
  find_row_amounts(metric_.row_loss(request_), batch, dividends_);
}

void RowFigures::read_labels(const ScoredRows& batch, const IdNames& names) {
  while (actual_classes_.size() < names.actual->size())
    actual_classes_.push_back(classes_.of_actual((*names.actual)[actual_classes_.size()]));
  while (predicted_classes_.size() < names.predicted->size())
    predicted_classes_.push_back(classes_.of_predicted((*names.predicted)[predicted_classes_.size()]));
  batch.for_each_known([&](std::size_t row) {
    dividends_[row] = Amount(
        Scaled{actual_classes_[batch.actual_labels[row]] == predicted_classes_[batch.predicted_labels[row]]});
  });
}

// As in the average over samples, a figure that is undefined counts as 0.
void RowFigures::read_sets(const ScoredRows& batch) {
  const bool only_chosen = metric_.per_class && !request_.chosen.empty();
  divisors_.assign(batch.size, 1);
  batch.for_each_known([&](std::size_t row) {
    const auto [actual, predicted, shared] =
        sizes_of_sets(batch, row, only_chosen ? LabelsCounted::chosen : LabelsCounted::all);
    if (!metric_.per_class) {
      dividends_[row] =
          Amount(Scaled{!batch.predicted_sets->missing[row] && actual == shared && predicted == shared});
      return;
    }
    const Figure figure = as_label_metric(metric_).of_class({actual, predicted, shared});
    const Fraction own = figure.defined() ? figure.fraction() : Fraction{};
    dividends_[row] = Amount(BigNumber{own.numerator});
    divisors_[row] = own.denominator.to_count();
  });
}

}  // namespace stratfold
