// Finds where a piece of text can be cut between records, without parsing it all.
#pragma once

#include <string_view>

#include "table/records/dialect.hpp"

namespace stratfold {

// The end of the last whole record of a text that starts with a record and may go on; 0 if there is none.
// The result is never inside a quoted field, nor between a CR and its LF.
std::size_t last_record_end(std::string_view text, const Dialect& dialect);

}  // namespace stratfold
