// Guesses which of a table's first rows is its header, and so where the columns in use are.
#pragma once

#include "table/csv/guess/sample.hpp"
#include "table/records/request.hpp"

namespace stratfold {

// Sets what depends on the dialect: the header, the width and the fields. Returns the index of the first
// data row in the sample. Throws ColumnError.
std::size_t arrange(Layout& layout, const Sample& sample, const TableRequest& request);

// The names in the first row that is no title.
std::vector<std::string> likely_names(const Sample& sample, const Dialect& dialect);

// Whether the first row is 0,1,2, as pandas names columns, and each column in use has fractions below it.
bool may_be_numbered_header(const Sample& sample, std::span<const Field> fields);

}  // namespace stratfold
