// The report of fold-mae and fold-score.
#pragma once

#include "lint/names.hpp"
#include "report/report.hpp"
#include "score/request.hpp"
#include "tally/summary.hpp"

namespace stratfold {

// Cell is ErrorSums, Integer or Histogram, as the request's family has it. Throws before it prints anything.
template <class Cell>
void report_scores(Summary<Cell> summary, const ScoreRequest& request, const LabelChecks& checks,
                   const ReportStyle& style, Output& output, Observer& observer);

}  // namespace stratfold
