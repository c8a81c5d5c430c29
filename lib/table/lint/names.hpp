// Doubts names that are probably not what the user thinks. It looks once at each distinct one, when the
// counting is over.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/listed_labels.hpp"
#include "base/tally/respeller.hpp"
#include "base/tally/tally.hpp"

namespace stratfold {

// The flag that would make two spellings one: --loose if that is enough, or else --words.
Cure merging_cure(const Spelling& spelling, std::string_view a, std::string_view b);

// Of the names that only a column of judged answers holds, an odd one is just wrong, unless such names
// fill more than a tenth of the rows.
struct AnswerNames {
  std::vector<bool> is_only_answered;  // for each name
  Integer rows;                        // of that column
  std::string prefix;                  // for a message: which column it is
};

// The names are distinct, in byte order, and have one field. `rows` holds each one's rows.
void doubt_odd_names(const StringList& names, std::span<const Integer> rows, NameKind kind,
                     const LabelChecks& checks, Observer& observer, const AnswerNames& answers = {});
// The same for each name space of some distinct keys in byte order.
void doubt_keys(const StringList& keys, std::span<const Integer> rows, const std::vector<NameSpace>& spaces,
                const LabelChecks& checks, Observer& observer);

// Finds the spellings that count as one, and doubts any that may be lists. Listed labels are left as they
// are.
Respeller find_spellings(const StringList& keys, std::vector<NameSpace> spaces, const LabelChecks& checks,
                         Observer& observer);

// Merges the spellings that count as one, then doubts what still looks wrong. Returns what it did to the
// keys.
template <class Cell>
Respeller review_names(Tally<Cell>& tally, const std::vector<NameSpace>& spaces, const LabelChecks& checks,
                       Observer& observer) {
  Respeller respeller = find_spellings(tally.keys(), spaces, checks, observer);
  if (respeller.renames()) tally.rekey([&](std::string_view key) { return respeller(key); });
  doubt_keys(tally.keys(), tally.rows(), spaces, checks, observer);
  return respeller;
}

}  // namespace stratfold
