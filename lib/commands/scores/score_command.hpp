// What fold-mae and fold-score share.
#pragma once

#include <string_view>

#include "cli/tool.hpp"
#include "score/request.hpp"

namespace stratfold {

// The columns to score, and how to group them.
OptionGroup score_options();

// Completes a request whose metrics are set, reads a table or states, and reports.
ExitStatus run_scores(const Arguments& arguments, Console& console, std::string_view tool,
                      ScoreRequest request);

// The same for fold-mae's batch input.
ExitStatus run_score_batch(const Arguments& arguments, Console& console, ScoreRequest request);

}  // namespace stratfold
