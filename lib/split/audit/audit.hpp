// strat-check: counts every class in every part, and looks for imbalance, for leaks and for parts out of
// order.
#pragma once

#include <vector>

#include "base/report/report.hpp"
#include "split/audit/request.hpp"
#include "table/records/request.hpp"

namespace stratfold {

// Reads the table, or each backtest among its files, and prints the counts, the leaks or the summary. A sound
// split has no findings.
std::vector<Finding> audit_split(const TableRequest& reading, const AuditRequest& request,
                                 const ReportStyle& style, Output& output, Observer& observer);

}  // namespace stratfold
