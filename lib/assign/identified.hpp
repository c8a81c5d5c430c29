// A pass that shows the class and the identity of every labelled row, in the order of the input.
#pragma once

#include <functional>
#include <span>

#include "assign/strata.hpp"

namespace stratfold {

struct IdentifiedRow {
  Digest digest;
  ClassIndex label;
  bool alone;  // its key is missing, and the digest is of the whole row
};

// Rows are numbered in 32 bits, so this refuses larger tables. It shows exactly the rows that were counted.
// Without `missing_is_alone`, a missing key is a key like any other.
void visit_identified(Table& table, const Strata& strata, Handle<IdentityColumn> key, bool missing_is_alone,
                      const std::function<void(std::span<const IdentifiedRow>)>& visit);

}  // namespace stratfold
