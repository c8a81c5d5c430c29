// Fills the pairings of the base with every other model, in the pass that gathers their scores.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "score/input/gather.hpp"
#include "score/intervals/pairing.hpp"
#include "table/columns/identity.hpp"

namespace stratfold {

class PairedPass {
 public:
  // Reads the table. The request and the design must outlive this. Throws Error if there is only one model.
  PairedPass(Table& table, const ScoreUses& uses, std::optional<Handle<IdentityColumn>> bundles,
             ScoreRequest& request, const Design& design, Observer& observer);
  ~PairedPass();

  Scores& scores() { return scores_; }

  // Once the scores are arranged: of a model from 1 on, for a metric that is not tested by folds and whose
  // figures in this group are defined.
  StandardError error(std::string_view group, std::size_t metric, std::size_t model);

 private:
  class Worker;

  const ScoreRequest& request_;
  const Design& design_;
  Scores scores_;
  std::unique_ptr<Worker> merged_;
};

}  // namespace stratfold
