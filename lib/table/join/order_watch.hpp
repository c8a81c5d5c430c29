// Rows that are matched by position may be in different orders. That shows in a column which both files have
// and neither scores.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "table/join/join.hpp"

namespace stratfold {

class OrderWatch {
 public:
  // Adds the shared columns to the joined file's fields. `first` is the layout of the table's first file.
  OrderWatch(JoinedFile& joined, const Layout& first);

  // Adds them to the fields of each of the table's files, before that is read.
  void start_file(Layout& own);
  // Call for each batch of either side.
  void start_own(const Records& records);
  void start_joined(const Records& records);

  // For two sound rows that are matched. Returns an error once it is clear that the files start with an id,
  // and that it differs.
  std::optional<RowError> compare(const Records& own, std::size_t own_row, std::size_t joined_row,
                                  std::uint64_t joined_line);
  // Doubts a column that has the same values in both files but in another order, and one of ids that differ.
  void finish(const TableFiles& own, Observer& observer) const;

 private:
  struct Difference {
    Place place;
    std::string own;
    std::string joined;
    std::uint64_t joined_line;
  };
  struct SharedColumn {
    std::size_t column;  // in the table's first file
    std::size_t joined_field;
    std::size_t own_field = 0;
    Slices own_raw = {};
    Slices joined_raw = {};
    std::uint64_t balance = 0;  // the hashes of the table's values, less those of the joined file's
    std::optional<Difference> first_difference = {};
    bool only_flags = true;  // it has held nothing but 0 and 1, and so is more likely a label than an id
  };

  void weigh(SharedColumn& shared, const Records& own, std::size_t own_row, std::size_t joined_row,
             std::uint64_t joined_line);
  bool is_flag(std::string_view raw, const Layout& layout);
  std::string describe(const SharedColumn& shared) const;
  void offer_merging(const SharedColumn& shared, Cures& cures) const;
  Cure match_by(const SharedColumn& shared) const;

  const JoinedFile& joined_;
  const Layout& first_;
  const Layout* own_ = nullptr;
  std::vector<SharedColumn> shared_;
  bool shares_first_column_ = false;  // it is shared_.front()
  std::string own_scratch_;
  std::string joined_scratch_;
};

}  // namespace stratfold
