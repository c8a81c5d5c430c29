// The last pass of a split: copies the rows, as they are, to where their parts go. It knows no method.
#pragma once

#include "base/io/output.hpp"
#include "split/methods/method.hpp"
#include "split/write/destination.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// Before the table is made: tells the request that its rows will be written there.
void request_copy(TableRequest& request, const Destination& destination);

// The table has been read once. Checks the destination, prepares the method, and writes to `output` or to
// files. Nothing is written if either fails.
void write_rows(Table& table, Method& method, const Destination& destination, Output& output,
                Observer& observer);

}  // namespace stratfold
