// The report of --summary: the faults of each part under each check that was made.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/report/report.hpp"
#include "split/audit/leaks.hpp"
#include "split/audit/time_order.hpp"

namespace stratfold {

class AuditSummary {
 public:
  // The request must outlive the summary.
  explicit AuditSummary(const AuditRequest& request) : request_(request) {}

  // Reads the table of one split again. `classes_off` has a count for each of the `parts`, which lack any
  // part whose rows have no labels.
  void add(Table& table, const std::vector<std::string>& parts, const std::vector<std::uint64_t>& classes_off,
           const Leaks& leaks, const EarlyRows& early);
  void print(const ReportStyle& style, Output& output) const;

 private:
  struct Counts {
    std::uint64_t rows = 0;
    std::uint64_t classes_off = 0;
    std::uint64_t shared_keys = 0;
    std::uint64_t shared_rows = 0;
    std::uint64_t early_rows = 0;
  };
  class Counter;

  const AuditRequest& request_;
  std::map<std::string, Counts> parts_;
};

}  // namespace stratfold
