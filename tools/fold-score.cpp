#include <algorithm>

#include "commands/common/table_options.hpp"
#include "commands/quotas/report_options.hpp"
#include "commands/scores/score_command.hpp"

namespace stratfold {
namespace {

std::vector<std::string_view> metric_names() {
  std::vector<std::string_view> names;
  for (const Metric& metric : all_metrics()) names.push_back(metric.name);
  return names;
}

std::vector<const Metric*> metrics_of(const Arguments& arguments) {
  std::vector<const Metric*> metrics;
  for (const std::string& name :
       arguments.has("metrics") ? arguments.list("metrics") : std::vector<std::string>{"mae", "rmse", "r2"}) {
    const Metric* metric = find_metric(trim(name));
    if (!metric) {
      const std::vector<std::string_view> names = metric_names();
      throw UsageError(concat("there is no metric ", quote(name), "; pick from ",
                              some_of({names.begin(), names.end()}, names.size())));
    }
    if (std::find(metrics.begin(), metrics.end(), metric) != metrics.end())
      throw UsageError(concat(name, " is listed twice; list it once"));
    if (!metrics.empty() && metric->family() != metrics.front()->family()) {
      throw UsageError(
          concat(metrics.front()->name, " and ", name, " are of different families; score them in two runs"));
    }
    if (!metric->rational)
      arguments.refuse({"exact"},
                       concat("cannot print ", name, " as a fraction; use --digits, or leave it out of -m"));
    metrics.push_back(metric);
  }
  return metrics;
}

void check_class_options(const Arguments& arguments, const ScoreRequest& request) {
  arguments.at_most_one({"average", "positive"});
  if (request.family() == Family::regression) {
    arguments.refuse({"average", "positive", "labels", "labels-file"}, "is for classes; pass, say, -m f1");
  }
  if (request.family() == Family::ranking && !request.positive)
    throw UsageError("auc needs the positive class; pass --positive LABEL");
  for (const Metric* metric : request.metrics) {
    if (metric->per_class() && !request.positive && !arguments.has("average") && !arguments.has("partial")) {
      throw UsageError(
          concat(metric->name,
                 " is a figure for each class; pass --average macro, weighted or none, or --positive LABEL"));
    }
    if (!metric->per_class() && request.average == Average::none) {
      throw UsageError(
          concat(metric->name, " has no figure for each class; leave it out of -m, or change --average"));
    }
  }
}

ExitStatus run(const Arguments& arguments, Console& console) {
  arguments.exclusive("confusion", {"metrics", "average", "positive", "unweighted"});
  ScoreRequest request;
  if (!arguments.has("confusion")) request.metrics = metrics_of(arguments);
  request.average = arguments.choice<Average>("average").value_or(Average::macro);
  if (const auto label = arguments.text("positive")) request.positive = as_value(*label);
  check_class_options(arguments, request);
  return run_scores(arguments, console, "fold-score", std::move(request));
}

Tool tool() {
  const OptionGroup metrics{"Metrics",
                            {{'m', "metrics", "LIST",
                              "of one family: mae, mse, rmse, r2, bias, max-error, mape, wape; or accuracy, "
                              "balanced-accuracy, kappa, mcc, "
                              "precision, recall, f1; or auc (default: mae,rmse,r2)",
                              ValueHint::none, metric_names()},
                             {0,
                              "average",
                              "HOW",
                              "over classes: macro, weighted, or none for a row each",
                              ValueHint::none,
                              {"macro", "weighted", "none"}},
                             {0, "positive", "LABEL", "score this class against the rest"},
                             {0, "confusion", "", "count each pair of actual and prediction"}}};
  return {.name = "fold-score",
          .summary = "exact regression, classification and ranking metrics",
          .usages = {"-p COL -a COL [-m LIST] [OPTIONS] [FILE...]"},
          .groups = {score_options(), metrics, value_options(), dialect_options(), output_options(),
                     shard_options()},
          .examples = {"fold-score -p pred -a actual -g city predictions.csv",
                       "fold-score -p guess -a status -m accuracy,f1 --average macro predictions.csv",
                       "fold-score -p risk -a status -m auc --positive delayed predictions.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
