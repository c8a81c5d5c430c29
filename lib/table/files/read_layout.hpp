// Chooses a file's format, and works out its layout.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/io/text_source.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

// Reads up to the first data row. Empty for a file with no rows at all. `first`, the layout of an earlier
// file of the same table, only saves time.
std::optional<Layout> read_layout(TextSource& source, const TableRequest& request,
                                  const Layout* first = nullptr);

// The names in the header of a file of which nothing else is known.
std::vector<std::string> read_header(TextSource& source, TableRequest request);

}  // namespace stratfold
