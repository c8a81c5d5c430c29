#include "score/input/score_columns.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "score/input/column_doubts.hpp"
#include "score/input/linked_columns.hpp"
#include "score/metrics/classes.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace {

bool is_not_negative(const Number& value) {
  return value.wide ? std::is_gteq(compare_numbers(value, {})) : value.units >= 0;
}

bool is_above_minus_one(const Number& value) {
  return (!value.wide && value.units >= 0) || std::is_gt(compare_numbers(value, {-1}));
}

bool is_probability(const Number& value) {
  if (value.wide || value.scale > max_short_power)
    return is_not_negative(value) && std::is_lteq(compare_numbers(value, {1}));
  return value.units >= 0 && value.units <= short_power(value.scale);
}

bool is_flag_value(const Number& value) {
  return std::is_eq(compare_numbers(value, {})) || std::is_eq(compare_numbers(value, {1}));
}

NumberRule rule_of_probabilities(std::string_view user) {
  return {is_probability,
          concat("is outside 0 to 1, and ", user, " needs probabilities"),
          {"if these are logits or percentages, turn them into probabilities"}};
}

NumberRule rule_of_numbers(const ScoreRequest& request) {
  if (request.calibration_bins > 0) return rule_of_probabilities("--calibration");
  if (request.prediction == Prediction::multi_hot && request.thresholds.empty() &&
      request.has_metric_of(Reads::label)) {
    return {.accepts = is_flag_value,
            .problem = "is neither 0 nor 1",
            .cures = {pass("--threshold", " T if these are scores")},
            .takes_truth_values = true};
  }
  if (request.prediction == Prediction::multi_hot || request.prediction == Prediction::grade)
    return {.takes_truth_values = true};
  for (const Metric* metric : request.metrics) {
    if (metric->domain == Domain::above_minus_one) {
      return {is_above_minus_one,
              concat("is -1 or less, where ", metric->name, " is not defined"),
              {"use another metric"}};
    }
    if (metric->domain == Domain::probability) return rule_of_probabilities(metric->name);
  }
  return {};
}

// `Type` is a NumberColumn, and takes any arguments after its rule.
template <class Type = NumberColumn>
ScoredUse declare_numbers(TableRequest& reading, ColumnUse use, const ScoreRequest& request,
                          auto... arguments) {
  use.spreads_array = request.has_class_columns();
  NumberRule rule = rule_of_numbers(request);
  // A number that marks a missing label, such as 0.5 or -1, may well be a score.
  rule.has_numeric_marks = request.has_numeric_actuals() || request.prediction == Prediction::grade ||
                           rule.accepts == is_flag_value;
  return declare<Type>(reading, std::move(use), std::move(rule), arguments...);
}

ScoredUse declare_classes(TableRequest& reading, ColumnUse use, const ScoreRequest& request) {
  if (request.prediction == Prediction::multi_hot) {
    use.missing_cures = {"fill it in",
                         "do without accuracy and --average samples, which need a row's whole set"};
    return declare<HotLabels>(
        reading, std::move(use),
        request.needs_whole_sets() ? HotLabels::Missing::all_or_none : HotLabels::Missing::masked);
  }
  use.listed = true;
  if (request.prediction != Prediction::set) return declare<TextColumn>(reading, std::move(use));
  // A cell's key must hold its own rows' spellings, so they are merged only when the counting is over.
  return declare<SeparatedLabels>(reading, std::move(use), SeparatedLabels::Spellings::apart);
}

ScoredUse declare_actuals(TableRequest& reading, const ScoreColumns& columns, const ScoreRequest& request) {
  ColumnUse use{.columns = columns.actual, .if_missing = IfMissing::unknown, .noun = "actual", .flag = "-a"};
  if (columns.actual.empty()) use.name_cures = {graded_cure};
  if (request.prediction == Prediction::probabilities) {
    use.foreign_cures = {pass("--labels", " with the classes of the columns of --probs, in their order"),
                         "give --probs a column for each class"};
  }
  return request.has_numeric_actuals() ? declare_numbers(reading, use, request)
                                       : declare_classes(reading, use, request);
}

ScoredUse declare_predictions(TableRequest& reading, const PredictionSources& sources,
                              const ScoreColumns& columns, const std::optional<ScoredUse>& actuals,
                              const ScoreRequest& request) {
  const Prediction kind = request.prediction;
  ColumnUse use{.columns = columns.predicted,
                .if_missing = request.missing_wrong ? IfMissing::keep : IfMissing::bad,
                .noun = "prediction",
                .flag = kind == Prediction::probabilities ? "--probs"
                        : kind == Prediction::bounds      ? "--bounds"
                                                          : "-p",
                .is_judged = true};
  const auto may_be_wrong = [](const Metric* metric) {
    return metric->is_count || (metric->reads == Reads::label && !metric->needs_order);
  };
  if (kind == Prediction::grade) {
    use.missing_cures = {pass("--missing-wrong", " to count it as 0")};
  } else if (request.calibration_bins == 0 && std::ranges::all_of(request.metrics, may_be_wrong)) {
    use.missing_cures = {pass("--missing-wrong", " to count it as a wrong answer")};
  }
  if (sources.columns_are_inherited)
    use.name_cures = {pass("--pred", " if this file calls the column otherwise")};

  if (kind == Prediction::bounds) return declare_numbers<IntervalBound>(reading, use, request);
  if (kind == Prediction::multi_hot)
    return declare_numbers<HotPrediction>(reading, use, request, actuals.value().hot_labels());
  const bool of_classes =
      kind == Prediction::label || kind == Prediction::set || (kind == Prediction::grade && request.positive);
  return of_classes ? declare_classes(reading, use, request) : declare_numbers(reading, use, request);
}

Error error_in_head(const BoundField& field, std::string problem, Cure cure) {
  return {field.layout->file, field.layout->first_line, std::move(problem), {std::move(cure)}};
}

// `flag` names the columns.
ListedLabels classes_of_columns(std::span<const BoundField> fields, std::string_view flag,
                                const ScoreRequest& request) {
  if (request.labels && request.labels->labels().size() != fields.size()) {
    throw error_in_head(fields.front(),
                        concat(flag, " names ", count_of(fields.size(), "column"), ", but there are ",
                               count_of(request.labels->labels().size(), "label")),
                        "list one label for each column, in the same order");
  }
  if (request.labels) return *request.labels;
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const BoundField& field : fields) names.push_back(to_nfc(trim(field.name())));
  try {
    return {std::move(names), request.spelling};
  } catch (const UsageError&) {
    throw error_in_head(fields.front(), concat("two columns of ", flag, " have one name"),
                        "give each class one column");
  }
}

// One model's columns.
using ModelFields = std::vector<BoundField>;

ListedLabels classes_of_probabilities(const std::vector<ModelFields>& models, const ScoreRequest& request) {
  std::optional<ListedLabels> classes;
  for (const ModelFields& fields : models) {
    if (fields.size() < 2)
      throw error_in_head(fields.front(), "--probs names one column",
                          "give one for each class, or use -p with --positive");
    if (!request.labels && !fields.front().layout->has_names()) {
      throw error_in_head(fields.front(), "the columns of --probs have no names to take the classes from",
                          pass("--labels", " in the same order"));
    }
    ListedLabels own = classes_of_columns(fields, "--probs", request);
    if (classes && own.labels() != classes->labels()) {
      throw error_in_head(fields.front(),
                          concat("the classes here are ", quote_some(own.labels(), 8),
                                 ", unlike the first prediction file's"),
                          "give --probs the columns by name");
    }
    if (!classes) classes = std::move(own);
  }
  return std::move(classes).value();
}

ListedLabels classes_of_hot_columns(const ModelFields& actual, const std::vector<ModelFields>& models,
                                    const ScoreRequest& request) {
  for (const ModelFields& fields : models) {
    if (fields.size() == actual.size()) continue;
    throw error_in_head(fields.front(),
                        concat("there are ", count_of(actual.size(), "column"), " of actuals, but ",
                               fields.size(), " of predictions"),
                        "give -a and -p one column for each label");
  }
  return classes_of_columns(actual, "-a", request);
}

void review_columns(const ModelFields& actual, const std::vector<ModelFields>& models,
                    const PredictionSources& sources, const ScoreRequest& request, Observer& observer) {
  for (const ModelFields& fields : models) {
    const auto shared = std::ranges::find_first_of(fields, actual);
    if (shared != fields.end()) {
      return observer.doubt(Doubt::column,
                            {concat("the predictions and the actuals are both ", shared->describe(),
                                    ", so the score is bound to be perfect"),
                             {pass("--pred-file", " FILE if the predictions are in another file")}});
    }
    std::optional<Diagnostic> doubt;
    if (sources.columns_are_inherited && !actual.empty()) doubt = doubt_place_of_predictions(actual, fields);
    if (!doubt && request.has_class_columns()) doubt = doubt_order_of_classes(fields, *request.labels);
    if (!doubt && request.prediction == Prediction::multi_hot)
      doubt = doubt_order_of_classes(actual, *request.labels);
    if (doubt) return observer.doubt(Doubt::column, *doubt);
  }
}

void doubt_model_names(const std::vector<std::string>& models, const ScoreRequest& request,
                       Observer& observer) {
  std::map<std::string, std::string_view> by_words;
  for (const std::string& name : models) {
    const auto [first, is_new] = by_words.emplace(request.spelling.with(Merging::words).form(name), name);
    if (is_new) continue;
    observer.doubt(Doubt::spelling, {concat("the models ", quote(first->second), " and ", quote(name),
                                            " look like two spellings of one"),
                                     {merging_cure(request.spelling, first->second, name)}});
  }
}

}  // namespace

ScoredTable declare_scores(TableRequest reading, PredictionSources sources, const ScoreColumns& columns,
                           const ScoreRequest& request) {
  ScoreUses uses;
  if (!columns.groups.empty() && request.per_row)
    uses.shown = declare<IdentityColumn>(reading, {.columns = columns.groups, .flag = "-g"});
  if (!columns.groups.empty() && (!request.per_row || request.queries)) {
    uses.groups = declare<TextColumn>(reading, {.columns = columns.groups, .flag = "-g", .in_key = true});
    uses.groups_are_files = columns.groups.size() == 1 && columns.groups.front().or_file;
  }
  if (!columns.fold.empty()) {
    // An interval needs the rows behind a figure in one segment, so there pooled folds are not kept apart.
    const bool in_key = !request.design || request.folding != Folding::pooled;
    declare<TextColumn>(
        reading, {.columns = columns.fold, .if_missing = IfMissing::keep, .flag = "-f", .in_key = in_key});
  }
  reading.values.labels = request.labels;
  reading.selection.numbers_rows = request.has_blocks();

  if (request.prediction != Prediction::grade) uses.actual = declare_actuals(reading, columns, request);
  uses.predicted = declare_predictions(reading, sources, columns, uses.actual, request);
  if (!columns.weight.empty()) {
    uses.weight = declare<NumberColumn>(
        reading, {.columns = columns.weight, .if_missing = IfMissing::bad, .noun = "weight", .flag = "-w"},
        NumberRule{is_not_negative, "is negative", {"give every row a weight of 0 or more"}});
  }
  if (!columns.cluster.empty()) {
    uses.cluster =
        declare<IdentityColumn>(reading, {.columns = columns.cluster, .noun = "key", .flag = "--cluster"});
  }
  const auto actuals = uses.actual ? std::optional(uses.actual->any()) : std::nullopt;
  return {{std::move(reading), actuals, uses.predicted->any(), std::move(sources)}, uses};
}

std::vector<ModelColumns> find_models(const Pairing& pairing, const ScoreUses& uses, ScoreRequest& request,
                                      Observer& observer) {
  const PredictionSources& sources = pairing.sources();
  const std::vector<std::string>& names = pairing.model_names();
  std::vector<ModelColumns> models;
  std::vector<ModelFields> fields_by_model;
  std::size_t columns_before = 0;
  for (const std::vector<BoundField>& fields : pairing.predictions()) {
    const bool of_bounds = request.prediction == Prediction::bounds;
    if (of_bounds && fields.size() != 2) {
      throw error_in_head(fields.front(), concat("--bounds names ", count_of(fields.size(), "column")),
                          "give it the low bound and the high one");
    }
    const std::size_t each = request.has_class_columns() || of_bounds ? fields.size() : 1;
    for (std::size_t first = 0; first < fields.size(); first += each) {
      models.push_back({names.size() > 1 ? names.at(models.size()) : fields[first].name(),
                        columns_before + first, each, fields[first]});
      fields_by_model.emplace_back(&fields[first], &fields[first] + each);
    }
    columns_before += fields.size();
  }

  const ModelFields actual = uses.actual ? pairing.fields(uses.actual->any()) : ModelFields();
  if (request.has_class_columns()) {
    request.labels = request.has_sets() ? classes_of_hot_columns(actual, fields_by_model, request)
                                        : classes_of_probabilities(fields_by_model, request);
    if (!request.has_sets()) request.labels->accept_truth_values();
  }
  if (!sources.model_column.empty() && !sources.model_column.front().or_file)
    doubt_model_names(names, request, observer);
  review_columns(actual, fields_by_model, sources, request, observer);

  std::vector<ModelColumns> listed;
  for (ModelColumns& model : models) {
    if (sources.columns_are_inherited && uses.actual)
      model.extra_column =
          find_extra_column(*pairing.table().layout(), *model.first_field.layout, sources.keys_in_files);
    listed.push_back(model);
    while (request.has_sets() && ++model.threshold < request.thresholds.size()) listed.push_back(model);
  }
  return listed;
}

}  // namespace stratfold
