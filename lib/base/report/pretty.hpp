// A table for a terminal: aligned by display width, with bars or whiskers beside one column.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/output.hpp"
#include "base/report/columns.hpp"
#include "base/report/drawing.hpp"
#include "base/tally/keys.hpp"

namespace stratfold {

class PrettyTable {
 public:
  PrettyTable(std::vector<ReportColumn> columns, bool has_header);

  // Left to right, row after row. A cell that is NA has no text.
  void add_cell(std::optional<std::string_view> text);
  // Whether the next cell's number is drawn. It is then given to set_number, before the cell.
  bool wants_number() const;
  void set_number(Fraction value);
  // For the row in hand, before its last cell: a point of reference on its whisker.
  void set_mark(Fraction value) { glyph_in_hand().mark = std::move(value); }
  // Adds the rows of a table that has the same columns.
  void append(const PrettyTable& other);

  void write(Output& output) const;

 private:
  struct Layout;

  std::size_t rows() const { return cells_.size() / columns_.size(); }
  std::string_view cell(std::size_t row, std::size_t column) const {
    return cells_[row * columns_.size() + column];
  }
  bool has_whiskers() const { return drawn_ && columns_[*drawn_].kind == ColumnKind::estimate; }
  Glyph& glyph_in_hand();
  std::optional<std::string_view> common_value(std::size_t column) const;
  std::vector<std::size_t> row_order() const;
  std::string make_room(Layout& layout) const;

  std::vector<ReportColumn> columns_;
  bool has_header_;
  std::optional<std::size_t> drawn_;  // the column
  StringList cells_;
  std::vector<bool> is_na_;    // for each cell
  std::vector<Glyph> glyphs_;  // by row, up to the last that has one
};

}  // namespace stratfold
