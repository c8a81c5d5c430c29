// Warns of labels and predictions that are scored as they stand, but may not mean what they say.
#pragma once

#include "score/input/scores.hpp"

namespace stratfold {

// The models must be prepared, and their statistics indexed.
void warn_of_doubtful_scores(const Scores& scores, const ScoreRequest& request, Observer& observer);

}  // namespace stratfold
