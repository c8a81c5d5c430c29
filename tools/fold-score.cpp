#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/score_command.hpp"
#include "cli/commands/score/score_options.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

ExitStatus run(const Arguments& arguments, Console& console) {
  return run_scores(arguments, console,
                    {.name = "fold-score",
                     .usual_metrics = {"mae", "rmse", "r2"},
                     .text_cure = "score labels with -m accuracy"});
}

Tool tool() {
  const OptionGroup columns{"Columns",
                            {scoring::pred, scoring::actual, scoring::probs, scoring::bounds, scoring::multi,
                             scoring::multi_hot, scoring::weight}};
  const OptionGroup metrics{
      "Metrics (default: mae,rmse,r2)",
      {scoring::metrics, scoring::average, scoring::positive, scoring::threshold, scoring::quantile,
       scoring::missing_wrong, scoring::confusion, scoring::calibration}};
  return {.name = "fold-score",
          .summary = "exact metrics of regression, classification and probabilities",
          .usages = {"-p LIST -a COL [-m LIST] [OPTIONS] [FILE...]",
                     "--pred-file FILE [--on LIST] [-m LIST] [OPTIONS] [FILE...]",
                     "-m mean -p LIST [OPTIONS] [FILE...]"},
          .groups = {columns, pred_file_options(), metrics, score_report_options(), interval_options(),
                     value_options(), dialect_options(), output_options(), shard_options()},
          .common = {scoring::pred, scoring::actual, scoring::probs, scoring::pred_file, scoring::on,
                     scoring::metrics, scoring::average, scoring::positive, scoring::threshold,
                     scoring::confusion, scoring::group_by, scoring::interval, scoring::cluster},
          .foreign = {{{"--keep-together"}, "name rows that depend on each other with --cluster"},
                      {{"--model", "--base", "--rank"},
                       "score each model of a column with -g, or test them with fold-compare"}},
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
