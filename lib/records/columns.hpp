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

struct Field {
  Role role;
  bool number;
  std::size_t column;  // from 0, not counting a row name

  bool operator==(const Field&) const = default;
};

// The columns cannot be found; the message lacks the file and the line.
struct ColumnError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `names` is the header, or the first row if there is none.
std::vector<Field> resolve_columns(const std::vector<std::string>& names, const TableRequest& request);

}  // namespace stratfold
