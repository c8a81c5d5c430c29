// What is to be scored, and how. Every tool that scores starts from one of these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/label_set.hpp"
#include "score/metrics/metric.hpp"

namespace stratfold {

// What a model gives for a row.
enum class Prediction : std::uint8_t { value, label, score, probabilities, set };
// `spread` is `unweighted` with the folds' standard deviations.
enum class Folding : std::uint8_t { pooled, per_fold, unweighted, spread };
enum class Average : std::uint8_t { macro, weighted, micro, samples, none };

struct GroupQuery {
  std::string group;
  std::uint64_t line = 0;  // in a batch input
};

struct ScoreRequest {
  std::vector<const Metric*> metrics;  // none for a confusion table
  Prediction prediction = Prediction::value;
  bool weighted = false;
  std::optional<Decimal> threshold = {};
  std::optional<Decimal> quantile = {};
  bool missing_wrong = false;
  std::optional<std::string> positive = {};
  std::optional<LabelSet> labels = {};  // for probabilities, the columns' classes once they are known
  Spelling spelling = {};

  // These shape the report alone, and not what is kept of the rows.
  Folding folding = Folding::pooled;
  std::optional<Average> average = {};
  std::optional<std::vector<GroupQuery>> queries = {};
  bool batch = false;  // names are mere bytes: no fold is missing, and nothing draws a warning

  bool confusion() const { return metrics.empty(); }
  bool has(const Metric& metric) const;
  bool has_metric_of(Reads kind) const;
  // What one column of predictions must hold for these metrics.
  Prediction plain_prediction() const;
};

// Why the metrics, the kind of prediction and the other choices do not go together, if they do not. Only a
// request that `reports` needs to say how classes are averaged.
std::optional<Diagnostic> find_conflict(const ScoreRequest& request, bool reports);

}  // namespace stratfold
