// From the columns that a user names to positions in a row.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "table/records/request.hpp"

namespace stratfold {

struct Layout;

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
// Whether these hold a name that a table need not have: @file, or one that may be in a joined file.
bool has_optional_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// Whether two headers agree, letter case aside.
bool same_names(std::span<const std::string> a, std::span<const std::string> b);

// A column in use.
struct Field {
  static constexpr std::size_t watched = ~std::size_t{0};  // as a use: a join only compares its values

  std::size_t use;
  std::size_t column;  // from 0, not counting a row name

  bool operator==(const Field&) const = default;
};

// A name in use that is no column of the file.
struct NamedField {
  std::size_t use;
  std::size_t before;  // its place among the fields
  std::string name;
  std::size_t rank = 0;  // its place among all such names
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

// Sets the fields of a layout that has its format and its names. Throws ColumnError.
void resolve_columns(Layout& layout, const TableRequest& request);

}  // namespace stratfold
