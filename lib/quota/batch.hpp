// The batch formats of strat-pct and strat-count. Each gives the summary that a table would, and puts its
// queries in the request. Names are compared as bytes.
#pragma once

#include "base/io/batch_lines.hpp"
#include "base/tally/summary.hpp"
#include "quota/quota_report.hpp"

namespace stratfold {

// n; n labels; q; q percentages. Sets the request's labels too, unless it has some.
Summary<Integer> read_percent_batch(const BatchInput& input, QuotaRequest& request, Observer& observer);

// n and m; n times an id and a label. Likewise.
Summary<Integer> read_count_batch(const BatchInput& input, QuotaRequest& request, Observer& observer);

}  // namespace stratfold
