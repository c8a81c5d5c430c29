// What the writers of Parquet keep outside its schema, as the rest of a tool needs it. Everything here takes
// a layout of any format, and finds nothing in one that is not Parquet.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "table/parquet/protocol.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

// Whether pandas reads this one of the layout's names as its index.
bool is_pandas_index(const Layout& layout, std::size_t column);

// The name of a range index of pandas, if it has one that no column has.
std::optional<std::string> named_range_index(const Layout& layout);

// The name of the column of times, if it holds periods of pandas and is read as their stored integers.
std::optional<std::string> time_of_periods(const Layout& layout, const TableRequest& request);

// Whether this one of the layout's names, followed by .name, gives the names of its classes.
bool has_class_names(const Layout& layout, std::size_t column);

// Checks that the stored values of a table's files stand for the same things.
class TableMeanings {
 public:
  // Throws Error if a column that is in use, compared or copied has other units, enum members or class names
  // than in an earlier file. The layout must outlive this.
  void add(const Layout& layout, const TableRequest& request);

 private:
  // Of the leaves of a column, in the first file that says anything of them.
  struct Known {
    std::vector<protocol::Meaning> meanings;
    const Layout* layout = nullptr;
  };

  // `of_rows` is the request, if the column counts as part of a whole row.
  static void add(Known& known, const Layout& layout, const Field& field, const TableRequest* of_rows);

  std::map<std::pair<std::string, std::size_t>, Known> in_rows_;  // by name, and by place among its namesakes
  std::map<std::pair<std::size_t, std::size_t>, Known> in_use_;   // by use, and by place among its fields
  const protocol::Schema* last_ = nullptr;
};

// The same check between the fields of two tables whose values will be compared. If the second has more, the
// first's are taken again and again.
void check_meanings(const Layout& first, std::span<const Field> first_fields, const Layout& layout,
                    std::span<const Field> fields);

}  // namespace stratfold
