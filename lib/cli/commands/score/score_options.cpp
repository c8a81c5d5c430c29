#include "cli/commands/score/score_options.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/nearest.hpp"
#include "cli/commands/common/table_options.hpp"

namespace stratfold {
namespace option::score {

const List pred{'p', "pred", "the predictions, by name or number; a column for each model",
                ValueHint::column};
const Text actual{'a', "actual", "COL", "the true values", ValueHint::column};
const List probs{0, "probs", "in place of -p: a column of probabilities for each class", ValueHint::column};
const Text multi{0,
                 "multi",
                 "SEP",
                 "both columns hold sets of labels, between this character or blanks",
                 ValueHint::none,
                 {",", ";", "|", "blank"}};
const Text weight{'w', "weight", "COL", "each row's weight, 0 or more", ValueHint::column};

const Repeated pred_file{0, "pred-file", "FILE",
                         "the predictions are in this file; repeat it for several models", ValueHint::file};
const List on{0, "on", "match its rows by these key columns (default: by position)", ValueHint::column};
const List pred_on{0, "pred-on", "the same columns, if it calls them otherwise"};

const List group_by{'g', "group-by", "a row for each value of these columns", ValueHint::column};
const List query{0, "query", "only these groups, in this order"};
const Text fold{'f', "fold", "COL", "each row's fold", ValueHint::column};
const Switch per_fold{0, "per-fold", "a row for each fold"};
const Switch unweighted{0, "unweighted", "the plain mean of the folds' figures"};
const Switch spread{0, "spread", "the mean of the folds' figures, and their standard deviation"};
const Repeated require{0, "require", "TEST", "exit with 3 unless every row passes, as in 'mae<=0.5'"};

const List metrics{
    'm', "metrics",
    "of values: mae, mse, rmse, r2, bias, max-error, mape, wape, median-ae, rmsle, smape, pinball; "
    "of labels: accuracy, balanced-accuracy, kappa, quadratic-kappa, mcc, precision, recall, f1; "
    "of scores: auc, average-precision, log-loss, brier",
    ValueHint::none, metric_names()};
const Text quantile{0, "quantile", "Q", "the quantile for pinball, from 0 to 1"};
const Text positive{0, "positive", "LABEL", "score this class against the rest"};
const Text threshold{0, "threshold", "T", "a score of T or more predicts the positive class"};
const Choice<Average> average{0,
                              "average",
                              "HOW",
                              "over classes: macro, weighted, micro, samples, or none for a row each",
                              {{"macro", Average::macro},
                               {"weighted", Average::weighted},
                               {"micro", Average::micro},
                               {"samples", Average::samples},
                               {"none", Average::none}}};
const Switch missing_wrong{0, "missing-wrong", "a missing prediction is a wrong answer"};
const Switch confusion{0, "confusion", "count each pair of actual and prediction"};

}  // namespace option::score

namespace {

namespace scoring = option::score;

std::vector<const Metric*> metrics_named(const std::vector<std::string>& names) {
  std::vector<const Metric*> metrics;
  for (const std::string& name : names) {
    const Metric* const metric = find_metric(trim(name));
    if (!metric) {
      const std::vector<std::string> known(scoring::metrics.choices.begin(), scoring::metrics.choices.end());
      throw UsageError(
          concat("there is no metric ", quote(name)),
          {did_you_mean(trim(name), known).value_or("pick from " + some_of(known, known.size()))});
    }
    if (std::ranges::find(metrics, metric) != metrics.end())
      throw UsageError(concat(name, " is listed twice"), {"list it once"});
    metrics.push_back(metric);
  }
  return metrics;
}

std::optional<Decimal> decimal_option(const Arguments& arguments, const Text& flag) {
  const std::optional<std::string> text = arguments[flag];
  if (!text) return std::nullopt;
  Decimal value;
  if (parse_decimal(trim(*text), DecimalMark::either, value) != NumberFault::none)
    throw UsageError(concat("--", flag.name, ' ', quote(*text), " is not a number"), {"write it as 0.5"});
  return value;
}

std::optional<Decimal> quantile_option(const Arguments& arguments) {
  std::optional<Decimal> quantile = decimal_option(arguments, scoring::quantile);
  if (quantile && (quantile->negative || std::is_gt(compare_numbers(to_number(*quantile), {1})))) {
    throw UsageError(concat("--quantile ", quote(*arguments[scoring::quantile]), " is not from 0 to 1"),
                     {"write the 90th percentile as 0.9"});
  }
  return quantile;
}

Folding folding_option(const Arguments& arguments) {
  arguments.exclusive(scoring::per_fold, {scoring::unweighted, scoring::spread});
  if (arguments.has(scoring::spread)) return Folding::spread;
  if (arguments.has(scoring::per_fold)) return Folding::per_fold;
  return arguments.has(scoring::unweighted) ? Folding::unweighted : Folding::pooled;
}

bool is_one_column(const std::vector<ColumnRef>& columns) {
  return columns.size() == 1 && columns.front().first == columns.front().last;
}

void add_pred_files(const Arguments& arguments, TableRequest& reading) {
  reading.joined_files = arguments[scoring::pred_file];
  if (reading.joined_files.empty()) {
    arguments.refuse({scoring::on, scoring::pred_on}, "matches the rows of two files",
                     {pass("--pred-file", " FILE"), "drop it"});
    return;
  }
  if (arguments[option::labels_file] == "-" && std::ranges::count(reading.joined_files, "-") > 0)
    throw UsageError("standard input cannot hold both the labels and the predictions",
                     {"put one of them in a file"});
  if (!arguments.has(scoring::on))
    arguments.refuse({scoring::pred_on}, "needs the key's name among the actuals too",
                     {pass("--on", " LIST")});
  reading.join_keys = column_list(arguments, scoring::on);
  reading.joined_keys =
      column_list(arguments, arguments.has(scoring::pred_on) ? scoring::pred_on : scoring::on);
  const auto is_range = [](const ColumnRef& column) { return column.first != column.last; };
  if (reading.join_keys.size() != reading.joined_keys.size() &&
      std::ranges::none_of(reading.join_keys, is_range) &&
      std::ranges::none_of(reading.joined_keys, is_range))
    throw UsageError("--on and --pred-on name different numbers of columns",
                     {"list the same key columns in both"});
}

std::vector<ColumnRef> predicted_columns(const Arguments& arguments, const ScoreRequest& request,
                                         const TableRequest& reading) {
  if (arguments.has(scoring::probs)) {
    std::vector<ColumnRef> columns = column_list(arguments, scoring::probs);
    if (is_one_column(columns))
      throw UsageError("--probs names one column",
                       {"give one for each class", "use -p with --positive LABEL"});
    if (request.labels && request.labels->labels().size() != columns.size() &&
        std::ranges::all_of(columns, [](const ColumnRef& column) { return column.first == column.last; }))
      throw UsageError("--probs and the labels differ in number",
                       {"list one label for each column, in the same order"});
    return columns;
  }
  if (!arguments.has(scoring::pred)) return one_column(arguments, scoring::actual);
  std::vector<ColumnRef> columns = column_list(arguments, scoring::pred);
  if (reading.joined_files.size() > 1 && !is_one_column(columns))
    throw UsageError("with several --pred-file, each file is one model", {"give -p one column"});
  return columns;
}

}  // namespace

OptionGroup pred_file_options() {
  return {"Predictions in another file", {scoring::pred_file, scoring::on, scoring::pred_on}};
}

ScoreRequest score_request(const Arguments& arguments, const std::vector<std::string>& usual) {
  arguments.exclusive(scoring::confusion,
                      {scoring::metrics, scoring::average, scoring::unweighted, scoring::spread});
  arguments.exclusive(scoring::probs, {scoring::pred, scoring::multi, scoring::threshold});
  arguments.exclusive(scoring::multi, {scoring::threshold});
  ScoreRequest request;
  if (!arguments.has(scoring::confusion))
    request.metrics = metrics_named(arguments.has(scoring::metrics) ? arguments[scoring::metrics] : usual);
  request.threshold = decimal_option(arguments, scoring::threshold);
  request.quantile = quantile_option(arguments);
  request.missing_wrong = arguments.has(scoring::missing_wrong);
  request.weighted = arguments.has(scoring::weight);
  if (const auto label = arguments[scoring::positive]) request.positive = as_value(*label);
  request.prediction = request.plain_prediction();
  if (std::ranges::all_of(request.metrics,
                          [](const Metric* metric) { return metric->reads == Reads::value; }) &&
      !request.confusion()) {
    arguments.refuse({scoring::average, scoring::positive, scoring::threshold, scoring::probs, scoring::multi,
                      scoring::missing_wrong, option::labels, option::labels_file},
                     "is for classes", {"pick a metric of classes, say -m f1"});
  }
  if (arguments.has(scoring::probs)) request.prediction = Prediction::probabilities;
  if (arguments.has(scoring::multi)) request.prediction = Prediction::set;

  request.folding = folding_option(arguments);
  request.average = arguments[scoring::average];
  for (const std::string& group : arguments[scoring::query]) {
    if (!request.queries) request.queries.emplace();
    request.queries->push_back({as_value(group)});
  }
  return request;
}

void check_style(const ScoreRequest& request, const ReportStyle& style) {
  if (style.exact && request.folding == Folding::spread)
    throw UsageError("--exact cannot print a standard deviation as a fraction",
                     {"use --digits", "use --unweighted"});
  for (const Metric* metric : request.metrics) {
    if (style.exact && metric->exactness != Exactness::fraction)
      throw UsageError(concat("--exact cannot print ", metric->name, " as a fraction"),
                       {"use --digits", "leave it out of -m"});
    if (style.digits > most_logarithm_digits && metric->exactness == Exactness::logarithm) {
      throw UsageError(concat(metric->name, " is right to ", most_logarithm_digits,
                              " places, and --digits asks for ", style.digits),
                       {"ask for fewer", "leave it out of -m"});
    }
  }
}

void complete_request(ScoreRequest& request, const TableRequest& reading, bool reports) {
  request.labels = reading.labels;
  request.spelling = reading.spelling;
  if (const auto conflict = find_conflict(request, reports)) throw UsageError(*conflict);
  if (request.positive && request.labels && !request.labels->find(*request.positive))
    throw UsageError(concat("--positive ", quote(*request.positive), " is not in --labels"),
                     {"add it there"});
}

bool may_be_several_models(const Arguments& arguments) {
  return arguments[scoring::pred_file].size() > 1 ||
         (arguments.has(scoring::pred) && !is_one_column(column_list(arguments, scoring::pred)));
}

ScoreUses declare_score_columns(const Arguments& arguments, const ScoreRequest& request,
                                TableRequest& reading) {
  add_pred_files(arguments, reading);
  if (reading.joined_files.empty() &&
      (!arguments.has(scoring::actual) || !(arguments.has(scoring::pred) || arguments.has(scoring::probs)))) {
    throw UsageError(
        "a table needs both --pred and --actual",
        {"name the two columns", pass("--pred-file", " FILE if the predictions are in another file")});
  }
  if (!arguments.has(scoring::fold))
    arguments.refuse({scoring::per_fold, scoring::unweighted, scoring::spread}, "needs folds",
                     {"name their column with -f"});
  const ScoreColumns columns{column_list(arguments, scoring::group_by),
                             one_column(arguments, scoring::fold),
                             one_column(arguments, scoring::weight),
                             one_column(arguments, scoring::actual),
                             predicted_columns(arguments, request, reading),
                             !arguments.has(scoring::pred) && !arguments.has(scoring::probs)};
  if (!is_one_column(columns.groups))
    arguments.refuse({scoring::query}, "picks groups by one column", {"name it with -g"});
  if (arguments.has(scoring::multi)) {
    reading.set_separator = set_separator(arguments, scoring::multi);
    reading.empty_rows_count = true;
  }
  return declare_scores(reading, columns, request);
}

ExitStatus close_gate(const Gate& gate, Console& console) {
  const std::vector<Diagnostic> failures = gate.failures();
  console.out().flush();
  for (const Diagnostic& failure : failures) console.complain(failure);
  return failures.empty() ? done : audit_failed;
}

}  // namespace stratfold
