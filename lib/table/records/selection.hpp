// Some of a file's records, seen as if they were all.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "table/records/records.hpp"

namespace stratfold {

// Adds those of a batch that stay, in ascending order. It may throw RowError.
using SelectRecords = std::function<void(const Records& batch, std::vector<std::uint32_t>& selected)>;

// The layout of `all` has so many fields. A batch of the result has at most `most_rows` records.
std::unique_ptr<Records> select_records(std::unique_ptr<Records> all, std::size_t fields,
                                        SelectRecords select, std::size_t most_rows);

}  // namespace stratfold
