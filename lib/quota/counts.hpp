// The classes of a table and their counts.
#pragma once

#include "base/tally/summary.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// Declares the column of whole numbers that says how many rows each stands for.
Handle<NumberColumn> declare_row_counts(TableRequest& request, std::vector<ColumnRef> column);

Summary<Integer> count_classes(Table& table, std::optional<Handle<NumberColumn>> weight_column);

}  // namespace stratfold
