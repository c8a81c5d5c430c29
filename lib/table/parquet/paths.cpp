#include "table/parquet/paths.hpp"

#include <algorithm>
#include <span>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "table/parquet/meanings.hpp"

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

// No row may change its part, so a split takes a duration or a period as its stored integer.
protocol::Form form_of_values(const TableRequest& request) {
  return request.copying || request.selection.feeds_split ? protocol::as_stored : protocol::in_units;
}

FieldSource source_in_form(const protocol::Schema& schema, const Layout& layout, std::size_t column,
                           protocol::Form form) {
  FieldSource source{layout.names[column]};
  if (column < schema.columns.size()) {
    source.leaves = leaves_of_column(schema, column);
  } else if (source.leaves = leaves_of_path(schema, source.path); source.leaves.empty()) {
    source.leaves = leaves_of_class_name(schema, source.path);
    if (source.leaves.empty()) return {source.path, {}, {{schema.columns.size(), protocol::as_stored}}};
    source.path.resize(source.path.rfind('.'));
    form |= protocol::by_class_name;
  }
  source.columns = columns_of(source.leaves, form);
  return source;
}

}  // namespace

Leaves leaves_of_column(const protocol::Schema& schema, std::size_t column) {
  Leaves leaves;
  for (const protocol::Leaf& leaf :
       std::ranges::equal_range(schema.leaves, column, {}, &protocol::Leaf::column))
    leaves.push_back(&leaf);
  return leaves;
}

Leaves leaves_of_path(const protocol::Schema& schema, std::string_view name) {
  Leaves leaves;
  for (const protocol::Leaf& leaf : schema.leaves) {
    const std::string& column = schema.columns[leaf.column];
    if (name.starts_with(column) && lies_on(leaf.path, name.substr(column.size()))) leaves.push_back(&leaf);
  }
  return leaves;
}

Leaves leaves_of_class_name(const protocol::Schema& schema, std::string_view name) {
  if (!name.ends_with(".name")) return {};
  Leaves leaves = leaves_of_path(schema, name.substr(0, name.rfind('.')));
  if (leaves.size() != 1 || leaves.front()->meaning.class_names.empty()) leaves.clear();
  return leaves;
}

std::vector<std::string> members_near(const protocol::Schema& schema, std::string_view name) {
  std::vector<std::string> members;
  for (std::size_t dot = name.rfind('.'); dot != name.npos && members.empty(); dot = name.rfind('.')) {
    name = name.substr(0, dot);
    for (const protocol::Leaf* leaf : leaves_of_path(schema, name)) {
      for (const protocol::PathStep& step : leaf->path) {
        const std::string member = concat(name, '.', to_nfc(step.name));
        const std::string_view rest = std::string_view(member).substr(schema.columns[leaf->column].size());
        if (step.into == protocol::PathStep::Into::member && lies_on(leaf->path, rest) &&
            (members.empty() || members.back() != member))
          members.push_back(member);
      }
    }
  }
  return members;
}

std::vector<FormedColumn> columns_of(const Leaves& leaves, protocol::Form form) {
  protocol::Form effective = protocol::as_stored;
  for (const protocol::Leaf* leaf : leaves) effective |= leaf->forms & form;
  std::vector<FormedColumn> columns;
  for (const protocol::Leaf* leaf : leaves) columns.push_back({leaf->column, effective});
  sort_distinct(columns);
  return columns;
}

FieldSource source_of(const protocol::Schema& schema, const Layout& layout, const Field& field,
                      const TableRequest& request) {
  if (field.for_time_part)
    return source_in_form(schema, layout, field.column, protocol::in_units | protocol::on_own_clock);
  const auto has_type = [&](ColumnUse::Type type) {
    return field.use < request.selection.uses.size() && request.selection.uses[field.use].type == type;
  };
  const protocol::Form clock = has_type(ColumnUse::Type::time) ? protocol::on_own_clock : protocol::as_stored;
  FieldSource source = source_in_form(schema, layout, field.column, form_of_values(request) | clock);
  source.is_number = has_type(ColumnUse::Type::number);
  return source;
}

std::vector<FormedColumn> whole_row(const protocol::Schema& schema, const Layout& layout,
                                    const TableRequest& request) {
  std::vector<FormedColumn> columns(schema.columns.size());
  for (const protocol::Leaf& leaf : schema.leaves) {
    columns[leaf.column].number = leaf.column;
    columns[leaf.column].form |= leaf.forms & form_of_values(request);
  }
  // No assignment depends on an audit, to which a named index is an identifier however pandas stored it.
  if (request.selection.compares_rows && named_range_index(layout))
    columns.push_back({schema.columns.size(), protocol::as_stored});
  return columns;
}

protocol::ReadOrder order_to_read(const protocol::Schema& schema, std::span<const FieldSource> sources,
                                  const Tuning& tuning) {
  protocol::ReadOrder order{.threads = tuning.threads, .batch_bytes = tuning.chunk_bytes};
  std::vector<std::optional<int>> leaf_of_column(schema.columns.size() + 1);
  std::vector<bool> needs_texts(leaf_of_column.size());
  std::vector<FormedColumn> columns;
  for (const FieldSource& source : sources) {
    columns.insert(columns.end(), source.columns.begin(), source.columns.end());
    for (const protocol::Leaf* leaf : source.leaves) {
      order.leaves.push_back(leaf->number);
      leaf_of_column[leaf->column] = leaf->number;
      if (!source.is_number) needs_texts[leaf->column] = true;
    }
  }
  sort_distinct(order.leaves);
  sort_distinct(columns);
  for (const auto [number, form] : columns)
    order.columns.push_back(
        {static_cast<std::uint32_t>(number), form, leaf_of_column[number], !needs_texts[number]});
  return order;
}

}  // namespace stratfold
