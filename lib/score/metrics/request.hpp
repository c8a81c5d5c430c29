// What is to be scored, and how. Every tool that scores starts from one of these.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/listed_labels.hpp"
#include "score/metrics/metric.hpp"

namespace stratfold {

// What a model gives for a row. A grade is a value that needs no actual. For probabilities and multi_hot
// there is a column for each class, and for bounds one for each end of a prediction interval.
enum class Prediction : std::uint8_t { value, label, score, probabilities, set, grade, multi_hot, bounds };
// `spread` is `unweighted` with the folds' standard deviations.
enum class Folding : std::uint8_t { pooled, per_fold, unweighted, spread };
enum class Average : std::uint8_t { macro, weighted, micro, samples, none };

struct GroupQuery {
  std::string group;
  std::uint64_t line = 0;  // in a batch input
};

struct Threshold {
  Decimal value;
  std::string text = {};  // as typed
};

// How the rows came about, and so how sure a figure is.
struct Design {
  Fraction level;          // of the intervals, strictly between 0 and 1
  bool compares = false;   // the intervals are for each later model's difference from the first
  bool clustered = false;  // rows that share a key depend on each other
  bool ranks = false;      // the base is the best model, and not the first
  std::optional<std::uint64_t> folds_per_repeat = {};
  std::vector<Test> tests = {};  // for each of the request's metrics
};

struct ScoreRequest {
  std::vector<const Metric*> metrics;  // none for a confusion table or a calibration table
  Prediction prediction = Prediction::value;
  bool weighted = false;
  std::vector<Threshold> thresholds = {};
  bool all_thresholds = false;  // in place of those: each distinct score is one
  std::optional<Decimal> quantile = {};
  bool missing_wrong = false;
  std::optional<std::string> positive = {};
  std::vector<std::string> chosen = {};     // in place of that: the two or more classes of an average
  std::optional<ListedLabels> labels = {};  // where each class has a column, theirs once they are known
  Spelling spelling = {};
  std::uint32_t calibration_bins = 0;
  bool bins_are_shares = false;       // of the rows, and not equal parts of 0 to 1
  bool per_row = false;               // groups are only shown, unless there are queries
  std::optional<Design> design = {};  // if there are intervals

  // These shape the report alone, and not what is kept of the rows.
  Folding folding = Folding::pooled;
  std::optional<Average> average = {};
  std::optional<std::vector<GroupQuery>> queries = {};
  bool batch = false;  // names are mere bytes: no fold is missing, and nothing draws a warning

  bool confusion() const { return metrics.empty() && calibration_bins == 0; }
  bool has(const Metric& metric) const;
  bool has_metric_of(Reads kind) const;
  // Whether there are metrics, and none of them needs an actual.
  bool takes_grades() const;
  // The positive class, or the chosen ones.
  std::span<const std::string> positives() const {
    return positive ? std::span(&*positive, 1) : std::span(chosen);
  }
  bool has_thresholds() const { return all_thresholds || !thresholds.empty(); }
  bool has_several_thresholds() const { return all_thresholds || thresholds.size() > 1; }
  bool has_numeric_actuals() const {
    return prediction == Prediction::value || prediction == Prediction::bounds;
  }
  // Whether some figure is of a row's whole set of labels, so that none of them may be masked.
  bool needs_whole_sets() const;
  bool has_sets() const { return prediction == Prediction::set || prediction == Prediction::multi_hot; }
  bool has_class_columns() const {
    return prediction == Prediction::probabilities || prediction == Prediction::multi_hot;
  }
  // Whether the rows are dealt to the blocks of the jackknife.
  bool has_blocks() const;
  // What the predictions must be for these metrics, unless they are sets or each class has a column.
  Prediction plain_prediction() const;
  // The column of scores for the positive class: the only one, unless each class has its own.
  std::optional<std::size_t> positive_column() const;
  // How many of the thresholds a score reaches if it just reaches this one.
  std::uint32_t rank_of_threshold(std::size_t threshold) const;
  FigureRange range_of(const Metric& metric) const;
};

// Why the metrics, the kind of prediction and the other choices do not go together, if they do not. Only a
// request that `reports` needs to say how classes are averaged.
std::optional<Diagnostic> find_conflict(const ScoreRequest& request, bool reports);
// Before a merge, whose states will tell the kind of prediction: a conflict that no kind would avoid.
std::optional<Diagnostic> find_conflict_with_any_states(ScoreRequest request, bool reports);

}  // namespace stratfold
