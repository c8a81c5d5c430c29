// A part whose rows lack the key can share none, and so would pass any audit. This notices such parts.
#pragma once

#include <string>
#include <vector>

#include "split/audit/request.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {

class KeyCoverage {
 public:
  // The request must have a key.
  KeyCoverage(const Table& table, const AuditRequest& request) : table_(table), request_(request) {}

  void add(const Rows& rows);
  void finish(const Rows& rows);
  void merge(KeyCoverage&& other);
  void doubt_keyless_parts(Observer& observer) const;

 private:
  struct PartKeys {
    std::string name;
    std::vector<bool> has_value;  // in each of the key's columns; empty if the part has no rows
    std::size_t columns_with_value = 0;
  };

  const Table& table_;
  const AuditRequest& request_;
  std::vector<PartKeys> parts_;  // by one thread's ids, until they are merged
};

}  // namespace stratfold
