// Rows that are matched by position may be in different orders. That shows in a column which both files have
// and neither scores.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "score/pairing/join.hpp"

namespace stratfold {

class OrderWatch {
 public:
  // Has both tables watch the columns that they share. They are open, and neither has been read.
  OrderWatch(const JoinTarget& target, Table& partners);

  // For two sound rows that are matched. Returns an error once it is clear that the files start with an id,
  // and that it differs.
  std::optional<RowError> compare(const Batch& own, std::size_t own_row, const Batch& other,
                                  std::size_t other_row);
  // Doubts a column that has the same values in both files but in another order, and one of ids that differ.
  void finish(Observer& observer) const;

 private:
  struct Difference {
    Place place;
    std::string own;
    Place other_place;
    std::string other;
  };
  struct SharedColumn {
    std::size_t column;  // in the table's first file
    std::size_t own_vector;
    std::size_t other_vector;
    std::uint64_t balance = 0;  // the hashes of the table's values, less those of the partners'
    std::optional<Difference> first_difference = {};
    bool only_flags = true;  // it has held nothing but 0 and 1, and so is more likely a label than an id
  };

  bool is_flag(std::string_view raw, const Layout& layout);
  const std::string& name_of(const SharedColumn& shared) const { return own_.layout()->names[shared.column]; }
  std::string describe(const SharedColumn& shared) const;
  void offer_merging(const SharedColumn& shared, Cures& cures) const;

  const Table& own_;
  const Table& other_;
  const ValueOptions& values_;
  std::vector<SharedColumn> shared_;
  bool shares_first_column_ = false;  // it is shared_.front()
  std::string own_scratch_;
  std::string other_scratch_;
};

}  // namespace stratfold
