// Finds the flag that would have avoided an error, by reading the head of the file again in other ways.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "csv/guess/head.hpp"

namespace stratfold {

// For a layout that could not be worked out, whose head follows `lines_before` lines: a clause to append to
// the message, or nothing.
std::string advise_on_head(const Layout& layout, const TableRequest& request, std::uint64_t lines_before);

// For a bad record anywhere in the file: the message, with any better cure put before its own. The record is
// empty if no dialect could help.
std::string advise_on_row(std::string message, const Layout& layout, const TableRequest& request,
                          std::string_view record, std::uint64_t line);

}  // namespace stratfold
