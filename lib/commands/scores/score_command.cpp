#include "commands/scores/score_command.hpp"

#include <set>

#include "commands/common/table_options.hpp"
#include "commands/quotas/report_options.hpp"
#include "score/gather.hpp"
#include "score/score_report.hpp"

namespace stratfold {
namespace {

Folding folding_of(const Arguments& arguments) {
  arguments.at_most_one({"per-fold", "unweighted"});
  return arguments.has("per-fold")     ? Folding::per_fold
         : arguments.has("unweighted") ? Folding::unweighted
                                       : Folding::pooled;
}

std::vector<ColumnUse> uses_of(const Arguments& arguments, Family family) {
  if (!arguments.has("pred") || !arguments.has("actual")) {
    throw UsageError("a table needs both --pred and --actual; name the two columns");
  }
  if (!arguments.has("fold"))
    arguments.refuse({"per-fold", "unweighted"}, "needs folds; name their column with -f");
  const ScoreColumns columns{column_list(arguments, "group-by"), one_column(arguments, "fold"),
                             one_column(arguments, "actual").front(), one_column(arguments, "pred").front()};
  if (columns.groups.size() != 1 || columns.groups.front().first != columns.groups.front().last) {
    arguments.refuse({"query"}, "picks groups by one column; name it with -g");
  }
  return score_uses(columns, family);
}

StateKind state_kind(std::string_view tool, const ScoreRequest& request) {
  StateKind kind{{std::string(tool)}};
  std::set<std::string> names;
  for (const Metric* metric : request.metrics) names.emplace(metric->name);
  kind.signature.emplace_back(request.confusion() ? "--confusion" : "--metrics");
  kind.signature.insert(kind.signature.end(), names.begin(), names.end());
  if (request.positive) kind.signature.insert(kind.signature.end(), {"--positive", *request.positive});
  sign_names(kind.signature, request.labels, request.spelling.loose);
  kind.extra_key_fields =
      request.family() == Family::classification ? 2 : request.family() == Family::ranking;
  kind.terms = request.terms();
  return kind;
}

}  // namespace

OptionGroup score_options() {
  return {"Scoring",
          {{'p', "pred", "COL", "the predictions, by name or number", ValueHint::column},
           {'a', "actual", "COL", "the true values", ValueHint::column},
           {'g', "group-by", "LIST", "a row for each value of these columns", ValueHint::column},
           {'f', "fold", "COL", "each row's fold", ValueHint::column},
           {0, "per-fold", "", "a row for each fold"},
           {0, "unweighted", "", "the plain mean of the folds' figures"},
           {0, "query", "LIST", "only these groups, in this order"}}};
}

ExitStatus run_scores(const Arguments& arguments, Console& console, std::string_view tool,
                      ScoreRequest request) {
  check_shard_options(arguments, {"pred", "actual", "group-by", "fold"},
                      {"per-fold", "unweighted", "query", "average"});
  const ReportStyle style = report_style(arguments, Format::tsv);
  request.folding = folding_of(arguments);
  for (const std::string& group : arguments.list("query")) {
    if (!request.queries) request.queries.emplace();
    request.queries->push_back({as_value(group)});
  }
  TableRequest reading = shard_table_request(arguments, tool, console);
  if (!arguments.has("merge")) reading.uses = uses_of(arguments, request.family());
  reading.text_cure =
      tool == "fold-mae" ? "score labels with fold-score -m accuracy" : "score labels with -m accuracy";
  request.labels = reading.labels;
  request.spelling = reading.spelling;
  if (request.positive && request.labels && !request.labels->find(*request.positive)) {
    throw UsageError(concat("--positive ", quote(*request.positive), " is not in --labels; add it there"));
  }

  Table table(std::move(reading), console);
  const auto report = [&]<class Cell>(Summary<Cell> (*gather)(Table&, Terms)) {
    auto summary = summary_or_state<Cell>(arguments, state_kind(tool, request), console,
                                          [&] { return gather(table, request.terms()); });
    if (!summary) return;
    const LabelChecks checks = summary_checks(arguments, table.request(), summary->shape);
    request.spelling = checks.spelling;
    report_scores(std::move(*summary), request, checks, style, console.out(), console);
  };
  if (request.family() == Family::regression) report(gather_errors);
  if (request.family() == Family::classification)
    report(+[](Table& from, Terms) { return gather_confusion(from); });
  if (request.family() == Family::ranking) report(+[](Table& from, Terms) { return gather_scores(from); });
  return done;
}

ExitStatus run_score_batch(const Arguments& arguments, Console& console, ScoreRequest request) {
  const BatchInput input = batch_input(arguments, {"group-by", "fold", "query"}, "--pred and --actual");
  const ReportStyle style = report_style(arguments, Format::plain);
  request.folding = folding_of(arguments);
  Summary<ErrorSums> summary = read_mae_batch(input, request, console);
  report_scores(std::move(summary), request, {}, style, console.out(), console);
  return done;
}

}  // namespace stratfold
