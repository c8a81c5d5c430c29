#include "score/metrics/request.hpp"

#include <algorithm>

namespace stratfold {
namespace {

using Conflict = std::optional<Diagnostic>;

constexpr const char* leave_metric_out = "leave it out of -m";

Conflict conflict_of_kind(const Metric& metric, const ScoreRequest& request) {
  if (request.prediction == Prediction::grade)
    return metric.needs_actual ? Conflict({concat(metric.name, " needs actuals"), {leave_metric_out}})
                               : Conflict();
  if ((metric.reads == Reads::value) != (request.prediction == Prediction::value)) {
    for (const Metric* other : request.metrics) {
      if ((other->reads == Reads::value) != (metric.reads == Reads::value)) {
        return {{concat(metric.name, " and ", other->name, " need different kinds of prediction"),
                 {"score them in two runs"}}};
      }
    }
    return {{concat(metric.name, " is for values, and the predictions are classes"), {leave_metric_out}}};
  }
  if (request.prediction == Prediction::set && !metric.takes_sets)
    return {{concat(metric.name, " is not defined for the sets of --multi"), {leave_metric_out}}};
  if (request.prediction == Prediction::multi_hot && !metric.takes_sets && !metric.per_class)
    return {{concat(metric.name, " is not defined for the columns of --multi-hot"), {leave_metric_out}}};
  if (request.prediction == Prediction::label && metric.reads == Reads::score)
    return {{concat(metric.name, " needs scores, and the predictions are labels"), {leave_metric_out}}};
  if (request.prediction != Prediction::score) return {};
  if (metric.reads == Reads::label && request.thresholds.empty()) {
    return {{concat(metric.name, " needs labels, and the predictions are scores"),
             {pass("--threshold", " T to predict the positive class from T up"), leave_metric_out}}};
  }
  if (metric.reads == Reads::score && !request.positive) {
    return {{concat(metric.name, " needs the positive class"),
             {pass("--positive", " LABEL"), pass("--probs", " in place of -p for a column for each class")}}};
  }
  return {};
}

Conflict conflict_of_rows(const Metric& metric, const ScoreRequest& request) {
  if (request.weighted && !metric.takes_weights)
    return {{concat(metric.name, " is not defined with weights"), {leave_metric_out, "drop -w"}}};
  if (request.missing_wrong && request.prediction != Prediction::grade &&
      (metric.reads != Reads::label || metric.needs_order)) {
    return {{concat(metric.name, " cannot count a missing prediction as wrong"),
             {leave_metric_out, "drop --missing-wrong"}}};
  }
  if (metric.needs_quantile && !request.quantile)
    return {{concat(metric.name, " needs a quantile"), {pass("--quantile", " Q, from 0 to 1")}}};
  return {};
}

Conflict conflict_of_average(const Metric& metric, const ScoreRequest& request) {
  if (request.average == Average::samples && !request.has_sets())
    return {{"--average samples is for sets of labels", {"use another average", pass("--multi", " SEP")}}};
  const bool of_labels = metric.reads == Reads::label;
  const bool per_class = metric.per_class && (of_labels || request.has_class_columns());
  if (!per_class) {
    if (request.average != Average::none) return {};
    return {{concat(metric.name, " has no figure for each class"), {leave_metric_out, "change --average"}}};
  }
  if (of_labels && !request.positive && !request.average) {
    return {{concat(metric.name, " is a figure for each class"),
             {pass("--average", " macro, weighted, micro or none"), pass("--positive", " LABEL")}}};
  }
  if (request.average == Average::samples && (!of_labels || metric.counts_negatives))
    return {{concat(metric.name, " has no average over samples"), {"use --average macro, weighted or none"}}};
  if (!of_labels && request.average == Average::micro)
    return {{concat(metric.name, " has no micro average"), {"use --average macro, weighted or none"}}};
  return {};
}

Conflict conflict_of_flags(const ScoreRequest& request) {
  const bool cuts = !request.thresholds.empty();
  const bool cuts_one_column = cuts && request.prediction == Prediction::score;
  if (cuts && !cuts_one_column && request.prediction != Prediction::multi_hot)
    return {{"--threshold is for one column of scores", {"drop it"}}};
  if (cuts_one_column && !request.positive)
    return {{"--threshold needs the class that a high score predicts", {pass("--positive", " LABEL")}}};
  if (request.average && request.positive && !cuts_one_column)
    return {{"--average and --positive contradict each other", {"keep one"}}};
  if (request.calibration_bins > 0 && request.prediction == Prediction::score && !request.positive) {
    return {{"--calibration needs the positive class",
             {pass("--positive", " LABEL"), pass("--probs", " in place of -p for a column for each class")}}};
  }
  if (request.quantile && std::ranges::none_of(request.metrics, &Metric::needs_quantile))
    return {{"--quantile is for pinball", {"add that to -m", "drop it"}}};
  if (!request.confusion()) return {};
  if (request.positive && !cuts)
    return {{"--confusion takes --positive only for scores", {"drop it", pass("--threshold", " T")}}};
  if (request.weighted) return {{"--confusion counts rows, and takes no weights", {"drop -w"}}};
  if (request.has_sets())
    return {{"--confusion is not defined for sets of labels", {"use -m precision,recall --average none"}}};
  if (request.prediction == Prediction::value || request.prediction == Prediction::grade ||
      (request.prediction == Prediction::score && !cuts))
    return {{"--confusion needs labels", {pass("--threshold", " T")}}};
  return {};
}

}  // namespace

bool ScoreRequest::has(const Metric& metric) const {
  return std::ranges::find(metrics, &metric) != metrics.end();
}

bool ScoreRequest::has_metric_of(Reads kind) const {
  return std::ranges::find(metrics, kind, &Metric::reads) != metrics.end();
}

bool ScoreRequest::takes_grades() const {
  return !metrics.empty() && std::ranges::none_of(metrics, &Metric::needs_actual);
}

bool ScoreRequest::has_blocks() const {
  return design && std::ranges::count(design->tests, Test::block_jackknife) > 0;
}

Prediction ScoreRequest::plain_prediction() const {
  if (has_metric_of(Reads::value)) return Prediction::value;
  return !thresholds.empty() || calibration_bins > 0 || has_metric_of(Reads::score) ? Prediction::score
                                                                                    : Prediction::label;
}

std::optional<std::size_t> ScoreRequest::positive_column() const {
  if (!has_class_columns()) return 0;
  const std::string* const label = positive && labels ? labels->find(*positive) : nullptr;
  return label ? std::optional(static_cast<std::size_t>(label - labels->labels().data())) : std::nullopt;
}

std::uint32_t ScoreRequest::rank_of_threshold(std::size_t threshold) const {
  const Number own = to_number(thresholds[threshold].value);
  return static_cast<std::uint32_t>(std::ranges::count_if(thresholds, [&](const Threshold& other) {
    return std::is_lteq(compare_numbers(to_number(other.value), own));
  }));
}

FigureRange ScoreRequest::range_of(const Metric& metric) const {
  const bool many_classes = has_class_columns() && labels && labels->labels().size() > 2;
  return {metric.range.least, many_classes ? metric.range.most_for_many_classes : metric.range.most};
}

std::optional<Diagnostic> find_conflict(const ScoreRequest& request, bool reports) {
  for (const Metric* metric : request.metrics) {
    if (Conflict conflict = conflict_of_kind(*metric, request)) return conflict;
  }
  if (Conflict conflict = conflict_of_flags(request)) return conflict;
  for (const Metric* metric : request.metrics) {
    if (Conflict conflict = conflict_of_rows(*metric, request)) return conflict;
    if (Conflict conflict = reports ? conflict_of_average(*metric, request) : Conflict()) return conflict;
  }
  return {};
}

}  // namespace stratfold
