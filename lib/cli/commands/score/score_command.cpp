#include "cli/commands/score/score_command.hpp"

#include <set>
#include <variant>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/column_options.hpp"
#include "cli/commands/score/row_command.hpp"
#include "cli/commands/score/score_options.hpp"
#include "score/input/batch.hpp"
#include "score/input/gather.hpp"
#include "score/input/score_state.hpp"
#include "score/input/state_spellings.hpp"
#include "score/report/arrange.hpp"
#include "score/report/score_report.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

struct ScoreStates {
  TableRequest reading;  // only its files, labels and spelling apply
};
using ScoreInput = std::variant<ScoredTable, ScoreStates, BatchInput>;

bool is_score_batch(const Arguments& arguments, const ScoreTool& tool) {
  return tool.reads_batch && !arguments.has(scoring::pred) && !arguments.has(scoring::actual) &&
         !arguments.has(scoring::pred_file) && !arguments.has(option::partial) &&
         !arguments.has(option::merge);
}

// After the request's conflicts, which say more than that a metric has no interval.
void add_intervals(const Arguments& arguments, ScoreRequest& request) {
  if (!arguments.has(scoring::interval))
    return arguments.refuse({scoring::level, scoring::cluster}, "is for intervals",
                            {pass("--interval"), "drop it"});
  arguments.exclusive(scoring::interval, {scoring::unweighted, scoring::spread, scoring::confusion});
  arguments.exclusive(scoring::calibration, {scoring::cluster});
  add_design(arguments, request, false);
}

void refuse_unshardable(const Arguments& arguments, const ScoreRequest& request) {
  for (const Option& flag : Options{scoring::pred_file, scoring::interval, scoring::calibration})
    arguments.exclusive(flag, {option::partial, option::merge, option::shard});
  if (request.has_several_thresholds())
    arguments.refuse({option::partial, option::merge}, "takes one threshold", {"make a run for each"});
}

ScoreInput score_input(const Arguments& arguments, Console& console, const ScoreTool& tool,
                       ScoreRequest& request, const ReportStyle& style) {
  if (is_score_batch(arguments, tool)) {
    return batch_input(
        arguments,
        {scoring::group_by, scoring::fold, scoring::query, scoring::weight, scoring::spread, scoring::require,
         scoring::on, scoring::pred_on, scoring::interval, scoring::level, scoring::cluster},
        "--pred and --actual");
  }
  refuse_unshardable(arguments, request);
  check_shard_options(
      arguments,
      {scoring::pred, scoring::probs, scoring::bounds, scoring::actual, scoring::group_by, scoring::fold,
       scoring::weight, scoring::multi, scoring::multi_hot, scoring::on, scoring::pred_on},
      {scoring::per_fold, scoring::unweighted, scoring::spread, scoring::query, scoring::average,
       scoring::require});
  TableRequest reading = shard_table_request(arguments, tool.name, console);
  const bool reports = !arguments.has(option::partial);
  complete_request(request, reading, reports, arguments.has(option::merge));
  add_intervals(arguments, request);
  check_style(request, style);
  if (arguments.has(option::merge)) return ScoreStates{std::move(reading)};
  reading.values.text_cure = tool.text_cure;
  return scored_table(arguments, request, std::move(reading));
}

// Classes that each have a column are not signed: the state lists them, in their order.
Signature score_signature(std::string_view tool, const ScoreRequest& request, bool has_class_columns) {
  Signature signature{std::string(tool), request.confusion() ? "--confusion" : "--metrics"};
  std::set<std::string_view> names;
  for (const Metric* metric : request.metrics) names.insert(metric->name);
  signature.insert(signature.end(), names.begin(), names.end());
  if (request.quantile) signature.insert(signature.end(), {"--quantile", canonical_text(*request.quantile)});
  for (const Threshold& threshold : request.thresholds)
    signature.insert(signature.end(), {"--threshold", canonical_text(threshold.value)});
  if (request.missing_wrong) signature.emplace_back("--missing-wrong");
  for (const std::string& label : request.positives())
    signature.insert(signature.end(), {"--positive", label});
  sign_names(signature, has_class_columns ? std::nullopt : request.labels, request.spelling.merging);
  return signature;
}

Scores merge_score_states(const Arguments& arguments, Console& console, std::string_view tool,
                          ScoreRequest& request) {
  std::vector<Signature> signatures{score_signature(tool, request, false)};
  if (request.labels) signatures.push_back(score_signature(tool, request, true));
  try {
    Scores scores = merge_scores(arguments.files(), signatures, request, console);
    const auto conflict = find_conflict(request, !arguments.has(option::partial));
    if (conflict && !scores.models.empty()) throw Error(conflict->at(scores.source));
    return scores;
  } catch (const Error&) {
    open_state(arguments, console, signatures.front());  // a trace of the failure
    throw;
  }
}

}  // namespace

OptionGroup score_report_options() {
  return {"Groups, folds and checks",
          {scoring::group_by, scoring::query, scoring::per_row, scoring::fold, scoring::per_fold,
           scoring::unweighted, scoring::spread, scoring::require}};
}

OptionGroup interval_options() {
  return {"Intervals", {scoring::interval, scoring::level, scoring::cluster}};
}

ExitStatus run_scores(const Arguments& arguments, Console& console, const ScoreTool& tool) {
  ScoreRequest request = score_request(arguments, tool.usual_metrics);
  if (arguments.has(scoring::per_row)) {
    arguments.exclusive(scoring::per_row, {scoring::interval, option::partial, option::merge, option::shard});
    return run_per_row(arguments, console, std::move(request), RowLines::scores, tool.text_cure);
  }
  const ReportStyle style =
      report_style(arguments, is_score_batch(arguments, tool) ? Format::plain : Format::tsv);
  const ScoreInput input = score_input(arguments, console, tool, request, style);
  Gate gate(arguments[scoring::require], numeric_score_columns(request));

  const auto open = [&] {
    return open_state(arguments, console, score_signature(tool.name, request, request.has_class_columns()));
  };
  std::unique_ptr<StateWriter> state;
  Scores scores;
  LabelChecks checks;
  if (const auto* const from = std::get_if<ScoredTable>(&input)) {
    state = open();
    Pairing pairing(from->pairing, console);
    scores = gather_scores(pairing, from->uses, request, console);
    checks = pairing.label_checks();
  } else if (const auto* const states = std::get_if<ScoreStates>(&input)) {
    scores = merge_score_states(arguments, console, tool.name, request);
    state = open();
    checks = summary_checks(arguments, states->reading, scores.shape);
    request.spelling = checks.spelling;
    doubt_spellings_of_states(scores, request, console);
    checks.spelling = request.spelling;
    if (!state) doubt_empty_states(scores, console);
  } else {
    scores = read_mae_batch(std::get<BatchInput>(input), request, console);
  }

  if (state) {
    console.stop_if_in_doubt();
    warn_of_missing(scores.missing, console);
    spell_positive_as_given(scores, request);
    write_scores(scores, request, *state);
    return done;
  }
  const Groups groups = arrange_scores(scores, request, checks, console);
  report_scores(scores, groups, request, style, gate, console.out(), console);
  return close_gate(gate, console);
}

}  // namespace stratfold
