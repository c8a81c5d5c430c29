// The report of fold-compare.
#pragma once

#include <span>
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

// The rest is for scores that arrange_scores has put in these groups.

// The places of the models, the best first, for a design that ranks them.
std::vector<std::size_t> rank_models(const Scores& scores, const Groups& groups, const ScoreRequest& request);

// `order` has the places of the base and then of the other models. Shows every row to the comparison_gate.
void report_comparisons(const Scores& scores, const Groups& groups, std::span<const std::size_t> order,
                        const ScoreRequest& request, const ReportStyle& style, Gate& gate, Output& output,
                        Observer& observer);

}  // namespace stratfold
