// Finds the flag that would have avoided an error, by reading the head of the file again in other ways.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "table/csv/guess/head.hpp"

namespace stratfold {

// Whether every row of the head, read as two columns, could be one number with a decimal comma.
bool may_be_decimal_commas(const Layout& layout);

// Each returns the diagnostic with any better cure put before its own.

// For a layout that could not be worked out, whose head follows `lines_before` lines.
Diagnostic advise_on_head(Diagnostic diagnostic, const Layout& layout, const TableRequest& request,
                          std::uint64_t lines_before);

// For a bad record anywhere in the file. The record is empty if no dialect could help.
Diagnostic advise_on_row(Diagnostic diagnostic, const Layout& layout, const TableRequest& request,
                         std::string_view record, std::uint64_t line);

}  // namespace stratfold
