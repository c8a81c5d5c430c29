// The three self-contained inputs. Each gives the summary that a table would, and puts its queries in the
// request. Names are compared as bytes.
#pragma once

#include <optional>
#include <string>

#include "holdout/quota_report.hpp"
#include "score/request.hpp"
#include "stats/error_sums.hpp"
#include "tally/summary.hpp"
#include "text/missing.hpp"

namespace stratfold {

struct BatchInput {
  std::string path;
  std::optional<MissingMarks> missing;  // in place of the format's own mark
};

// n; n labels; q; q percentages. Sets the request's labels too, unless it has some.
Summary<Integer> read_percent_batch(const BatchInput& input, QuotaRequest& request, Observer& observer);

// n and m; n times an id and a label. Likewise.
Summary<Integer> read_count_batch(const BatchInput& input, QuotaRequest& request, Observer& observer);

// n and q; n times a name, a group, a fold, a prediction and an actual; q groups.
Summary<ErrorSums> read_mae_batch(const BatchInput& input, ScoreRequest& request, Observer& observer);

}  // namespace stratfold
