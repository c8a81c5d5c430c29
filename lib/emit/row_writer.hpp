// The last pass of a split: copies the rows, as they are, to where their parts go.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "assign/assigner.hpp"
#include "assign/request.hpp"
#include "io/output.hpp"

namespace stratfold {

using Assigners = std::vector<std::unique_ptr<Assigner>>;

// Prints every row with a new column for each assigner. Rows in no part get NA.
void write_with_columns(Table& table, const Strata& strata, const Assigners& assigners,
                        const SplitRequest& request, Output& output);

// Writes each row to its part's output, if that is not null. The last output is for rows in no part. Parts
// may share an output.
void write_by_part(Table& table, const Strata& strata, const Assigners& assigners,
                   const std::vector<Output*>& outputs);

}  // namespace stratfold
