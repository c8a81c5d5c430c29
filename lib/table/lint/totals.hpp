// Recognises the row of totals that spreadsheets and reports put under a table.
#pragma once

#include <string_view>

#include "table/csv/guess/head.hpp"

namespace stratfold {

// The layout must still have its head.
bool looks_like_totals(std::string_view record, const Layout& layout, const std::vector<ColumnUse>& uses);

}  // namespace stratfold
