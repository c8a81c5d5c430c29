#include "cli/commands/score/row_command.hpp"

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/column_options.hpp"
#include "cli/commands/score/score_options.hpp"
#include "score/input/gather.hpp"
#include "score/report/arrange.hpp"
#include "score/report/row_figures.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

void refuse_all_but_row_means(const ScoreRequest& request) {
  if (request.has_several_thresholds())
    throw UsageError("--per-row does not work with several thresholds", {"make a run for each"});
  for (const Metric* metric : request.metrics) {
    if (is_mean_over_rows(*metric, request)) continue;
    std::vector<std::string> means;
    for (const std::string_view name : metric_names(metric->reads)) {
      if (is_mean_over_rows(*find_metric(name), request)) means.emplace_back(name);
    }
    throw UsageError(
        concat("--per-row does not work with ", metric->name, ", which is no mean over rows"),
        {means.empty() ? "leave it out of -m" : "give -m some of " + some_of(means, means.size())});
  }
}

}  // namespace

ExitStatus run_per_row(const Arguments& arguments, Console& console, ScoreRequest request, RowLines lines,
                       std::string_view text_cure) {
  arguments.exclusive(scoring::per_row, {scoring::weight, scoring::level, scoring::cluster, scoring::fold,
                                         scoring::per_fold, scoring::unweighted, scoring::spread,
                                         scoring::require, scoring::confusion, scoring::calibration});
  refuse_all_but_row_means(request);
  request.per_row = true;
  const ReportStyle style = report_style(arguments, Format::tsv);
  TableRequest reading = table_request(arguments);
  complete_request(request, reading, true);
  check_style(request, style);
  reading.values.text_cure = text_cure;
  reading.selection.rereads = true;
  const ScoredTable table = (lines == RowLines::comparisons ? compared_table : scored_table)(
      arguments, request, std::move(reading));

  Pairing pairing(table.pairing, console);
  Scores scores = gather_scores(pairing, table.uses, request, console);
  const Groups groups = arrange_scores(scores, request, pairing.label_checks(), console);
  report_rows(pairing, table.uses, scores, groups, request, lines, style, console.out(), console);
  return done;
}

}  // namespace stratfold
