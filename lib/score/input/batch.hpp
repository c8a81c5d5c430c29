// The batch format of fold-mae. It gives the scores that a table would, and puts its queries in the request.
// Names are compared as bytes.
#pragma once

#include "base/io/batch_lines.hpp"
#include "score/input/scores.hpp"

namespace stratfold {

// n and q; n times a name, a group, a fold, a prediction and an actual; q groups.
// The request is for one model's mae, and must outlive the result.
Scores read_mae_batch(const BatchInput& input, ScoreRequest& request, Observer& observer);

}  // namespace stratfold
