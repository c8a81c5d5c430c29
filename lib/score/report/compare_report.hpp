// The report of fold-compare.
#pragma once

#include <string>
#include <vector>

#include "base/report/gate.hpp"
#include "base/report/report.hpp"
#include "score/intervals/paired_pass.hpp"
#include "score/report/groups.hpp"

namespace stratfold {

std::vector<std::string> numeric_comparison_columns();

// For scores that arrange_scores has put in these groups. Shows every row to `gate`, whose columns are
// numeric_comparison_columns.
void report_comparisons(PairedPass& pass, const Groups& groups, const ScoreRequest& request,
                        const Design& design, const ReportStyle& style, Gate& gate, Output& output,
                        Observer& observer);

}  // namespace stratfold
