// What the writers of Parquet keep outside its schema, as the rest of a tool needs it. Everything here takes
// a layout of any format, and finds nothing in one that is not Parquet.
#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "table/parquet/protocol.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

// Whether pandas reads this one of the layout's names as its index.
bool is_pandas_index(const Layout& layout, std::size_t column);

// Whether this one of the layout's names, followed by .name, gives the names of its classes.
bool has_class_names(const Layout& layout, std::size_t column);

// Checks that the stored values of a table's files stand for the same things.
class TableMeanings {
 public:
  // Throws Error if a column that is in use or copied has other units, enum members or class names than in an
  // earlier file. The layout must outlive this.
  void add(const Layout& layout, const TableRequest& request);

 private:
  // Of the leaves of a column, in the first file that says anything of them.
  struct Known {
    std::vector<protocol::Meaning> meanings;
    const Layout* layout = nullptr;
  };

  static void add(Known& known, const Layout& layout, const Field& field, bool is_copied);

  std::map<std::size_t, Known> copied_;                          // by column
  std::map<std::pair<std::size_t, std::size_t>, Known> in_use_;  // by use, and by place among its fields
  const protocol::Schema* last_ = nullptr;
};

// The same check between the fields of two tables whose values will be compared. If the second has more, the
// first's are taken again and again.
void check_meanings(const Layout& first, std::span<const Field> first_fields, const Layout& layout,
                    std::span<const Field> fields);

}  // namespace stratfold
