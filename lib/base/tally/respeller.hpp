// Merges the spellings that count as one name, once the counting is over.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/tally/keys.hpp"
#include "base/text/sameness.hpp"

namespace stratfold {

// What a field of a key holds. Only labels may be marks of missing values, or be listed by the user.
enum class NameKind : std::uint8_t { label, group, fold, part };

// One field of a key, whose values are compared with each other.
struct NameSpace {
  NameKind kind;
  std::size_t field;
};

// One name space for each of `count` fields, from `first` on.
std::vector<NameSpace> separate_spaces(NameKind kind, std::size_t first, std::size_t count);

// Renames each value in a key to the first, in byte order, of the spellings that count as one.
class Respeller {
 public:
  Respeller() = default;
  Respeller(const StringList& keys, const std::vector<NameSpace>& spaces, Spelling spelling);
  std::string operator()(std::string_view key) const;

  // Whether it renames any of the keys that it was made from.
  bool renames() const { return renames_; }
  // Two names that it merges, though they may be different lists: see Spelling::may_be_lists.
  const std::optional<std::pair<std::string, std::string>>& merged_lists() const { return merged_lists_; }

 private:
  // By form, the first spelling. A name that is its own form, and has no other spelling, is left out.
  using FirstSpellings = std::unordered_map<std::string, std::string>;

  void see(std::string& first, std::string_view name);

  Spelling spelling_;
  std::vector<std::optional<FirstSpellings>> fields_;  // nothing for one that is in no name space
  bool renames_ = false;
  std::optional<std::pair<std::string, std::string>> merged_lists_;
};

}  // namespace stratfold
