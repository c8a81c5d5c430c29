// Doubts labels and predictions that may not mean what they say, and warns of what a score leaves out.
#pragma once

#include "score/input/scores.hpp"

namespace stratfold {

// The models must be prepared, and their statistics indexed. Throws for the first of all the doubts so far.
void review_scores(const Scores& scores, const ScoreRequest& request, Observer& observer);

}  // namespace stratfold
