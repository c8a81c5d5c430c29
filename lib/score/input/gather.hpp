// One pass over a table that fills the statistics of every model.
#pragma once

#include "score/input/score_columns.hpp"
#include "score/input/scores.hpp"

namespace stratfold {

// The pairing is that of the ScoredTable that has these uses. The request must outlive the result; where each
// class has a column, it learns the classes.
Scores gather_scores(Pairing& pairing, const ScoreUses& uses, ScoreRequest& request, Observer& observer);

// For a design that ranks, whose base is known only once all the models are scored: reads the table again,
// and gives each other model its estimators for the difference from that one.
void gather_estimators(Pairing& pairing, const ScoreUses& uses, const ScoreRequest& request, std::size_t base,
                       Scores& scores);

}  // namespace stratfold
