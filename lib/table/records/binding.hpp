// From the columns that a user names to positions in a row.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "table/records/request.hpp"

namespace stratfold {

// The column that holds each row's FILE, unless the table has one of that name.
constexpr std::string_view file_column_name = "@file";

// One item of a column list: "price", "3", "2-4", "2-", "-4", "@file" or "name:7". Throws UsageError.
ColumnRef parse_column(std::string_view text);

// Whether any use gives a column by name; by name or number. @file counts for neither.
bool names_columns(const std::vector<ColumnUse>& uses);
bool gives_columns(const std::vector<ColumnUse>& uses);

// Finds many names in one header, each in constant time.
class ColumnIndex {
 public:
  // The names must outlive it.
  explicit ColumnIndex(std::span<const std::string> names);
  // The columns called `name`: exactly so if any is, else ignoring case and outer blanks.
  const std::vector<std::size_t>& find(std::string_view name);

 private:
  using Columns = std::unordered_map<std::string, std::vector<std::size_t>>;

  std::span<const std::string> names_;
  Columns exact_;
  Columns folded_;  // filled when first needed
};

// The same for one name.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name);
bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);
// Whether these hold a name that a table need not have: @file, or one of an optional use.
bool has_optional_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// Whether two headers agree, letter case aside.
bool same_names(std::span<const std::string> a, std::span<const std::string> b);

// A column of the file that is in use.
struct Field {
  static constexpr std::size_t watched = ~std::size_t{0};  // as a use: its raw values are only looked at

  std::size_t use;
  std::size_t column;  // from 0, not counting a row name

  bool operator==(const Field&) const = default;
};

// Where the values of a column in use come from.
enum class Origin : std::uint8_t {
  field,
  constant,  // the file has one value for all its rows, as for @file
  unbound,   // the name is optional, and the table lacks it
};

struct BoundColumn {
  std::size_t use;
  Origin origin;
  std::size_t index;  // among the binding's fields, the file's constants, or the binding's unbound names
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

  void add(const Field& field) {
    columns.push_back({field.use, Origin::field, fields.size()});
    fields.push_back(field);
  }
  void watch(std::size_t column) { add({Field::watched, column}); }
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
