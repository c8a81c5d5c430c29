// Shows the class and the identity of every labelled row, in the order of the input.
#pragma once

#include <functional>
#include <span>

#include "split/methods/strata.hpp"

namespace stratfold {

struct IdentifiedRow {
  Digest digest;
  std::uint32_t label;
  bool alone;  // its key is missing, and the digest is of the whole row
};

enum class MissingKey : std::uint8_t { like_any_other, stands_alone };

// For a sound row of the batch.
inline IdentifiedRow identify(const Rows& rows, std::size_t row, const Identity& key, MissingKey missing,
                              std::uint32_t label = 0) {
  const bool alone = key.missing && missing == MissingKey::stands_alone;
  return {alone ? rows.whole_row(rows.records().text(row)) : key.digest, label, alone};
}

// A pass. It shows exactly the rows that were counted, and refuses more than 32 bits can number.
void visit_identified(Table& table, const Strata& strata, Handle<IdentityColumn> key, MissingKey missing,
                      const std::function<void(std::span<const IdentifiedRow>)>& visit);

}  // namespace stratfold
