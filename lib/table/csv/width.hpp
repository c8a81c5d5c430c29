// Explains a row with the wrong number of fields, and offers only cures that cannot shift its columns.
#pragma once

#include "table/records/layout.hpp"

namespace stratfold {

// The fewest fields that hold all the columns in use.
std::size_t needed_width(const Layout& layout);

Diagnostic diagnose_width(std::string_view record, std::size_t fields, const Layout& layout,
                          const TableRequest& request);

}  // namespace stratfold
