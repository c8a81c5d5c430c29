// The options that say what to score, for every tool that scores.
#pragma once

#include <string_view>
#include <vector>

#include "base/report/gate.hpp"
#include "base/report/report.hpp"
#include "cli/console/console.hpp"
#include "cli/options/arguments.hpp"
#include "score/metrics/request.hpp"
#include "table/records/request.hpp"

namespace stratfold {

namespace option::score {

extern const List pred, probs, bounds, group_by, query, metrics, on, pred_on, cluster;
extern const Text actual, fold, weight, multi, quantile, level, model, base;
extern const Repeated pred_file, require, positive, threshold;
extern const Text calibration;
extern const Switch per_fold, unweighted, spread, confusion, missing_wrong, multi_hot, interval;
extern const Switch per_row, rank;
extern const Choice<Average> average;

}  // namespace option::score

// --pred-file, --on and --pred-on.
OptionGroup pred_file_options();

// All that the command line says of the scores, but for the labels and their spelling. A tool may lack any of
// the options. The metrics are `usual` unless -m, --bounds or --confusion is given.
ScoreRequest score_request(const Arguments& arguments, const std::vector<std::string>& usual);

// Gives the request a design, and each metric its test. Rows depend on each other under --cluster.
void add_design(const Arguments& arguments, ScoreRequest& request, bool compares);
// Refuses --exact, and too many --digits, for a figure or an interval that cannot give them.
void check_style(const ScoreRequest& request, const ReportStyle& style);

// Gives the request the labels and the spelling of `reading`, and throws UsageError if it then has a
// conflict.
void complete_request(ScoreRequest& request, const TableRequest& reading, bool reports,
                      bool reads_states = false);

// Once the report is printed: says which requirements failed, if any did.
ExitStatus close_gate(const Gate& gate, Console& console);

}  // namespace stratfold
