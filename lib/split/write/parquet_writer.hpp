// The last passes of a split of Parquet: one finds each row's part, and in the other the helper copies the
// rows.
#pragma once

#include <span>

#include "split/write/arrangers.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// The table has been read once.
bool is_parquet(const Table& table);

// These print nothing unless all of the input is sound, even in the columns that are not in use. They throw
// Error if the output is a terminal.
void print_parquet(Table& table, Method& method, const NewColumns& columns, Output& output,
                   Observer& observer);
void print_parquet(Table& table, Method& method, std::span<const Route> routes, Output& output,
                   Observer& observer);

// For outputs that are discarded if this throws.
void route_parquet(Table& table, Method& method, std::span<const Route> routes,
                   std::span<Output* const> outputs, Observer& observer);

}  // namespace stratfold
