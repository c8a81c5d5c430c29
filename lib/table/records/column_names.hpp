// The ways in which a user names columns.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text/iso_time.hpp"
#include "table/records/request.hpp"

namespace stratfold {

// The column that holds each row's FILE, unless the table has one of that name.
constexpr std::string_view file_column_name = "@file";

// One item of a column list: "price", "3", "2-4", "2-", "-4", "@file" or "name:7". Throws UsageError.
ColumnRef parse_column(std::string_view text);

// One thing that a name may stand for.
struct NameReading {
  std::string_view column;
  std::optional<TimePart> part = {};  // of the times in that column
};
// The first that fits a file counts: the whole name, then each side of a |, and after each of these what it
// would be as COL.month or the like.
std::vector<NameReading> readings_of(std::string_view name);

// What a folder name=value gives the files below it.
struct FolderColumn {
  std::string name;
  std::optional<std::string> value;  // none if it is missing

  bool is_called(std::string_view other) const;
};
// For a file's path, outermost first. Of two folders with one name the inner counts.
std::vector<FolderColumn> folder_columns(const std::string& path);
std::optional<std::size_t> find_folder_column(std::span<const FolderColumn> columns, std::string_view name);

// Whether any use gives a column by name; by name or number. @file and a folder's column count for neither.
bool names_columns(const std::vector<ColumnUse>& uses);
bool gives_columns(const std::vector<ColumnUse>& uses);

// Finds many names in one header, each in constant time.
class ColumnIndex {
 public:
  // The names must outlive it.
  explicit ColumnIndex(std::span<const std::string> names);
  // The columns called `name`: exactly so if any is, else ignoring case and outer blanks.
  const std::vector<std::size_t>& find(std::string_view name);
  // Whether any reading of the name is of one of the columns.
  bool has(std::string_view name);

 private:
  using Columns = std::unordered_map<std::string, std::vector<std::size_t>>;

  std::span<const std::string> names_;
  Columns exact_;
  Columns folded_;  // filled when first needed
};

// The same for one name.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name);
bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);
// Whether these hold a name that a table need not have: @file, a folder's, or one of an optional use.
bool has_optional_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// Whether two headers agree, letter case aside.
bool same_names(std::span<const std::string> a, std::span<const std::string> b);

}  // namespace stratfold
