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
                    {.name = "fold-mae",
                     .usual_metrics = {"mae"},
                     .text_cure = "score labels with fold-score -m accuracy",
                     .reads_batch = true});
}

Tool tool() {
  return {.name = "fold-mae",
          .summary = "mean absolute error per group, weighted by fold size",
          .usages = {"-p LIST -a COL [-g LIST] [-f COL] [OPTIONS] [FILE...]",
                     "--pred-file FILE [--on LIST] [OPTIONS] [FILE...]", "[OPTIONS] [BATCH-FILE]"},
          .groups = {{"Columns", {scoring::pred, scoring::actual, scoring::weight}},
                     pred_file_options(),
                     score_report_options(),
                     interval_options(),
                     value_options(false),
                     dialect_options(),
                     output_options(),
                     shard_options()},
          .common = {scoring::pred, scoring::actual, scoring::pred_file, scoring::on, scoring::group_by,
                     scoring::fold, scoring::per_fold, scoring::spread, scoring::interval, scoring::cluster,
                     scoring::require},
          .absent = {scoring::metrics, scoring::quantile, scoring::positive, scoring::threshold,
                     scoring::probs, scoring::bounds, scoring::multi, scoring::average,
                     scoring::missing_wrong, scoring::confusion, scoring::calibration, scoring::multi_hot,
                     option::labels, option::labels_file},
          .foreign = {{{"--keep-together"}, "name rows that depend on each other with --cluster"}},
          .examples = {"fold-mae -p pred -a actual -g city predictions.csv",
                       "fold-mae -p pred -a actual -f fold --per-fold --exact predictions.csv",
                       "fold-mae -p pred -a actual --partial predictions.csv | fold-mae --merge"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
