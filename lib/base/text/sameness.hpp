// When two spellings are one name. There are three levels: one value, as 7 and 7.0 are; what --loose merges;
// and what --words merges, which is all of those and more. Keys are hashed in the last two forms, so
// stratfold-spec(7) specifies them, and they may never change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/exact/number.hpp"

namespace stratfold {

// What the user asked to have merged.
enum class Merging : std::uint8_t { none, loose, words };

// What becomes of two spellings of one value, where the merging leaves them apart. A split cannot merge them,
// since that would change the parts of rows, and so it doubts them.
enum class SameValues : std::uint8_t { apart, doubted, merged };

struct Spelling {
  Merging merging = Merging::none;
  SameValues values = SameValues::apart;
  bool decimal_comma = false;

  bool is_loose() const { return merging != Merging::none; }
  bool merges_any() const { return is_loose() || values == SameValues::merged; }
  Spelling with(Merging other) const { return {other, values, decimal_comma}; }
  Spelling with(SameValues other) const { return {merging, other, decimal_comma}; }

  // Equal for names that count as one. The result points into `name` or `scratch`; `name` must not.
  std::string_view form(std::string_view name, std::string& scratch) const {
    return is_loose() || (values == SameValues::merged && may_have_twins(name)) ? find_form(name, scratch)
                                                                                : name;
  }
  std::string form(std::string_view name) const;
  bool same(std::string_view a, std::string_view b) const { return a == b || form(a) == form(b); }

  // Reads a name as a number, first as --decimal-comma does if that is given. Otherwise a comma is a decimal
  // mark unless it could be grouping thousands, as in 1,000.
  bool parse_number(std::string_view name, Decimal& value) const;
  // Whether two names are one number only because of a comma which, as in 0,1 and 0,10, may part a list.
  bool may_be_lists(std::string_view a, std::string_view b) const;

 private:
  // Whether it is written as an array or an object.
  static bool is_nested(std::string_view name) {
    return (name.ends_with(']') && name[0] == '[') || (name.ends_with('}') && name[0] == '{');
  }
  // False for most names, which are the plainest spelling of their value.
  static bool may_have_twins(std::string_view name) {
    return name.size() > 1 && (name.back() == '0' || name[0] == 'T' || name[0] == 'F' || is_nested(name) ||
                               (name.size() > 10 && name[4] == '-'));
  }
  std::string_view find_form(std::string_view name, std::string& scratch) const;
  std::string_view flat_form(std::string_view name, std::string& scratch) const;
  std::string_view value_form(std::string_view name, std::string& scratch) const;
  std::string nested_form(std::string_view name) const;
  std::string_view words_form(std::string_view name, std::string& scratch) const;
};

// For the form of true or false, that of 1 or 0; and the other way round.
std::optional<std::string_view> truth_twin(std::string_view form);

}  // namespace stratfold
