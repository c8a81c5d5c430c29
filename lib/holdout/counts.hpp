// The classes of a table and their counts.
#pragma once

#include "rows/table.hpp"
#include "tally/summary.hpp"

namespace stratfold {

// A row counts as its weight if the table is read with one.
Summary<Integer> count_classes(Table& table);

}  // namespace stratfold
