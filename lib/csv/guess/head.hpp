// What the head of a file says about the rest: its dialect, its header, and where the columns in use are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "csv/guess/sample.hpp"
#include "io/text_source.hpp"
#include "records/layout.hpp"
#include "records/request.hpp"

namespace stratfold {

// Reads up to the first data row. Empty for a file with no rows at all.
std::optional<Layout> read_layout(TextSource& source, const TableRequest& request);

// The names in the header of a file of which nothing else is known.
std::vector<std::string> read_header(TextSource& source, TableRequest request);

// Sets what depends on the dialect: the header, the width and the fields. Returns the index of the first
// data row in the sample. Throws ColumnError.
std::size_t arrange(Layout& layout, const Sample& sample, const TableRequest& request);

}  // namespace stratfold
