#include "cli/commands/score/compare_command.hpp"

#include <numeric>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/column_options.hpp"
#include "cli/commands/score/row_command.hpp"
#include "cli/commands/score/score_options.hpp"
#include "score/input/gather.hpp"
#include "score/report/arrange.hpp"
#include "score/report/compare_report.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

const Count repeat_folds_option{0, "folds", "K", "the folds in each repeat of a repeated cross-validation",
                                2};

// An option of fold-score that allows less here.
Option narrowed(Option shared, std::string_view help) {
  shared.help = help;
  std::erase(shared.choices, "none");
  return shared;
}

Option one_average() {
  return narrowed(scoring::average, "over classes: macro, weighted, micro or samples");
}

Option gate_on_interval() {
  return narrowed(scoring::require, "exit with 3 unless every row passes, as in 'gain>0'");
}

void add_tests(const Arguments& arguments, ScoreRequest& request) {
  if (request.average == Average::none)
    throw UsageError("--average none gives no single figure to compare",
                     {"use another average", pass("--positive", " LABEL in its place")});
  if (request.has_several_thresholds())
    throw UsageError("a comparison takes one --threshold", {"make a run for each"});
  if (arguments.has(scoring::fold)) {
    arguments.refuse({scoring::cluster}, "has no test beside -f",
                     {"drop it if the folds keep the clusters whole", "drop -f"});
  } else {
    arguments.refuse({repeat_folds_option}, "is for a cross-validation",
                     {"name the column of its folds with -f"});
  }
  add_design(arguments, request, true);
  request.design->folds_per_repeat = arguments[repeat_folds_option];
}

void add_ranking(const Arguments& arguments, ScoreRequest& request, TableRequest& reading) {
  arguments.exclusive(scoring::rank, {scoring::base, scoring::group_by, scoring::query, scoring::require});
  if (request.metrics.size() > 1)
    throw UsageError("--rank does not work with several metrics", {"give -m one"});
  // Of the metrics without a direction, only a mean of grades is usually better when it is larger.
  const Metric& metric = *request.metrics.front();
  if (metric.better == Better::neither && metric.needs_actual) {
    throw UsageError(
        concat("--rank does not work with ", metric.name, ", since neither direction is the better"),
        {"rank by another metric", "drop --rank"});
  }
  request.design->ranks = true;
  reading.selection.rereads = Estimators::are_needed(request);
}

}  // namespace

std::vector<OptionGroup> compare_options() {
  return {{"Columns",
           {scoring::pred, scoring::actual, scoring::probs, scoring::bounds, scoring::multi,
            scoring::multi_hot, scoring::weight}},
          pred_file_options(),
          {"Models in one table", {scoring::model, scoring::base}},
          {"Metrics (default: mae)",
           {scoring::metrics, one_average(), scoring::positive,
            narrowed(scoring::threshold, "a score of T or more predicts the class"), scoring::quantile,
            scoring::missing_wrong}},
          {"Tests", {scoring::cluster, scoring::fold, repeat_folds_option, scoring::level}},
          {"Rows and checks",
           {scoring::group_by, scoring::query, scoring::rank, scoring::per_row, gate_on_interval()}},
          value_options(),
          dialect_options(),
          {"Output",
           {narrowed(option::tsv, "tab-separated, with a header (default)"),
            narrowed(option::plain, "bare numbers: diff, low, high and p"), option::json,
            narrowed(option::pretty, "aligned, with whiskers"), option::no_header_out,
            narrowed(option::digits, "decimal places, 0 to 12 (default: 4)")}}};
}

std::vector<Option> common_compare_options() {
  return {scoring::pred,    scoring::actual,   scoring::pred_file, scoring::on,       scoring::model,
          scoring::base,    scoring::metrics,  one_average(),      scoring::positive, scoring::fold,
          scoring::cluster, scoring::group_by, scoring::rank,      scoring::per_row,  gate_on_interval()};
}

std::vector<Option> absent_compare_options() {
  return {scoring::calibration, scoring::confusion, scoring::per_fold,
          scoring::unweighted,  scoring::spread,    option::exact};
}

ExitStatus run_comparison(const Arguments& arguments, Console& console) {
  ScoreRequest request = score_request(arguments, {"mae"});
  constexpr std::string_view text_cure = "compare labels with -m accuracy";
  if (arguments.has(scoring::per_row)) {
    arguments.exclusive(scoring::per_row, {scoring::rank, repeat_folds_option});
    return run_per_row(arguments, console, std::move(request), RowLines::comparisons, text_cure);
  }
  if (arguments.has(scoring::fold)) request.folding = Folding::unweighted;
  const ReportStyle style = report_style(arguments, Format::tsv);
  TableRequest reading = table_request(arguments);
  complete_request(request, reading, true);
  add_tests(arguments, request);
  check_style(request, style);
  if (arguments.has(scoring::rank)) add_ranking(arguments, request, reading);
  reading.values.text_cure = text_cure;
  const ScoredTable table = compared_table(arguments, request, std::move(reading));
  Gate gate = comparison_gate(arguments[scoring::require], request, console);

  Pairing pairing(table.pairing, console);
  Scores scores = gather_scores(pairing, table.uses, request, console);
  const Groups groups = arrange_scores(scores, request, pairing.label_checks(), console);
  std::vector<std::size_t> order(scores.models.size());
  std::iota(order.begin(), order.end(), 0);
  if (request.design->ranks) {
    order = rank_models(scores, groups, request);
    if (Estimators::are_needed(request))
      gather_estimators(pairing, table.uses, request, order.front(), scores);
  }
  report_comparisons(scores, groups, order, request, style, gate, console.out(), console);
  return close_gate(gate, console);
}

}  // namespace stratfold
