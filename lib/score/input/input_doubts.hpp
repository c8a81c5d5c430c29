// Watches the rows of a score as they are read, for what its statistics will no longer show.
#pragma once

#include <string>
#include <vector>

#include "score/input/score_reader.hpp"
#include "score/input/scores.hpp"

namespace stratfold {

// Each thread has its own.
class InputDoubts {
 public:
  // The arguments must outlive it.
  InputDoubts(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& models);

  // `batches` is what the reader has just made of the rows.
  void add(const Rows& rows, const ScoreReader& reader, std::span<const ScoredRows> batches);
  void merge(const InputDoubts& other);

  // Once all are merged, and the scores are complete.
  void report(const Table& table, const Scores& scores, Observer& observer) const;

 private:
  // A grader often writes -1 for a row that it could not grade.
  struct Grades {
    std::uint64_t minus_ones = 0;
    bool has_other_negative = false;
    std::vector<Amount> others;  // two that differ, if there are so many

    void add(const Number& grade);
    void add_other(const Amount& grade);
  };
  struct ModelSigns {
    bool may_be_actuals;  // its file has another column, and so far its predictions are a copy of the actuals
    Grades grades = {};
  };

  void report_model(std::size_t index, const Scores& scores, const std::string& prefix,
                    Observer& observer) const;

  const ScoreRequest& request_;
  const ScoreUses& uses_;
  const std::vector<ModelColumns>& columns_;
  std::vector<ModelSigns> models_;
  bool has_scored_row_ = false;
  bool has_logits_ = false;
};

}  // namespace stratfold
