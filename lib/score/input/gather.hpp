// One pass over a table that fills the statistics of every model.
#pragma once

#include "score/input/score_columns.hpp"
#include "score/input/scores.hpp"

namespace stratfold {

// The pairing is that of the ScoredTable that has these uses. The request must outlive the result; where each
// class has a column, it learns the classes.
Scores gather_scores(Pairing& pairing, const ScoreUses& uses, ScoreRequest& request, Observer& observer);

}  // namespace stratfold
