// Finds from the command line where the actuals and each model's predictions are.
#pragma once

#include "cli/options/arguments.hpp"
#include "score/input/score_columns.hpp"

namespace stratfold {

// Whether the command line names predictions that may be of more than one model.
bool may_be_several_models(const Arguments& arguments);

// Adds the columns in use to `reading`, and says where the predictions are.
ScoredTable scored_table(const Arguments& arguments, const ScoreRequest& request, TableRequest reading);

}  // namespace stratfold
