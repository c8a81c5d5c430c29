#include "score/metrics/request.hpp"

#include <algorithm>

namespace stratfold {
namespace {

using Conflict = std::optional<Diagnostic>;

constexpr const char* leave_metric_out = "leave it out of -m";

// Values, bounds, or else classes, for which `label` stands.
Reads kind_of_actuals(const Metric* metric) {
  return metric->reads == Reads::value || metric->reads == Reads::bounds ? metric->reads : Reads::label;
}

Conflict conflict_of_kind(const Metric& metric, const ScoreRequest& request) {
  if (request.prediction == Prediction::grade)
    return metric.needs_actual ? Conflict({concat(metric.name, " needs actuals"), {leave_metric_out}})
                               : Conflict();
  const Reads own = kind_of_actuals(&metric);
  const Reads given = request.prediction == Prediction::value    ? Reads::value
                      : request.prediction == Prediction::bounds ? Reads::bounds
                                                                 : Reads::label;
  if (own != given) {
    for (const Metric* other : request.metrics) {
      if (kind_of_actuals(other) != own) {
        return {{concat(metric.name, " and ", other->name, " need different kinds of prediction"),
                 {"score them in two runs"}}};
      }
    }
    const auto noun = [](Reads kind) {
      return kind == Reads::value ? "values" : kind == Reads::bounds ? "intervals" : "classes";
    };
    return {{concat(metric.name, " is for ", noun(own), ", and the predictions are ", noun(given)),
             {leave_metric_out}}};
  }
  if (request.prediction == Prediction::set && !metric.takes_sets)
    return {{concat(metric.name, " is not defined for the sets of --multi"), {leave_metric_out}}};
  if (request.prediction == Prediction::multi_hot && !metric.takes_sets && !metric.per_class)
    return {{concat(metric.name, " is not defined for the columns of --multi-hot"), {leave_metric_out}}};
  if (request.prediction == Prediction::label && metric.reads == Reads::score)
    return {{concat(metric.name, " needs scores, and the predictions are labels"), {leave_metric_out}}};
  if (request.prediction != Prediction::score) return {};
  if (metric.reads == Reads::label && !request.has_thresholds()) {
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
      (metric.is_count ? !request.has_metric_of(Reads::label)
                       : metric.reads != Reads::label || metric.needs_order)) {
    return {{concat(metric.name, " cannot count a missing prediction as wrong"),
             {leave_metric_out, "drop --missing-wrong"}}};
  }
  if (metric.needs_quantile && !request.quantile)
    return {{concat(metric.name, " needs a quantile"), {pass("--quantile", " Q, from 0 to 1")}}};
  return {};
}

Conflict conflict_of_count(const Metric& metric, const ScoreRequest& request) {
  if (request.folding == Folding::unweighted || request.folding == Folding::spread) {
    return {{concat(metric.name, " does not work with a mean over folds"),
             {leave_metric_out, pass("--per-fold", " in its place")}}};
  }
  if (request.average == Average::none)
    return {{concat(metric.name, " does not work with --average none, where n counts each class"),
             {leave_metric_out}}};
  if (request.positives().empty())
    return {{concat(metric.name, " needs the class to count"), {pass("--positive", " LABEL")}}};
  return {};
}

Conflict conflict_of_average(const Metric& metric, const ScoreRequest& request) {
  if (metric.is_count) return conflict_of_count(metric, request);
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

Conflict conflict_of_chosen(const ScoreRequest& request, bool reports) {
  if (request.chosen.empty()) return {};
  if (request.metrics.empty() || request.prediction == Prediction::grade)
    return {{"a repeated --positive is for an average over classes", {"give it once"}}};
  if (request.prediction == Prediction::score) {
    return {{"a repeated --positive does not work with one column of scores",
             {"give it once", pass("--probs", " in place of -p for a column for each class")}}};
  }
  if (reports && !request.average) {
    return {{"a repeated --positive needs an average over its classes",
             {pass("--average", " macro, weighted, micro or none"), "give it once"}}};
  }
  return {};
}

Conflict conflict_of_flags(const ScoreRequest& request) {
  const bool cuts = request.has_thresholds();
  const bool cuts_one_column = cuts && request.prediction == Prediction::score;
  if (cuts && !cuts_one_column && request.prediction != Prediction::multi_hot)
    return {{"--threshold is for one column of scores", {"drop it"}}};
  if (cuts_one_column && !request.positive)
    return {{"--threshold needs the class that a high score predicts", {pass("--positive", " LABEL")}}};
  if (request.average && request.positive && !cuts_one_column)
    return {{"--average does not work with one --positive",
             {"keep one of them", "repeat --positive for each class to average over"}}};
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

bool ScoreRequest::needs_whole_sets() const {
  return std::ranges::any_of(metrics, [&](const Metric* metric) {
    return metric->reads == Reads::label && (!metric->per_class || average == Average::samples);
  });
}

bool ScoreRequest::has_blocks() const {
  return design && std::ranges::count(design->tests, Test::block_jackknife) > 0;
}

Prediction ScoreRequest::plain_prediction() const {
  if (has_metric_of(Reads::bounds)) return Prediction::bounds;
  if (has_metric_of(Reads::value)) return Prediction::value;
  return has_thresholds() || calibration_bins > 0 || has_metric_of(Reads::score) ? Prediction::score
                                                                                 : Prediction::label;
}

std::optional<std::size_t> ScoreRequest::positive_column() const {
  if (!has_class_columns()) return 0;
  return positive && labels ? labels->index_of(*positive) : std::nullopt;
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
  if (Conflict conflict = conflict_of_chosen(request, reports)) return conflict;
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

std::optional<Diagnostic> find_conflict_with_any_states(ScoreRequest request, bool reports) {
  Conflict conflict = find_conflict(request, reports);
  for (const Prediction kind : {Prediction::probabilities, Prediction::set, Prediction::multi_hot}) {
    request.prediction = kind;
    if (!find_conflict(request, reports)) return {};
  }
  return conflict;
}

}  // namespace stratfold
