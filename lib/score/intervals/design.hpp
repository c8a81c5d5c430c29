// Which test a metric gets, and how many rows it rests on. fold-compare(1) has the tables.
#pragma once

#include <string_view>

#include "score/metrics/scorer.hpp"

namespace stratfold {

std::string_view name_of(Test test);

// Whether each of the metric's figures is for one class against the rest.
bool is_for_one_class(const Metric& metric, const ScoreRequest& request);

// For a request with a design, whose tests are still to be chosen. Throws UsageError if the metric has none
// for such rows. A mean of values that turn out to be all 0 or 1 gets paired_t here, and Wilson's or Tango's
// later.
Test choose_test(const Metric& metric, const ScoreRequest& request);

// The m of a counted metric, for a sample of one or more `rows`. `only` is the class, if is_for_one_class.
Fraction counted_rows(const Metric& metric, const ScoreRequest& request, std::uint64_t rows,
                      const RowsByClass& classes, std::optional<ClassId> only,
                      const std::vector<ClassId>& chosen);

}  // namespace stratfold
