// Finds from the command line where the actuals and each model's predictions are.
#pragma once

#include "cli/options/arguments.hpp"
#include "score/input/score_columns.hpp"

namespace stratfold {

// Adds the columns in use to `reading`, and says where the predictions are.
ScoredTable scored_table(const Arguments& arguments, const ScoreRequest& request, TableRequest reading);
// The same for two or more models, which may also be the FILEs.
ScoredTable compared_table(const Arguments& arguments, const ScoreRequest& request, TableRequest reading);

}  // namespace stratfold
