// What comes between counting and reporting: names are merged and checked, and groups and classes put in
// order.
#pragma once

#include <span>

#include "lint/names.hpp"
#include "score/groups.hpp"
#include "score/model.hpp"

namespace stratfold {

// Prepares every model, and gives all warnings about the input. `others` are more statistics of the same
// rows, sealed, whose keys start with the same blocks. Throws Error if there is nothing to report.
Groups arrange_scores(Scores& scores, const ScoreRequest& request, const LabelChecks& checks,
                      Observer& observer, std::span<Statistic* const> others = {});

}  // namespace stratfold
