// What comes between counting and reporting: names are merged and checked, and groups and classes put in
// order.
#pragma once

#include "score/input/scores.hpp"
#include "score/report/groups.hpp"
#include "table/lint/names.hpp"

namespace stratfold {

// Prepares every model, and gives all warnings about the input. Throws Error for a doubt, or if there is
// nothing to report.
Groups arrange_scores(Scores& scores, const ScoreRequest& request, const LabelChecks& checks,
                      Observer& observer);

}  // namespace stratfold
