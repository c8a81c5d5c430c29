#include "cli/commands/score/score_options.hpp"

#include <algorithm>
#include <set>

#include "base/text/ascii.hpp"
#include "base/text/nearest.hpp"
#include "cli/commands/common/table_options.hpp"
#include "score/intervals/design.hpp"

namespace stratfold {
namespace option::score {

const List pred{'p', "pred", "the predictions, by name or number; a column for each model",
                ValueHint::column};
const Text actual{'a', "actual", "COL", "the true values", ValueHint::column};
const List probs{0, "probs", "in place of -p: a column of probabilities for each class", ValueHint::column};
const List bounds{0, "bounds", "in place of -p: the low and high ends of a prediction interval",
                  ValueHint::column};
const Text multi{0,
                 "multi",
                 "SEP",
                 "both columns hold sets of labels, between this character, blanks, or in a list",
                 ValueHint::none,
                 {",", ";", "|", "blank", "list"}};
const Switch multi_hot{0, "multi-hot", "-a and -p are lists, with a column for each label"};
const Text weight{'w', "weight", "COL", "each row's weight, 0 or more", ValueHint::column};

const Repeated pred_file{0, "pred-file", "FILE",
                         "the predictions are in this file; repeat it for several models", ValueHint::file};
const List on{0, "on", "match its rows by these key columns (default: by position)", ValueHint::column};
const List pred_on{0, "pred-on", "the same columns, if it calls them otherwise"};
const Text model{0, "model", "COL", "each value of this column is a model; needs --base and --on",
                 ValueHint::column};
const Text base{0, "base", "NAME", "the model that the others are compared with"};

const List group_by{'g', "group-by", "a row for each value of these columns", ValueHint::column};
const List query{0, "query", "only these groups, in this order"};
const Text fold{'f', "fold", "COL", "each row's fold", ValueHint::column};
const Switch per_row{0, "per-row", "each row's own figure, and its file and line"};
const Switch rank{0, "rank", "order the models, and compare each with the best"};
const Switch per_fold{0, "per-fold", "a row for each fold"};
const Switch unweighted{0, "unweighted", "the plain mean of the folds' figures"};
const Switch spread{0, "spread", "the mean of the folds' figures, and their standard deviation"};
const Repeated require{0, "require", "TEST", "exit with 3 unless every row passes, as in 'mae<=0.5'"};

const std::string metrics_help = [] {
  std::string help;
  for (const auto& [kind, heading] : {std::pair(Reads::value, "of values: "),
                                      {Reads::label, "; of labels: "},
                                      {Reads::score, "; of scores: "},
                                      {Reads::nothing, "; of both: "},
                                      {Reads::bounds, "; of --bounds: "}}) {
    const std::vector<std::string_view> names = metric_names(kind);
    help += heading + some_of({names.begin(), names.end()}, names.size());
  }
  return help;
}();
const List metrics{'m', "metrics", metrics_help, ValueHint::none, metric_names()};
const Text quantile{0, "quantile", "Q", "the quantile for pinball, from 0 to 1"};
const Repeated positive{0, "positive", "LABEL",
                        "score this class against the rest; repeat it to average over several"};
const Repeated threshold{0, "threshold", "T",
                         "a score of T or more predicts the class; T may be a list, or all"};
const Choice<Average> average{0,
                              "average",
                              "HOW",
                              "over classes: macro, weighted, micro, samples, or none for a row each",
                              {{"macro", Average::macro},
                               {"weighted", Average::weighted},
                               {"micro", Average::micro},
                               {"samples", Average::samples},
                               {"none", Average::none}}};
const Switch missing_wrong{0, "missing-wrong", "a missing prediction is a wrong answer, or a grade of 0"};
const Switch confusion{0, "confusion", "count each pair of actual and prediction"};
const Text calibration{0, "calibration", "N",
                       "compare scores with outcomes in N bins, or in shares such as 10%"};

const Switch interval{0, "interval", "a confidence interval after each figure"};
const Text level{0, "level", "P", "the intervals' confidence, in percent (default: 95)"};
const List cluster{0, "cluster", "rows that agree in these columns depend on each other", ValueHint::column};

}  // namespace option::score

namespace {

namespace scoring = option::score;

std::vector<const Metric*> metrics_named(const std::vector<std::string>& names) {
  std::vector<const Metric*> metrics;
  for (const std::string& name : names) {
    const Metric* const metric = find_metric(trim(name));
    if (!metric) {
      const std::vector<std::string> known(scoring::metrics.choices.begin(), scoring::metrics.choices.end());
      const std::string problem = concat("there is no metric ", quote(name));
      if (const std::optional<std::string> advice = advise_on_synonym(trim(name)))
        throw UsageError(problem, {*advice});
      throw UsageError(
          problem,
          {did_you_mistype(trim(name), known).value_or("pick from " + some_of(known, known.size()))});
    }
    if (std::ranges::find(metrics, metric) != metrics.end())
      throw UsageError(concat(name, " is listed twice"), {"list it once"});
    metrics.push_back(metric);
  }
  return metrics;
}

Decimal decimal_in(const Option& flag, std::string_view text) {
  Decimal value;
  if (parse_decimal(trim(text), DecimalMark::either, value) != NumberFault::none)
    throw UsageError(concat("--", flag.name, ' ', quote(text), " is not a number"), {"write it as 0.5"});
  return value;
}

// A comma parts a list unless it can be a decimal mark. Like any flag, this one may be given twice alike.
void add_thresholds(const Arguments& arguments, ScoreRequest& request) {
  std::vector<std::string> given = arguments[scoring::threshold];
  if (std::ranges::adjacent_find(given, std::not_equal_to()) == given.end())
    given.resize(std::min<std::size_t>(given.size(), 1));
  request.all_thresholds = given.size() == 1 && trim(given.front()) == "all";
  if (request.all_thresholds) {
    return arguments.refuse(
        {scoring::multi_hot, scoring::fold, scoring::per_fold, scoring::unweighted, scoring::spread},
        "does not work with --threshold all", {"list the thresholds", "drop it"});
  }
  for (const std::string& text : given) {
    Decimal value;
    const bool is_one = parse_decimal(trim(text), DecimalMark::either, value) == NumberFault::none;
    for (const std::string_view item : is_one ? std::vector<std::string_view>{text} : split_at(text, ',')) {
      if (trim(item) == "all")
        throw UsageError("--threshold all does not work with other thresholds", {"give it alone"});
      request.thresholds.push_back({decimal_in(scoring::threshold, item), std::string(trim(item))});
    }
  }
}

void add_positives(const Arguments& arguments, ScoreRequest& request) {
  std::set<std::string> labels;
  for (const std::string& label : arguments[scoring::positive]) labels.insert(as_value(label));
  if (labels.size() == 1) request.positive = *labels.begin();
  if (labels.size() > 1) request.chosen.assign(labels.begin(), labels.end());
}

Fraction level_option(const Arguments& arguments) {
  const std::string text = arguments[scoring::level].value_or("95");
  Fraction level = share_of("--level", text);
  if (level == Fraction{0} || level == Fraction{1})
    throw UsageError(concat("--level ", quote(text), " is not possible"),
                     {"give a percentage above 0 and below 100"});
  return level;
}

std::optional<Decimal> quantile_option(const Arguments& arguments) {
  const std::optional<std::string> text = arguments[scoring::quantile];
  std::optional<Decimal> quantile = text ? std::optional(decimal_in(scoring::quantile, *text)) : std::nullopt;
  if (quantile && (quantile->negative || std::is_gt(compare_numbers(to_number(*quantile), {1})))) {
    throw UsageError(concat("--quantile ", quote(*arguments[scoring::quantile]), " is not from 0 to 1"),
                     {"write the 90th percentile as 0.9"});
  }
  return quantile;
}

void add_calibration(const std::string& text, ScoreRequest& request) {
  request.bins_are_shares = text.ends_with('%');
  const Fraction share = request.bins_are_shares ? share_of("--calibration", text) : Fraction{};
  const Integer bins =
      share.numerator > 0 ? share.denominator / share.numerator : parse_count(text).value_or(0);
  if (bins == 0 || bins > 1000 || (request.bins_are_shares && share != Fraction{1, bins})) {
    throw UsageError(concat("--calibration ", quote(text), " is not possible"),
                     {"give a whole number from 1 to 1000", "a share of 0.1% or more that divides 100%"});
  }
  request.calibration_bins = static_cast<std::uint32_t>(bins.to_count());
}

Folding folding_option(const Arguments& arguments) {
  arguments.at_most_one({scoring::per_fold, scoring::unweighted});
  arguments.at_most_one({scoring::per_fold, scoring::spread});
  if (arguments.has(scoring::spread)) return Folding::spread;
  if (arguments.has(scoring::per_fold)) return Folding::per_fold;
  return arguments.has(scoring::unweighted) ? Folding::unweighted : Folding::pooled;
}

// For a request whose predictions are values, bounds or grades.
void refuse_class_options(const Arguments& arguments, const ScoreRequest& request) {
  constexpr std::string_view why = "is for classes";
  Cures cures{"pick a metric of classes, say -m f1"};
  arguments.refuse({scoring::average, scoring::threshold, scoring::probs, scoring::multi, scoring::multi_hot},
                   why, cures);
  if (request.prediction == Prediction::grade && request.positive) return;
  arguments.refuse({option::labels, option::labels_file}, why, cures);
  if (request.prediction == Prediction::grade) return;
  if (request.takes_grades()) cures.emplace_back("drop -a to average grades");
  arguments.refuse({scoring::positive, scoring::missing_wrong}, why, cures);
}

}  // namespace

OptionGroup pred_file_options() {
  return {"Predictions in another file", {scoring::pred_file, scoring::on, scoring::pred_on}};
}

ScoreRequest score_request(const Arguments& arguments, const std::vector<std::string>& usual) {
  arguments.exclusive(scoring::confusion,
                      {scoring::metrics, scoring::average, scoring::unweighted, scoring::spread});
  arguments.exclusive(scoring::calibration,
                      {scoring::metrics, scoring::confusion, scoring::average, scoring::threshold,
                       scoring::missing_wrong, scoring::multi, scoring::multi_hot, scoring::weight,
                       scoring::fold, scoring::per_fold, scoring::unweighted, scoring::spread});
  arguments.at_most_one({scoring::pred, scoring::probs, scoring::bounds});
  arguments.at_most_one({scoring::multi, scoring::multi_hot});
  arguments.exclusive(scoring::probs, {scoring::multi, scoring::multi_hot, scoring::threshold});
  arguments.exclusive(scoring::bounds,
                      {scoring::multi, scoring::multi_hot, scoring::confusion, scoring::calibration});
  arguments.exclusive(scoring::multi, {scoring::threshold});

  ScoreRequest request;
  if (const auto bins = arguments[scoring::calibration]) add_calibration(*bins, request);
  if (!arguments.has(scoring::confusion) && !arguments.has(scoring::calibration))
    request.metrics =
        metrics_named(arguments.has(scoring::metrics)  ? arguments[scoring::metrics]
                      : arguments.has(scoring::bounds) ? std::vector<std::string>{"coverage", "width"}
                                                       : usual);
  add_thresholds(arguments, request);
  request.quantile = quantile_option(arguments);
  request.missing_wrong = arguments.has(scoring::missing_wrong);
  request.weighted = arguments.has(scoring::weight);
  add_positives(arguments, request);

  request.prediction = request.takes_grades() && !arguments.has(scoring::actual) ? Prediction::grade
                                                                                 : request.plain_prediction();
  const auto is_of_numbers = [](const Metric* metric) {
    return metric->reads == Reads::value || metric->reads == Reads::bounds;
  };
  if (!request.metrics.empty() && std::ranges::all_of(request.metrics, is_of_numbers))
    refuse_class_options(arguments, request);
  if (arguments.has(scoring::bounds)) request.prediction = Prediction::bounds;
  if (arguments.has(scoring::probs)) request.prediction = Prediction::probabilities;
  if (arguments.has(scoring::multi)) request.prediction = Prediction::set;
  if (arguments.has(scoring::multi_hot)) request.prediction = Prediction::multi_hot;

  request.folding = folding_option(arguments);
  request.average = arguments[scoring::average];
  for (const std::string& group : arguments[scoring::query]) {
    if (!request.queries) request.queries.emplace();
    request.queries->push_back({as_value(group)});
  }
  return request;
}

void add_design(const Arguments& arguments, ScoreRequest& request, bool compares) {
  if (request.all_thresholds)
    throw UsageError("--threshold all does not work with intervals", {"list the thresholds"});
  request.design = {level_option(arguments), compares, arguments.has(scoring::cluster)};
  for (const Metric* metric : request.metrics) request.design->tests.push_back(choose_test(*metric, request));
}

void check_style(const ScoreRequest& request, const ReportStyle& style) {
  if (request.design && style.exact)
    throw UsageError("--exact cannot print an interval as fractions", {"use --digits", "drop --interval"});
  if (request.design && style.digits > most_logarithm_digits) {
    throw UsageError(concat("an interval is right to ", most_logarithm_digits,
                            " places, and --digits asks for ", style.digits),
                     {"ask for fewer"});
  }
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

void complete_request(ScoreRequest& request, const TableRequest& reading, bool reports, bool reads_states) {
  request.labels = reading.values.labels;
  request.spelling = reading.values.spelling;
  if (request.labels && !request.has_sets()) request.labels->accept_truth_values();
  if (const auto conflict =
          reads_states ? find_conflict_with_any_states(request, reports) : find_conflict(request, reports))
    throw UsageError(*conflict);
  for (const std::string& label : request.positives()) {
    if (request.labels && !request.labels->find(label))
      throw UsageError(concat("--positive ", quote(label), " is not in --labels"), {"add it there"});
  }
}

ExitStatus close_gate(const Gate& gate, Console& console) {
  const std::vector<Diagnostic> failures = gate.failures();
  console.out().flush();
  for (const Diagnostic& failure : failures) console.complain(failure);
  return failures.empty() ? done : audit_failed;
}

}  // namespace stratfold
