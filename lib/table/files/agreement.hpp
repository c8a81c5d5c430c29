// What a file's layout must have for its rows to be read with those of the table's first file.
#pragma once

#include "table/records/layout.hpp"

namespace stratfold {

// Ragged rows without a header get a new column where the first file has it, so its width is the table's.
void take_width_if_ragged(Layout& layout, const Layout& first, const TableRequest& request);

// Whether a column's name says that it numbers or names the rows: an index of pandas or R, or an id. Files
// whose rows are compared need not agree in such columns.
bool is_identifier(std::span<const std::string> names, std::size_t column);

// Throws unless the columns agree, and the request's new columns are not among them.
void check_agreement(const Layout& layout, const Layout& first, const TableRequest& request);

}  // namespace stratfold
