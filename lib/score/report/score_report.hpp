// The report of fold-mae and fold-score.
#pragma once

#include <string>
#include <vector>

#include "base/report/gate.hpp"
#include "base/report/report.hpp"
#include "score/input/scores.hpp"
#include "score/report/groups.hpp"

namespace stratfold {

// Those of -g, which lead every report of groups.
std::vector<ReportColumn> group_columns(const Scores& scores, const ScoreRequest& request);

// The names of the report's numeric columns, in order.
std::vector<std::string> numeric_score_columns(const ScoreRequest& request);

// For scores that arrange_scores has put in these groups. Shows every row to `gate`, whose columns are
// numeric_score_columns. Throws before it prints anything.
void report_scores(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                   const ReportStyle& style, Gate& gate, Output& output, Observer& observer);

}  // namespace stratfold
