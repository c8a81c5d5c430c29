#include "score/metrics/request.hpp"

#include <algorithm>

namespace stratfold {
namespace {

using Conflict = std::optional<Diagnostic>;

constexpr const char* leave_metric_out = "leave it out of -m";

Conflict conflict_of_kind(const Metric& metric, const ScoreRequest& request) {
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
  if (request.prediction == Prediction::label && metric.reads == Reads::score)
    return {{concat(metric.name, " needs scores, and the predictions are labels"), {leave_metric_out}}};
  if (request.prediction != Prediction::score) return {};
  if (metric.reads == Reads::label && !request.threshold) {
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
  if (request.missing_wrong && (metric.reads != Reads::label || metric.needs_order)) {
    return {{concat(metric.name, " cannot count a missing prediction as wrong"),
             {leave_metric_out, "drop --missing-wrong"}}};
  }
  if (metric.needs_quantile && !request.quantile)
    return {{concat(metric.name, " needs a quantile"), {pass("--quantile", " Q, from 0 to 1")}}};
  return {};
}

Conflict conflict_of_average(const Metric& metric, const ScoreRequest& request) {
  if (request.average == Average::samples && request.prediction != Prediction::set)
    return {{"--average samples is for sets of labels", {"use another average", pass("--multi", " SEP")}}};
  const bool of_labels = metric.reads == Reads::label;
  const bool per_class = metric.per_class && (of_labels || request.prediction == Prediction::probabilities);
  if (!per_class) {
    if (request.average != Average::none) return {};
    return {{concat(metric.name, " has no figure for each class"), {leave_metric_out, "change --average"}}};
  }
  if (of_labels && !request.positive && !request.average) {
    return {{concat(metric.name, " is a figure for each class"),
             {pass("--average", " macro, weighted, micro or none"), pass("--positive", " LABEL")}}};
  }
  if (!of_labels && request.average == Average::micro)
    return {{concat(metric.name, " has no micro average"), {"use --average macro, weighted or none"}}};
  return {};
}

Conflict conflict_of_flags(const ScoreRequest& request) {
  if (request.threshold && request.prediction != Prediction::score)
    return {{"--threshold is for one column of scores", {"drop it"}}};
  if (request.threshold && !request.positive)
    return {{"--threshold needs the class that a high score predicts", {pass("--positive", " LABEL")}}};
  if (request.average && request.positive && !request.threshold)
    return {{"--average and --positive contradict each other", {"keep one"}}};
  if (request.quantile && std::ranges::none_of(request.metrics, &Metric::needs_quantile))
    return {{"--quantile is for pinball", {"add that to -m", "drop it"}}};
  if (!request.confusion()) return {};
  if (request.positive && !request.threshold)
    return {{"--confusion takes --positive only for scores", {"drop it", pass("--threshold", " T")}}};
  if (request.weighted) return {{"--confusion counts rows, and takes no weights", {"drop -w"}}};
  if (request.prediction == Prediction::set)
    return {
        {"--confusion is not defined for the sets of --multi", {"use -m precision,recall --average none"}}};
  if (request.prediction == Prediction::value ||
      (request.prediction == Prediction::score && !request.threshold))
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

Prediction ScoreRequest::plain_prediction() const {
  if (has_metric_of(Reads::value)) return Prediction::value;
  return threshold || has_metric_of(Reads::score) ? Prediction::score : Prediction::label;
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
