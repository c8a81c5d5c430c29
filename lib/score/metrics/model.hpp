// What is kept of the predictions, for each model, whether it came from a table, a batch or states.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/tally/summary.hpp"
#include "score/metrics/scorer.hpp"

namespace stratfold {

class ErrorSums;

// One model's statistics, and the scorers that read them.
class Model {
 public:
  // The request must have no conflict, and outlive the model.
  explicit Model(const ScoreRequest& request);

  // The first counts every row once.
  const Statistics& statistics() const { return statistics_; }

  // The rest needs this, which arrange_scores calls.
  void prepare(Classes classes);
  const Classes& classes() const { return *classes_; }
  Sheet score(Segments segments, UndefinedFigures& undefined) const;

 private:
  const ScoreRequest* request_;
  Statistics statistics_;
  std::vector<std::unique_ptr<Scorer>> scorers_;
  std::unique_ptr<Classes> classes_;
};

struct Scores {
  std::vector<Model> models;       // none for an empty input
  std::vector<std::string> names;  // of the models, if there are several
  std::optional<KeyShape> shape;   // of a segment; unknown for an empty input
  MissingCounts missing;
  std::uint64_t skipped = 0;
  ProbabilityNotes notes;
  std::string source;  // the input's name
};

// For a request of one model's unweighted mae.
Scores scores_of_errors(Summary<ErrorSums> errors, const ScoreRequest& request);

}  // namespace stratfold
