// Counts the rows of every class in every part, in the one pass of an audit.
#pragma once

#include <cstdint>

#include "base/tally/tally.hpp"
#include "split/audit/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

struct AuditCells {
  Tally<std::uint64_t> parts;    // the rows of each that has any
  Tally<std::uint64_t> classes;  // keys are the part and then the class
};

// `beside` is more work for the same pass. Throws Error for bad input, and if no row is counted.
AuditCells count_cells(Table& table, const AuditRequest& request, const Pass& beside, Observer& observer);

}  // namespace stratfold
