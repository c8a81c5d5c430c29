// Turns one thread's batches of typed columns into the ScoredRows of each model.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "score/input/score_columns.hpp"
#include "score/statistics/scored_rows.hpp"

namespace stratfold {

class LabelSets;

class ScoreReader {
 public:
  // The arguments must outlive it.
  ScoreReader(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& models);

  // For each model; valid until the next batch.
  std::span<const ScoredRows> read(const Rows& rows);
  // For each model, once the last batch is read; valid while `rows` and the reader are.
  std::vector<IdNames> names(const Rows& rows);
  const ProbabilityNotes& notes() const { return notes_; }

 private:
  // A column of sets, with its labels numbered as the other columns' are.
  struct SetSide {
    std::vector<std::uint32_t> labels;  // for each of the column's ids
    RowSets sets;
    StringList spellings;
  };
  struct Predictions {
    std::vector<const Number*> columns;
    std::vector<std::uint32_t> labels;
    SetSide side;
  };

  void read_actuals(const Rows& rows, ScoredRows& batch);
  void read_predictions(const Rows& rows, std::size_t model, ScoredRows& batch);
  void find_true_columns(const TextColumn& actual, ScoredRows& batch);
  void apply_threshold(const ScoredRows& batch, std::vector<std::uint32_t>& verdicts) const;
  void pick_likeliest(const ScoredRows& batch, std::vector<std::uint32_t>& classes) const;
  void check_sums(const ScoredRows& batch);
  void read_sets(const LabelSets& column, const ScoredRows& batch, SetSide& side);

  const ScoreRequest& request_;
  const ScoreUses& uses_;
  const std::vector<ModelColumns>& models_;
  std::vector<ScoredRows> batches_;
  std::vector<Predictions> predictions_;
  std::vector<std::uint32_t> known_;
  std::vector<std::uint32_t> unknown_;
  std::vector<std::uint32_t> column_of_label_;
  std::vector<std::uint32_t> true_columns_;
  SetSide actual_side_;
  std::unordered_map<std::string, std::uint32_t> set_labels_;  // by form
  StringList derived_labels_;  // the verdicts or the classes, and last a missing value
  ProbabilityNotes notes_;
};

}  // namespace stratfold
