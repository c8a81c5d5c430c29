// Merges the spellings that --loose takes for one name, once the counting is over.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/tally/keys.hpp"
#include "base/text/spelling.hpp"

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

  // Two names that it merges, though they may be different lists: see Spelling::may_be_lists.
  const std::optional<std::pair<std::string, std::string>>& merged_lists() const { return merged_lists_; }

 private:
  Spelling spelling_;
  std::vector<std::size_t> space_of_field_;
  std::vector<std::unordered_map<std::string, std::string>> first_spellings_;  // by loose form
  std::optional<std::pair<std::string, std::string>> merged_lists_;
};

}  // namespace stratfold
