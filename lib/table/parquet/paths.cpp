#include "table/parquet/paths.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

// Whether `rest`, which is empty or starts with a dot, names a value on this path. A member's name may have
// dots.
bool lies_on(std::span<const protocol::PathStep> path, std::string_view rest) {
  using Into = protocol::PathStep::Into;
  for (const protocol::PathStep& step : path) {
    if (!rest.starts_with('.')) break;
    rest.remove_prefix(1);
    if (step.into == Into::map) return true;
    const std::string next =
        step.into == Into::member ? to_nfc(step.name) : std::string(rest.substr(0, rest.find('.')));
    const bool is_index = is_digits(next) && (next == "0" || !next.starts_with('0'));
    if (!rest.starts_with(next) || (step.into == Into::list && !is_index)) return false;
    rest.remove_prefix(next.size());
  }
  return rest.empty();
}

}  // namespace

std::vector<int> leaves_of_path(const protocol::Description& file, std::string_view name) {
  std::vector<int> leaves;
  for (std::size_t index = 0; index < file.leaves.size(); ++index) {
    const protocol::Leaf& leaf = file.leaves[index];
    const std::string& column = file.columns[leaf.column];
    if (name.starts_with(column) && lies_on(leaf.path, name.substr(column.size())))
      leaves.push_back(static_cast<int>(index));
  }
  return leaves;
}

std::vector<int> leaves_of_name(const protocol::Description& file, const Layout& layout, std::size_t column) {
  if (column >= file.columns.size()) return leaves_of_path(file, layout.names[column]);
  std::vector<int> leaves;
  auto leaf = std::ranges::lower_bound(file.leaves, column, {}, &protocol::Leaf::column);
  for (; leaf != file.leaves.end() && leaf->column == column; ++leaf)
    leaves.push_back(static_cast<int>(leaf - file.leaves.begin()));
  return leaves;
}

std::vector<int> leaves_in_use(const protocol::Description& file, const Layout& layout) {
  std::set<int> leaves;
  for (const Field& field : layout.fields) {
    for (const int leaf : leaves_of_name(file, layout, field.column)) leaves.insert(leaf);
  }
  return {leaves.begin(), leaves.end()};
}

}  // namespace stratfold
