// Warns of labels that are probably not what the user thinks. It looks once at each distinct one, when the
// counting is over.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/listed_labels.hpp"
#include "base/tally/respeller.hpp"
#include "base/tally/tally.hpp"
#include "base/text/spelling.hpp"

namespace stratfold {

// `rows` holds each key's rows.
void warn_of_odd_names(const StringList& keys, std::span<const Integer> rows,
                       const std::vector<NameSpace>& spaces, const LabelChecks& checks, Observer& observer);

void warn_of_merged_lists(const Respeller& respeller, Observer& observer);

// Merges spellings if asked to, then warns of what still looks wrong. Returns what it did to the keys.
template <class Cell>
Respeller review_names(Tally<Cell>& tally, const std::vector<NameSpace>& spaces, const LabelChecks& checks,
                       Observer& observer) {
  Respeller respeller;
  if (checks.spelling.loose) {
    respeller = Respeller(tally.keys(), spaces, checks.spelling);
    tally.rekey([&](std::string_view key) { return respeller(key); });
    warn_of_merged_lists(respeller, observer);
  }
  warn_of_odd_names(tally.keys(), tally.rows(), spaces, checks, observer);
  return respeller;
}

}  // namespace stratfold
