// From the columns that a user names to positions in a row.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/request.hpp"

namespace stratfold {

// One item of a column list: "price", "3", "2-4", "2-", "-4" or "name:7". Throws UsageError.
ColumnRef parse_column(std::string_view text);

// Whether any use gives a column by name; by name or number.
bool names_columns(const std::vector<ColumnUse>& uses);
bool gives_columns(const std::vector<ColumnUse>& uses);

// The columns called `name`: exactly so if any is, else ignoring case and outer blanks.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name);
bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// Whether two headers agree, letter case aside.
bool same_names(const std::vector<std::string>& a, const std::vector<std::string>& b);

// A column in use.
struct Field {
  static constexpr std::size_t elsewhere = ~std::size_t{0};

  std::size_t use;
  std::size_t column;  // from 0, not counting a row name

  bool operator==(const Field&) const = default;
};

// The columns cannot be found; the diagnostic lacks the file and the line.
struct ColumnError : Failure {
  using Failure::Failure;
};

// "no column is called 'x'", and which there are.
Diagnostic diagnose_unknown_column(const std::vector<std::string>& names, const std::string& name);

// `names` is the header, or the first row if there is none. A name that may be in a joined file, and is not
// in the header, gives a field that is elsewhere.
std::vector<Field> resolve_columns(const std::vector<std::string>& names, bool has_header,
                                   const TableRequest& request);

}  // namespace stratfold
