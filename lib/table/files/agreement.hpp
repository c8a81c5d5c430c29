// What a file's layout must have for its rows to be read with those of the table's first file.
#pragma once

#include "table/records/layout.hpp"

namespace stratfold {

// Throws unless the columns agree, and the request's new columns are not among them.
void check_agreement(const Layout& layout, const Layout& first, const TableRequest& request);

}  // namespace stratfold
