// The report of fold-compare.
#pragma once

#include <string>
#include <vector>

#include "base/report/gate.hpp"
#include "base/report/report.hpp"
#include "score/input/scores.hpp"
#include "score/report/groups.hpp"

namespace stratfold {

// On the report's numeric columns, and on `gain`, the least improvement that the interval allows. Throws
// UsageError for a gain of a metric that has no direction, and raises Doubt::direction for tests that a far
// worse model would pass.
Gate comparison_gate(const std::vector<std::string>& requirements, const ScoreRequest& request,
                     Observer& observer);

// For scores that arrange_scores has put in these groups. Shows every row to the comparison_gate.
void report_comparisons(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                        const ReportStyle& style, Gate& gate, Output& output, Observer& observer);

}  // namespace stratfold
