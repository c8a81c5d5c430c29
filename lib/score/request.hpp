// What fold-mae and fold-score are asked to report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "score/metrics.hpp"
#include "tally/label_set.hpp"

namespace stratfold {

enum class Folding : std::uint8_t { pooled, per_fold, unweighted };
enum class Average : std::uint8_t { macro, weighted, none };

struct GroupQuery {
  std::string group;
  std::uint64_t line = 0;  // in a batch input
};

struct ScoreRequest {
  std::vector<const Metric*> metrics;  // of one family; none for a confusion table
  Folding folding = Folding::pooled;
  Average average = Average::macro;
  std::optional<std::string> positive;
  std::optional<LabelSet> labels;
  Spelling spelling;
  std::optional<std::vector<GroupQuery>> queries;
  bool batch = false;  // names are mere bytes: no fold is missing, and nothing draws a warning

  bool confusion() const { return metrics.empty(); }
  Family family() const { return confusion() ? Family::classification : metrics.front()->family(); }
  Terms terms() const {
    Terms all = 0;
    for (const Metric* metric : metrics) all |= metric->terms;
    return all;
  }
};

}  // namespace stratfold
