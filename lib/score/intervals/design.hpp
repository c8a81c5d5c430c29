// How the rows came about, and so which test a metric gets.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/exact/fraction.hpp"
#include "score/metrics/request.hpp"

namespace stratfold {

// What makes rows depend on each other. A bundle is the rows with one value of --keep-together.
enum class Dependence : std::uint8_t { none, bundles, folds };

enum class Test : std::uint8_t { corrected_t, paired_t, clustered_t, jackknife, delong };
std::string_view name_of(Test test);

// Throws UsageError if the metric has no test for such rows.
Test choose_test(const Metric& metric, const ScoreRequest& request, Dependence dependence);

struct Design {
  std::vector<Test> tests;  // for each of the request's metrics
  Fraction level;           // of the intervals, strictly between 0 and 1
  std::optional<std::uint64_t> folds_per_repeat;
};

}  // namespace stratfold
