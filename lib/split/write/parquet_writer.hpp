// The last passes of a split of Parquet: one finds each row's part, and in the other the helper copies the
// rows.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "split/write/arrangers.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// The table has been read once.
bool is_parquet(const Table& table);

// Columns of text that a split adds after the files' own, and that have one value in all the rows of a file.
struct ConstantColumns {
  std::vector<std::string> names;
  // One for each name; none stands for null.
  std::function<std::vector<std::optional<std::string>>(const TableFile&)> values_of;
};

// These print nothing unless all of the input is sound, even in the columns that are not in use. They throw
// Error if the output is a terminal.
void print_parquet(Table& table, Method& method, const NewColumns& columns, Output& output,
                   Observer& observer, const ConstantColumns& constants = {});
void print_parquet(Table& table, Method& method, std::span<const Route> routes, Output& output,
                   Observer& observer, const ConstantColumns& constants = {});

// For outputs that are discarded if this throws.
void route_parquet(Table& table, Method& method, std::span<const Route> routes,
                   std::span<Output* const> outputs, Observer& observer,
                   const ConstantColumns& constants = {});

}  // namespace stratfold
