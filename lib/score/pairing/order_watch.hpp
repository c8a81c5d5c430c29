// Rows that are matched by position may be in different orders. That shows in a column which both files have
// and neither scores.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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
  // A column of one table: one in its files, pandas' range index, or one of its folders.
  struct Side {
    enum class Kind : std::uint8_t { field, range, folder };

    std::string name;
    Kind kind;
    bool is_scored;
    std::size_t column = 0;                // of a field, in the table's first file
    std::size_t vector = 0;                // unless it is a folder's
    std::optional<std::size_t> file = {};  // whose folder has `text`
    std::string text = {};                 // or else the room for a value

    void watch(Table& table);
    std::string_view raw(const Batch& batch, std::size_t row);
    std::string_view value(std::string_view raw_value, const Batch& batch);
    // As --on takes it.
    std::string reference() const;
  };
  struct SharedColumn {
    Side own;
    Side other;
    // The partners' next number, so long as theirs may be those that pandas gives the rows of any new table.
    std::optional<std::uint64_t> next_fresh;
    std::uint64_t balance = 0;  // the hashes of the table's values, less those of the partners'
    std::optional<Difference> first_difference = {};
    bool only_flags = true;  // it has held nothing but 0 and 1, and so is more likely a label than an id
  };

  static std::vector<Side> columns_of(const Layout& layout, const JoinUses& uses);
  bool is_flag(Side& side, std::string_view raw, const Batch& batch);
  std::string describe(const SharedColumn& shared) const;
  void offer_merging(const SharedColumn& shared, Cures& cures) const;

  const Table& own_;
  const Table& other_;
  const ValueOptions& values_;
  std::vector<SharedColumn> shared_;
  bool shares_first_column_ = false;  // it is shared_.front()
  std::string scratch_;
};

}  // namespace stratfold
