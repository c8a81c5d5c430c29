// strat-check: counts every class in every part, and looks for imbalance and leaks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assign/balance.hpp"
#include "report/report.hpp"
#include "rows/table.hpp"

namespace stratfold {

struct AuditRequest {
  bool part_is_file = false;  // else the table's first use is the part column
  std::uint64_t bins = 0;
  Fraction tolerance = Balance::default_tolerance();
  std::optional<Handle<TextColumn>> part;
  std::optional<Handle<NumberColumn>> binned;
  std::optional<Handle<IdentityColumn>> key;
  bool duplicates = false;
};

// Whether a file is, by its name, the rows that a split put in no part.
bool is_unlabelled_file(const std::string& path);

// Prints the counts. Returns the lines that describe the faults, if there are any.
std::vector<std::string> audit_split(Table& table, const AuditRequest& request, const ReportStyle& style,
                                     Output& output, Observer& observer);

}  // namespace stratfold
