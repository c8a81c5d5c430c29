// The command behind fold-mae and fold-score.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/options/tool.hpp"

namespace stratfold {

// Groups, folds and --require.
OptionGroup score_report_options();
OptionGroup interval_options();

// What tells the two tools apart.
struct ScoreTool {
  std::string_view name;
  std::vector<std::string> usual_metrics;
  std::string text_cure;  // for words where numbers should be
  bool reads_batch = false;
};

// Reads a table, a batch or states, and prints a report or a state.
ExitStatus run_scores(const Arguments& arguments, Console& console, const ScoreTool& tool);

}  // namespace stratfold
