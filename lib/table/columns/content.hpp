// What a row holds, for finding its copies. No assignment depends on this digest, so unlike digest_of_row it
// sees through the format, and through the blanks, escapes and order of members in JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/tally/hash.hpp"
#include "table/records/records.hpp"

namespace stratfold {

// One thread's, for one file. Values are put in the order of the first file's columns, and any others follow
// with their names. An empty or null value counts as absent.
class RowContent {
 public:
  RowContent(const Layout& layout, const Layout& first, const TableRequest& request);

  // For the text of a sound record of the chunk in hand.
  Digest of(Records& records, std::string_view text);

  // For each name that some row has had, whether any had a value under it.
  void add_names(std::map<std::string, bool>& names) const;

 private:
  static constexpr std::size_t no_position = ~std::size_t{0};

  struct Name {
    std::size_t position = no_position;
    bool is_present = false;
    bool has_value = false;
  };
  struct Value {
    std::size_t position;
    std::string_view name;
    std::string_view raw;
  };

  void add(const std::string& name, std::string_view raw);
  Digest digest_of_values();

  const Layout& layout_;
  bool is_in_order_;                  // its columns are the first file's
  std::vector<std::string> columns_;  // but the part, if they are fixed
  std::size_t positions_ = 0;
  std::unordered_map<std::string, Name> names_;
  std::vector<Value> values_;
  std::string joined_;
  std::string scratch_;
};

// Copies are missed where one file has a member that another lacks.
class MemberComparison {
 public:
  // For each thread's, once it has read a file.
  void add(const RowContent& content, const Layout& layout);
  std::optional<Diagnostic> difference() const;

 private:
  std::vector<std::pair<const Layout*, std::map<std::string, bool>>> files_;
};

}  // namespace stratfold
