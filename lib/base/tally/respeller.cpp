#include "base/tally/respeller.hpp"

#include <algorithm>

namespace stratfold {

std::vector<NameSpace> separate_spaces(std::string_view noun, std::size_t first, std::size_t count) {
  std::vector<NameSpace> spaces;
  for (std::size_t field = first; field < first + count; ++field) spaces.push_back({noun, {field}});
  return spaces;
}

Respeller::Respeller(const StringList& keys, const std::vector<NameSpace>& spaces, Spelling spelling)
    : spelling_(spelling), first_spellings_(spaces.size()) {
  for (std::size_t space = 0; space < spaces.size(); ++space) {
    for (const std::size_t field : spaces[space].fields) {
      space_of_field_.resize(std::max(space_of_field_.size(), field + 1), spaces.size());
      space_of_field_[field] = space;
    }
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::vector<std::string> values = key_values(keys[i]);
    for (std::size_t space = 0; space < spaces.size(); ++space) {
      for (const std::size_t field : spaces[space].fields) {
        std::string& first = first_spellings_[space]
                                 .try_emplace(spelling_.loose_form(values[field]), values[field])
                                 .first->second;
        if (!merged_lists_ && spelling_.may_be_lists(first, values[field]))
          merged_lists_.emplace(first, values[field]);
        if (values[field] < first) first = values[field];
      }
    }
  }
}

std::string Respeller::operator()(std::string_view key) const {
  if (space_of_field_.empty()) return std::string(key);
  std::vector<std::string> values = key_values(key);
  for (std::size_t field = 0; field < std::min(values.size(), space_of_field_.size()); ++field) {
    if (space_of_field_[field] == first_spellings_.size()) continue;
    const auto& spellings = first_spellings_[space_of_field_[field]];
    if (const auto first = spellings.find(spelling_.loose_form(values[field])); first != spellings.end()) {
      values[field] = first->second;
    }
  }
  return make_key(values);
}

}  // namespace stratfold
