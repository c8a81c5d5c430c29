// From the columns that a user names to positions in a row.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/records/request.hpp"

namespace stratfold {

struct Layout;

// One item of a column list: "price", "3", "2-4", "2-", "-4" or "name:7". Throws UsageError.
ColumnRef parse_column(std::string_view text);

// Whether any use gives a column by name; by name or number.
bool names_columns(const std::vector<ColumnUse>& uses);
bool gives_columns(const std::vector<ColumnUse>& uses);

// The columns called `name`: exactly so if any is, else ignoring case and outer blanks.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name);
bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);
// Whether a name that may be in a joined file is among these.
bool has_joinable_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// Whether two headers agree, letter case aside.
bool same_names(const std::vector<std::string>& a, const std::vector<std::string>& b);

// A column in use.
struct Field {
  std::size_t use;
  std::size_t column;  // from 0, not counting a row name

  bool operator==(const Field&) const = default;
};

// A name that may be in a joined file, and is not in this one.
struct ForeignField {
  std::size_t use;
  std::size_t before;  // its place among the fields
  std::string name;
};

// The columns cannot be found; the diagnostic lacks the file and the line.
struct ColumnError : Failure {
  using Failure::Failure;
};

// "no column is called 'x'", and which there are.
Diagnostic diagnose_unknown_column(const std::vector<std::string>& names, const std::string& name);

// The same for a member of JSON Lines.
Diagnostic diagnose_unknown_member(const Layout& layout, const std::string& name);

// Its place among the layout's names. A member that the head lacks is added, as it may be in a later row.
std::size_t member_column(Layout& layout, const std::string& name);
// Sets the fields of a layout that has its names. Throws ColumnError.
void resolve_columns(Layout& layout, const TableRequest& request);

}  // namespace stratfold
