// A table for a terminal: aligned by display width, with a bar beside one column.
#pragma once

#include <string_view>
#include <vector>

#include "base/exact/fraction.hpp"
#include "base/io/output.hpp"
#include "base/tally/keys.hpp"

namespace stratfold {

class PrettyTable {
 public:
  void add_column(bool align_right, bool has_bar) { columns_.push_back({align_right, has_bar, 0}); }
  // Left to right, row after row.
  void add_cell(std::string_view text);
  // For the row in hand, before its last cell. Bars are scaled to the largest magnitude.
  void set_bar(const Fraction& value);
  void write(Output& output) const;

 private:
  struct Column {
    bool align_right;
    bool has_bar;
    std::size_t width;
  };

  std::vector<Column> columns_;
  StringList cells_;
  std::vector<Fraction> bars_;
  Fraction longest_bar_;
};

}  // namespace stratfold
