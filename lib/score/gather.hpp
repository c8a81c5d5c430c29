// From a table to each family's accumulators. A key is the groups, the fold if there is one, and then what
// the family adds.
#pragma once

#include <vector>

#include "exact/histogram.hpp"
#include "rows/table.hpp"
#include "score/metrics.hpp"
#include "tally/summary.hpp"

namespace stratfold {

struct ScoreColumns {
  std::vector<ColumnRef> groups;
  std::vector<ColumnRef> fold;
  ColumnRef actual;
  ColumnRef predicted;
};

// The uses that the functions below expect their table to have.
std::vector<ColumnUse> score_uses(const ScoreColumns& columns, Family family);

Summary<ErrorSums> gather_errors(Table& table, Terms terms);
// Keys go on with the actual and the prediction.
Summary<Integer> gather_confusion(Table& table);
// Keys go on with the actual.
Summary<Histogram> gather_scores(Table& table);

}  // namespace stratfold
