// The states of fold-mae and fold-score: each model's statistics as lines, and back.
#pragma once

#include <string>
#include <vector>

#include "base/state/envelope.hpp"
#include "score/input/scores.hpp"

namespace stratfold {

// Closes the state.
void write_scores(const Scores& scores, const ScoreRequest& request, StateWriter& writer);

// The states must have the first signature, or else have a column for each class and the last. The request
// learns from them the kind of prediction, whether there are weights, and the classes of such columns.
Scores merge_scores(const std::vector<std::string>& files, const std::vector<Signature>& signatures,
                    ScoreRequest& request, Observer& observer);

// A misspelt member is only a warning in a shard, and shows here: no state has a scored row.
void doubt_empty_states(const Scores& scores, Observer& observer);

}  // namespace stratfold
