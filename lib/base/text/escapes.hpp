// Writes a value so that it cannot be taken for the syntax around it.
#pragma once

#include <string>
#include <string_view>

namespace stratfold {

// With a backslash for each tab, line end and backslash.
void append_tsv(std::string& line, std::string_view value);
// As a string, in its quotes.
void append_json(std::string& line, std::string_view value);

}  // namespace stratfold
