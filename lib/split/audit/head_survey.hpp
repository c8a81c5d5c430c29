// What the compared columns hold in the first rows of each file. A column of numbers or of ISO times in one
// file shares nothing with the same column in another, if that spells them in some other way.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "table/rows/table.hpp"

namespace stratfold {

class HeadSurvey {
 public:
  static constexpr std::size_t head_rows = 1000;

  explicit HeadSurvey(const Table& table) : table_(table) {}

  // Rows come in the order of the input. False if this one is beyond the head of its file.
  bool start_row(std::size_t file);
  // A value of that row. `key` is equal for the columns that are compared, and `name` is for a message.
  void add(const std::string& key, const std::string& name, std::string_view value,
           bool is_identifier = false);

  // Raises `unchecked`.
  void doubt_kinds(Observer& observer, bool of_identifiers = true) const;

 private:
  enum Kind : std::uint8_t { numbers = 1, times = 2, other_values = 4 };
  struct Head {
    std::size_t file;
    std::string example;
    std::uint8_t kinds = 0;
    std::string grouped = {};    // a number with its thousands in groups, if it has one
    std::string ungrouped = {};  // a number of a thousand or more without
    // An example of a number with three places after a point, and one with three after a comma. A key takes
    // such a comma to group thousands, so 1.200 and 1,200 would not match.
    std::array<std::string, 2> three_places = {};
  };
  struct Column {
    std::string name;
    bool is_identifier = false;
    std::vector<Head> heads = {};
  };

  Diagnostic describe(const Column& column, std::string_view what, const Head& one, std::string_view example,
                      const Head& other, std::string_view other_example) const;

  const Table& table_;
  std::size_t file_ = 0;
  std::size_t rows_ = 0;  // of that file so far
  std::map<std::string, Column> columns_;
};

}  // namespace stratfold
