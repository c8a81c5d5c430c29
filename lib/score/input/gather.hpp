// One pass over a table that fills the statistics of every model.
#pragma once

#include <functional>
#include <span>

#include "score/input/score_columns.hpp"
#include "score/metrics/model.hpp"

namespace stratfold {

// More work for the same pass, on all the models' rows at once. Each is optional, and called as in Pass.
struct BesideScores {
  std::function<void(std::size_t models)> begin = {};
  std::function<void(std::size_t thread, const Rows&, std::span<const ScoredRows> by_model)> add = {};
  std::function<void(std::size_t thread, const Rows&, std::span<const IdNames> by_model)> finish = {};
};

// `uses` is what declare_scores returned for the table's request. The request must outlive the result; for
// probabilities, it learns their classes.
Scores gather_scores(Table& table, const ScoreUses& uses, ScoreRequest& request, Observer& observer,
                     const BesideScores& beside = {});

}  // namespace stratfold
