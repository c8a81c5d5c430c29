// From the columns that a user names to positions in a row.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "table/records/column_names.hpp"

namespace stratfold {

// A column of the file that is in use.
struct Field {
  static constexpr std::size_t watched = ~std::size_t{0};  // as a use: its raw values are only looked at

  std::size_t use;
  std::size_t column;          // from 0, not counting a row name
  bool for_time_part = false;  // only a part of its times is in use

  bool operator==(const Field&) const = default;
};

// Where the values of a column in use come from.
enum class Origin : std::uint8_t {
  field,
  file_name,
  folder,
  unbound,  // the name is optional, and the table lacks it
};

struct BoundColumn {
  std::size_t use;
  Origin origin;
  std::size_t index;  // among the binding's fields, the file's folder columns, or the binding's unbound names
  std::size_t ref = 0;                // which of the use's columns named it
  std::optional<TimePart> part = {};  // of the times that it holds
};

// A member that stands for its elements. A row in which it has another length is bad.
struct SpreadArray {
  std::string name;
  std::size_t length;
  std::size_t use = 0;
};

// Where one file has the columns of a selection.
struct Binding {
  std::vector<BoundColumn> columns;  // in order of their uses
  std::vector<Field> fields;
  std::vector<std::string> unbound_names;
  std::vector<SpreadArray> spread_arrays;
  std::map<std::size_t, std::string> element_labels;  // by the columns of their elements
  std::map<std::string, std::size_t>
      readings;  // for a name that is not read as it stands, the one that counts

  // Where the origin is a field, the index is still that of the file's column.
  void add(BoundColumn column) {
    if (column.origin == Origin::field)
      fields.push_back({column.use, std::exchange(column.index, fields.size()), column.part.has_value()});
    columns.push_back(column);
  }
  void watch(std::size_t column) { add({Field::watched, Origin::field, column}); }
  bool has(Origin origin) const { return std::ranges::count(columns, origin, &BoundColumn::origin) > 0; }
};

// The columns cannot be found; the diagnostic lacks the file and the line.
struct ColumnError : Failure {
  using Failure::Failure;
};

// "no column is called 'x'", and which there are.
Diagnostic diagnose_unknown_column(const std::vector<std::string>& names, const std::string& name);

// The same for a member of JSON Lines.
Diagnostic diagnose_unknown_member(const Layout& layout, const std::string& name);

// The column that holds each row's part, if the file has one.
std::optional<std::size_t> part_column(const Layout& layout, const TableRequest& request);

// The length of the array that stands for the columns of a use, if one does.
std::optional<std::size_t> spread_length(const Layout& layout, std::size_t use);

// For a layout that has its format and its names, to which the paths in use are added. `first` is that of the
// table's first file, if this is a later one. Throws ColumnError.
Binding bind_columns(Layout& layout, const TableRequest& request, const Layout* first = nullptr);

}  // namespace stratfold
