// --per-row, in the three tools that score.
#pragma once

#include "cli/options/tool.hpp"
#include "score/report/row_report.hpp"

namespace stratfold {

// `request` is as score_request makes it. `text_cure` is for words where numbers should be.
ExitStatus run_per_row(const Arguments& arguments, Console& console, ScoreRequest request, RowLines lines,
                       std::string_view text_cure);

}  // namespace stratfold
