// strat-split and strat-fold: count the classes, plan, and copy each row to its part.
#pragma once

#include "assign/request.hpp"
#include "io/output.hpp"
#include "rows/table.hpp"

namespace stratfold {

// The whole input is checked before anything is written.
void split_table(Table& table, const SplitRequest& request, Output& output, Observer& observer);

}  // namespace stratfold
