// Recognises text that is no table, once reading it as one has failed.
#pragma once

#include <optional>

#include "table/records/layout.hpp"

namespace stratfold {

// The first bytes that are not white space.
std::string first_signs(std::string_view text, std::size_t count);

// What the layout's head is, if it is JSON or ARFF, and how to convert it.
std::optional<Diagnostic> describe_other_format(const Layout& layout, const TableRequest& request);

}  // namespace stratfold
