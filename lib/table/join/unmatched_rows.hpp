// A row that needs a partner and has none is an error. It waits for the end of the pass, since only then is
// it known whether the key is merely spelt otherwise, and whether all of the row's group lacks partners.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "table/columns/key_coder.hpp"

namespace stratfold {

// One thread's.
class UnmatchedRows {
 public:
  struct Row {
    RowError error;
    std::size_t join;
    std::optional<std::string> group;  // the row's key among the text columns, if it has one
  };

  void set_first(Row row) { first_ = std::move(row); }
  const std::optional<Row>& first() const { return first_; }

  // Call for each batch and each join.
  template <class IsMatched>
  void note_groups(std::size_t join, const KeyCoder& groups, std::size_t rows, IsMatched is_matched) {
    has_partner_.resize(std::max(has_partner_.size(), join + 1));
    has_partner_[join].resize(groups.size());
    for (std::size_t row = 0; row < rows; ++row) has_partner_[join][groups.ids()[row]] |= is_matched(row);
  }
  // Whether this thread has met a row of the same group that has a partner.
  bool has_partner_beside(const Row& row, const KeyCoder& groups) const {
    for (std::uint32_t id = 0; row.join < has_partner_.size() && id < has_partner_[row.join].size(); ++id) {
      std::string group;
      if (has_partner_[row.join][id]) groups.append_key(id, group);
      if (has_partner_[row.join][id] && group == row.group) return true;
    }
    return false;
  }

 private:
  std::optional<Row> first_;
  std::vector<std::vector<std::uint8_t>> has_partner_;  // by join, and then by the id of a group
};

}  // namespace stratfold
