#include "table/jsonl/head.hpp"

#include <unordered_set>

#include "table/jsonl/format.hpp"
#include "table/jsonl/object_reader.hpp"

namespace stratfold {
namespace {

// As a reader needs it; it points into `padded`.
std::string_view readable_line(std::string_view line, std::string& padded) {
  padded = concat(line, std::string(chunk_padding, ' '));
  return std::string_view(padded).substr(0, padded.size() - chunk_padding);
}

std::optional<std::vector<std::string>> names_in_line(std::string_view line, ObjectReader& reader) {
  std::string padded;
  auto members = reader.members(readable_line(line, padded));
  if (!members) return std::nullopt;
  std::vector<std::string> names;
  for (Member& member : *members) names.push_back(std::move(member.name));
  return names;
}

// Removes the first line that is not blank.
std::string_view take_filled_line(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  return line;
}

// A name that an earlier line lacked goes before the next one that is known, so rows that leave out their
// empty members still give the order of the table's columns. A seed's assignment may depend on it.
std::vector<std::string> names_in_head(const Layout& layout) {
  ObjectReader reader;
  std::vector<std::string> names;
  std::unordered_set<std::string> known;
  for (std::string_view rest = layout.head;
       !rest.empty() && layout.head.size() - rest.size() < sample_bytes;) {
    std::vector<std::string> fresh;
    for (std::string& name : names_in_line(take_filled_line(rest), reader).value_or(fresh)) {
      if (known.insert(name).second) {
        fresh.push_back(std::move(name));
      } else if (!fresh.empty()) {
        names.insert(std::ranges::find(names, name), fresh.begin(), fresh.end());
        fresh.clear();
      }
    }
    names.insert(names.end(), fresh.begin(), fresh.end());
  }
  return names;
}

// If a later file's first line has just the members of the first file's head, and they are all that is in
// use, then what else its other lines have makes no difference.
std::optional<std::vector<std::string>> names_like_first(const Layout& layout, const Layout& first) {
  if (first.has_fixed_columns() || first.width < 2 || first.names.size() > first.width ||
      first.binding.has(Origin::unbound) || first.binding.has(Origin::folder) ||
      (first.binding.has(Origin::file_name) && layout.head.find(file_column_name) != std::string::npos))
    return std::nullopt;
  std::optional<std::vector<std::string>> names = first_member_names(layout);
  return names == first.names ? names : std::nullopt;
}

std::optional<ObjectReader::ArrayProbe> first_value(const Layout& layout, const std::string& name) {
  Layout one_array;
  one_array.binding.spread_arrays = {{name, 0}};
  const TableRequest request;
  ObjectReader reader(one_array, request, {});
  std::string padded;
  for (std::string_view rest = layout.head; !rest.empty();) {
    if (const auto value = reader.probe_array(readable_line(take_filled_line(rest), padded))) return value;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> first_member_names(const Layout& layout) {
  std::string_view head = layout.head;
  ObjectReader reader;
  return names_in_line(take_filled_line(head), reader);
}

bool names_a_member(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      for (const NameReading& reading : ref.name ? readings_of(*ref.name) : std::vector<NameReading>()) {
        const auto is_named = [column = std::string(reading.column)](const std::string& name) {
          return name == column || name.starts_with(column + '.') || column.starts_with(name + '.');
        };
        if (std::ranges::any_of(names, is_named)) return true;
      }
    }
  }
  return false;
}

std::optional<std::size_t> first_array_length(const Layout& layout, const std::string& name) {
  const std::optional<ObjectReader::ArrayProbe> value = first_value(layout, name);
  return value && value->is_array ? std::optional(value->length) : std::nullopt;
}

bool lacks_array_to_spread(const Layout& layout, const TableRequest& request, const Layout* first) {
  for (std::size_t index = 0; index < request.selection.uses.size(); ++index) {
    const ColumnUse& use = request.selection.uses[index];
    if (use.spreads_array && !(first && spread_length(*first, index)) && use.columns.size() == 1 &&
        use.columns[0].name && !first_value(layout, *use.columns[0].name))
      return true;
  }
  return false;
}

void arrange_members(Layout& layout, const TableRequest& request, const Layout* first) {
  layout.set_format(json_lines_format());
  layout.dialect = request.input.dialect({}, false);
  std::optional<std::vector<std::string>> names = first ? names_like_first(layout, *first) : std::nullopt;
  layout.names = names ? std::move(*names) : names_in_head(layout);
  layout.width = layout.names.size();
  const std::size_t end = layout.head.find_first_of("\r\n");
  if (end != std::string::npos)
    layout.line_end = layout.head.substr(end, layout.head.substr(end, 2) == "\r\n" ? 2 : 1);
  layout.binding = bind_columns(layout, request, first);
}

}  // namespace stratfold
