// Which test a metric gets. fold-compare(1) has the table.
#pragma once

#include <string_view>

#include "score/metrics/request.hpp"

namespace stratfold {

std::string_view name_of(Test test);

// For a request with a design, whose tests are still to be chosen. Throws UsageError if the metric has none
// for such rows. A mean of values that turn out to be all 0 or 1 gets paired_t here, and Wilson's later.
Test choose_test(const Metric& metric, const ScoreRequest& request);

}  // namespace stratfold
