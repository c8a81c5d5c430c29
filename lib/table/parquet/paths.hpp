// Which of a Parquet file's leaves a column, or a path into one, needs. No other leaf is read.
#pragma once

#include <string_view>
#include <vector>

#include "table/parquet/protocol.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

// For a name such as a.b or a.0; none if the file has no such path.
std::vector<int> leaves_of_path(const protocol::Description& file, std::string_view name);

// For one of the layout's names.
std::vector<int> leaves_of_name(const protocol::Description& file, const Layout& layout, std::size_t column);

// For all of its fields, in ascending order.
std::vector<int> leaves_in_use(const protocol::Description& file, const Layout& layout);

}  // namespace stratfold
