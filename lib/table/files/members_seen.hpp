// In JSON Lines any row may lack a member, so a mistyped name shows only once all rows have been read.
#pragma once

#include <vector>

#include "table/records/records.hpp"

namespace stratfold {

class MembersSeen {
 public:
  // For each thread's records, once it has read a file.
  void add(const Records& records, const Layout& layout) {
    seen_.resize(std::max(seen_.size(), layout.fields.size()));
    for (std::size_t i = 0; i < layout.fields.size(); ++i) seen_[i] = seen_[i] || records.has_seen(i);
  }

  // Throws if a member in use was in no row.
  void require(const Layout& layout) const {
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      if (!seen_[i])
        throw Error(diagnose_unknown_member(layout, layout.names[layout.fields[i].column]).at(layout.file));
    }
  }

 private:
  std::vector<bool> seen_;
};

}  // namespace stratfold
