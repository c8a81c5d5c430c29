// Which of a Parquet file's leaves a column, or a path into one, needs, and in which form. No other leaf is
// read.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "table/parquet/protocol.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

using Leaves = std::vector<const protocol::Leaf*>;

Leaves leaves_of_column(const protocol::Schema& schema, std::size_t column);
// For a name such as a.b or a.0; none if the file has no such path.
Leaves leaves_of_path(const protocol::Schema& schema, std::string_view name);
// For a name such as label.name; none unless what comes before .name has names for its classes.
Leaves leaves_of_class_name(const protocol::Schema& schema, std::string_view name);

// The paths of the members of the innermost struct that the name leads into.
std::vector<std::string> members_near(const protocol::Schema& schema, std::string_view name);

// One of the schema's columns in one form. The range index is numbered after them.
struct FormedColumn {
  std::size_t number = 0;
  protocol::Form form = protocol::as_stored;

  auto operator<=>(const FormedColumn&) const = default;
};

// Their form lacks the flags that would change no text, so that no text is sent twice.
std::vector<FormedColumn> columns_of(const Leaves& leaves, protocol::Form form);

// Where the values of a field come from.
struct FieldSource {
  std::string path = {};  // by which it is found in nested columns
  Leaves leaves = {};
  std::vector<FormedColumn> columns = {};  // one, unless dots in the columns' names let a path lead into more
  bool is_number = false;
};

// The field's use decides the form.
FieldSource source_of(const protocol::Schema& schema, const Layout& layout, const Field& field,
                      const TableRequest& request);

// The columns that make the digest of a row, or its content in an audit.
std::vector<FormedColumn> whole_row(const protocol::Schema& schema, const Layout& layout,
                                    const TableRequest& request);

protocol::ReadOrder order_to_read(const protocol::Schema& schema, std::span<const FieldSource> sources,
                                  const Tuning& tuning);

template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace stratfold
