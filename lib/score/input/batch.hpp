// The batch format of fold-mae. It gives the summary that a table would, and puts its queries in the request.
// Names are compared as bytes.
#pragma once

#include "base/io/batch_lines.hpp"
#include "base/tally/summary.hpp"
#include "score/metrics/request.hpp"
#include "score/statistics/error_sums.hpp"

namespace stratfold {

// n and q; n times a name, a group, a fold, a prediction and an actual; q groups.
Summary<ErrorSums> read_mae_batch(const BatchInput& input, ScoreRequest& request, Observer& observer);

}  // namespace stratfold
