#include "commands/common/table_options.hpp"
#include "commands/quotas/report_options.hpp"
#include "commands/scores/score_command.hpp"

namespace stratfold {
namespace {

ExitStatus run(const Arguments& arguments, Console& console) {
  const ScoreRequest request{{find_metric("mae")}};
  const bool table =
      arguments.has("pred") || arguments.has("actual") || arguments.has("partial") || arguments.has("merge");
  return table ? run_scores(arguments, console, "fold-mae", request)
               : run_score_batch(arguments, console, request);
}

Tool tool() {
  return {
      .name = "fold-mae",
      .summary = "mean absolute error per group, weighted by fold size",
      .usages = {"-p COL -a COL [-g LIST] [-f COL] [OPTIONS] [FILE...]", "[OPTIONS] [BATCH-FILE]"},
      .groups = {score_options(), value_options(false), dialect_options(), output_options(), shard_options()},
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
