// What is done once for each distinct label, when the counting is over: merging spellings, and warning of
// labels that are probably not what the user thinks.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "diag/diagnostic.hpp"
#include "tally/tally.hpp"
#include "text/spelling.hpp"

namespace stratfold {

// Fields of a key that draw on one set of names, such as a prediction and its actual.
struct NameSpace {
  std::string_view noun;  // "label", "group" or "fold"
  std::vector<std::size_t> fields;
};

// One name space for each of `count` fields, from `first` on.
std::vector<NameSpace> separate_spaces(std::string_view noun, std::size_t first, std::size_t count);

// Renames each value in a key to the first, in byte order, of the spellings that --loose takes for one.
class Respeller {
 public:
  Respeller() = default;
  Respeller(const StringList& keys, const std::vector<NameSpace>& spaces, Spelling spelling);
  std::string operator()(std::string_view key) const;

 private:
  Spelling spelling_;
  std::vector<std::size_t> space_of_field_;
  std::vector<std::unordered_map<std::string, std::string>> first_spellings_;  // by loose form
};

struct LabelChecks {
  Spelling spelling;
  bool missing_marks = false;  // warn of labels that often mean missing
  bool continuous = false;     // warn of a column of measurements
};

// `rows` holds each key's rows.
void warn_of_odd_names(const StringList& keys, std::span<const Integer> rows,
                       const std::vector<NameSpace>& spaces, const LabelChecks& checks, Observer& observer);

// Merges spellings if asked to, then warns of what still looks wrong. Returns what it did to the keys.
template <class Cell>
Respeller review_names(Tally<Cell>& tally, const std::vector<NameSpace>& spaces, const LabelChecks& checks,
                       Observer& observer) {
  Respeller respeller;
  if (checks.spelling.loose) {
    respeller = Respeller(tally.keys(), spaces, checks.spelling);
    tally.rekey([&](std::string_view key) { return respeller(key); });
  }
  warn_of_odd_names(tally.keys(), tally.rows(), spaces, checks, observer);
  return respeller;
}

}  // namespace stratfold
