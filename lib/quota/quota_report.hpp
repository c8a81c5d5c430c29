// The report of strat-pct and strat-count.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/report/report.hpp"
#include "base/tally/listed_labels.hpp"
#include "base/tally/summary.hpp"
#include "quota/share.hpp"

namespace stratfold {

struct QuotaQuery {
  Size size;
  std::uint64_t line = 0;  // in a batch input
};

struct QuotaRequest {
  bool by_percent = true;
  std::vector<QuotaQuery> queries = {};
  Rounding rounding = Rounding::down;
  Integer at_least = 0;
  bool explain = false;
  std::optional<ListedLabels> labels = {};
  std::vector<std::string> label_names = {};  // of their columns, in a table
};

// Throws before it prints anything if some query cannot be met.
void report_quotas(Summary<Integer> classes, const QuotaRequest& request, const ReportStyle& style,
                   Output& output);

}  // namespace stratfold
