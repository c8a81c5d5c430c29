// Turns one thread's batches of typed columns into the ScoredRows of each model.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "score/input/score_columns.hpp"
#include "score/input/set_reader.hpp"
#include "score/input/thresholds.hpp"
#include "score/statistics/scored_rows.hpp"

namespace stratfold {

class ScoreReader {
 public:
  // The arguments must outlive it.
  ScoreReader(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& models);

  // For each model; valid until the next batch.
  std::span<const ScoredRows> read(const Rows& rows);
  // Whether each of a model's predictions in the batch just read is the same as its actual.
  bool repeats_actuals(const Rows& rows, std::size_t model) const;

  // For each model, once the last batch is read; valid while `rows` and the reader are.
  std::vector<IdNames> names(const Rows& rows);
  const ProbabilityNotes& notes() const { return notes_; }
  // Whether a row of --probs that does not add up to 1 has had a value outside 0 to 1.
  bool has_logits() const { return has_logits_; }

 private:
  // What is made of one model's columns.
  struct Predictions {
    std::vector<const Number*> columns;
    std::vector<std::uint32_t> labels;
    std::vector<Number> grades;
    std::vector<Number> grade_of_label;  // for each of a text column's ids
    SetReader sets;
    std::uint32_t rank_of_threshold = 0;
  };

  void read_actuals(const Rows& rows, ScoredRows& batch);
  void find_chosen_labels();
  void set_masked_rows_aside(const HotLabels& actuals, ScoredRows& batch);
  void read_hot_actuals(const HotLabels& actuals, ScoredRows& batch);
  void find_true_columns(const TextColumn& actual, ScoredRows& batch);
  void read_predictions(const Rows& rows, std::size_t model, ScoredRows& batch);
  void grade_labels(const TextColumn& column, Predictions& own, ScoredRows& batch) const;
  void grade_missing(Predictions& own, ScoredRows& batch) const;
  void cut_hot_scores(Predictions& own, ScoredRows& batch);
  void derive_labels(Predictions& own, ScoredRows& batch);
  void check_sums(const ScoredRows& batch);
  std::uint32_t missing_label() const { return static_cast<std::uint32_t>(derived_labels_.size() - 1); }

  const ScoreRequest& request_;
  const ScoreUses& uses_;
  const std::vector<ModelColumns>& models_;
  std::vector<ScoredRows> batches_;
  std::vector<Predictions> predictions_;
  std::vector<std::uint32_t> known_;
  std::vector<std::uint32_t> unknown_;
  std::vector<std::uint32_t> column_of_label_;
  std::vector<std::uint32_t> true_columns_;
  std::vector<Truth> truths_;
  std::vector<std::uint32_t> chosen_labels_;
  SetReader actual_sets_;
  LabelNumbers set_labels_;
  ThresholdCounter thresholds_;
  StringList derived_labels_;  // the verdicts or the classes, and last a missing value
  ProbabilityNotes notes_;
  bool has_logits_ = false;
};

}  // namespace stratfold
