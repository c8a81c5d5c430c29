// What a file's layout must have for its rows to be read with those of the table's first file.
#pragma once

#include "table/records/layout.hpp"

namespace stratfold {

// Ragged rows without a header get a new column where the first file has it, so its width is the table's.
void take_width_if_ragged(Layout& layout, const Layout& first, const TableRequest& request);

// Whether a column numbers or names the rows: an index of pandas or R, or an id. Files
// whose rows are compared need not agree in such columns.
bool is_identifier(const Layout& layout, std::size_t column);
// The same from its name alone.
bool is_identifier_name(std::string_view spelt);

// Throws unless the columns agree, and the request's new columns are not among them.
void check_agreement(const Layout& layout, const Layout& first, const TableRequest& request);

}  // namespace stratfold
