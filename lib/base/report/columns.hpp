// The columns of a report, and how each format treats them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stratfold {

enum class ColumnKind : std::uint8_t {
  key,
  group,   // a key that leads the rows in byte order; pretty output puts numbers in their own order
  detail,  // a number that plain output leaves out
  result,
  main_result,  // pretty output draws it as a bar too, if there is no estimate
  estimate,     // the next two columns are its interval; pretty output draws the first one as a whisker
};

struct ReportColumn {
  std::string name;
  ColumnKind kind;
  // If it is the same in every row, pretty output may state it once below the table, to make room.
  bool may_be_note = false;
  std::string title = {};  // for pretty output, in place of the name

  bool is_key() const { return kind <= ColumnKind::group; }
  const std::string& heading() const { return title.empty() ? name : title; }
};

// "label", or "label1", "label2" and so on for several. `titles` are their names in the input, if known.
std::vector<ReportColumn> key_columns(std::string_view name, std::size_t count,
                                      std::span<const std::string> titles, ColumnKind kind = ColumnKind::key);

}  // namespace stratfold
