// The families of metrics, one to a file, and what those files share.
#pragma once

#include <span>

#include "score/metrics/scorer.hpp"

namespace stratfold {

Family error_family();
Family median_family();
Family label_family();
Family loss_family();
Family rank_family();
Family pearson_family();
Family spearman_family();
Family calibration_family();
Family positives_family();

// A family's table has entries that derive from Metric, and add its formula.
template <class Table>
std::vector<const Metric*> metrics_in(const Table& table) {
  std::vector<const Metric*> all;
  all.reserve(table.size());
  for (const Metric& metric : table) all.push_back(&metric);
  return all;
}

template <class Table>
auto asked_of(const Table& table, const ScoreRequest& request) {
  std::vector<const typename Table::value_type*> asked;
  for (const auto& metric : table) {
    if (request.has(metric)) asked.push_back(&metric);
  }
  return asked;
}

// Hands a statistic to its owner, and returns it for reading.
template <class Kind>
Kind* keep_in(Statistics& statistics, std::unique_ptr<Kind> statistic) {
  Kind* const kept = statistic.get();
  statistics.push_back(std::move(statistic));
  return kept;
}

}  // namespace stratfold
