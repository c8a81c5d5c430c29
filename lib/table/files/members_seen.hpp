// In JSON Lines any row may lack a member, so what a file has shows only once all its rows have been read.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "table/records/layout.hpp"

namespace stratfold {

// Which of the members in use the files have.
class MembersSeen {
 public:
  // For each thread, once it has read a file.
  void add(const Layout& layout, const std::function<bool(std::size_t field)>& has_seen);

  // Throws Error if a member in use was in no row of any file; or warns, where the request allows that.
  void require(const Layout& first, const TableRequest& request, Observer& observer) const;
  // What to say if some member of the use is in no row of the file.
  std::optional<Diagnostic> diagnose_absent(const Layout& layout, std::size_t use) const;

 private:
  std::map<const Layout*, std::vector<bool>> by_file_;  // for each field
  bool any_has_columns_ = false;                        // which are there for sure
};

}  // namespace stratfold
