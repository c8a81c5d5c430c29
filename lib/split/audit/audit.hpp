// strat-check: counts every class in every part, and looks for imbalance, for leaks and for parts out of
// order.
#pragma once

#include <vector>

#include "base/report/report.hpp"
#include "split/audit/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// Reads the table once and prints the counts. A sound split has no findings.
std::vector<Finding> audit_split(Table& table, const AuditRequest& request, const ReportStyle& style,
                                 Output& output, Observer& observer);

}  // namespace stratfold
