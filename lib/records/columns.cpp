#include "records/columns.hpp"

#include "csv/record_parser.hpp"
#include "diag/diagnostic.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

std::size_t column_number(std::string_view digits) {
  const std::size_t number = parse_count(digits).value_or(0);
  if (number == 0 || number > max_columns) {
    throw UsageError(concat("there is no column ", quote(digits),
                            "; columns count from 1 to 1,000,000, and name:", printable(digits, 20),
                            " is a column of that name"));
  }
  return number;
}

std::string list_columns(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 30;
  std::vector<std::string> items;
  for (std::size_t i = 0; i < std::min(names.size(), shown); ++i)
    items.push_back(concat(i + 1, ' ', quote(names[i])));
  return some_of(items, shown, names.size());
}

std::size_t named_column(const std::vector<std::string>& names, const std::string& name) {
  const std::vector<std::size_t> found = find_columns(names, name);
  if (found.size() == 1) return found.front();
  if (found.size() > 1) {
    throw ColumnError(concat(found.size(), " columns are called ", quote(name),
                             "; pick one by number, with -H: ", list_columns(names)));
  }
  const bool decoded = std::all_of(names.begin(), names.end(), is_utf8);
  throw ColumnError(concat("no column is called ", quote(name), "; pick one of ", list_columns(names),
                           decoded ? "" : "; the header is not UTF-8, so pass --encoding"));
}

std::vector<std::size_t> columns_of(const ColumnUse& use, const std::vector<std::string>& names) {
  if (use.columns.empty() && names.size() > 1) {
    throw ColumnError(
        concat("the input has ", names.size(), " columns; pick the label with -c: ", list_columns(names)));
  }
  if (use.columns.empty()) return {0};
  std::vector<std::size_t> columns;
  for (const auto& [name, first, last] : use.columns) {
    if (name) {
      columns.push_back(named_column(names, *name));
      continue;
    }
    const std::size_t end = last == ColumnRef::open_end ? std::max(first, names.size()) : last;
    if (end > names.size()) {
      const bool is_name = !find_columns(names, std::to_string(end)).empty();
      throw ColumnError(concat("there is no column ", end, "; ",
                               is_name ? concat("write name:", end, " for the column of that name, or ") : "",
                               "pick one of ", list_columns(names)));
    }
    for (std::size_t number = first; number <= end; ++number) columns.push_back(number - 1);
  }
  return columns;
}

// A key that took in the part column could never be found in two parts.
void drop_part_from_identity(std::vector<Field>& fields) {
  const auto is_identity = [](const Field& field) { return field.role == Role::identity; };
  const auto part =
      std::find_if(fields.begin(), fields.end(), [](const Field& field) { return field.role == Role::part; });
  if (part == fields.end() || std::erase(fields, Field{Role::identity, false, part->column}) == 0) return;
  if (std::none_of(fields.begin(), fields.end(), is_identity)) {
    throw ColumnError("--keep-together names only the part column; name the column of the key");
  }
}

}  // namespace

ColumnRef parse_column(std::string_view text) {
  if (text.starts_with("name:")) return {to_nfc(text.substr(5))};
  if (is_digits(text)) return {std::nullopt, column_number(text), column_number(text)};
  const std::vector<std::string_view> ends = split_at(text, '-');
  const auto is_end = [](std::string_view end) { return end.empty() || is_digits(end); };
  if (ends.size() != 2 || text == "-" || !is_end(ends[0]) || !is_end(ends[1])) return {to_nfc(text)};
  ColumnRef range{std::nullopt, ends[0].empty() ? 1 : column_number(ends[0]),
                  ends[1].empty() ? ColumnRef::open_end : column_number(ends[1])};
  if (range.first > range.last)
    throw UsageError(concat("the range ", quote(text), " runs backwards; swap its ends"));
  return range;
}

bool names_columns(const std::vector<ColumnUse>& uses) {
  return std::any_of(uses.begin(), uses.end(), [](const ColumnUse& use) {
    return std::any_of(use.columns.begin(), use.columns.end(),
                       [](const ColumnRef& ref) { return ref.name.has_value(); });
  });
}

bool gives_columns(const std::vector<ColumnUse>& uses) {
  return std::any_of(uses.begin(), uses.end(), [](const ColumnUse& use) { return !use.columns.empty(); });
}

std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (to_nfc(names[i]) == name) found.push_back(i);
  }
  if (!found.empty()) return found;
  const std::string folded = fold_case(trim(name));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (fold_case(names[i]) == folded) found.push_back(i);
  }
  return found;
}

bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (ref.name && find_columns(names, *ref.name).empty()) return false;
    }
  }
  return true;
}

bool same_names(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const std::string& x, const std::string& y) {
    return x == y || fold_case(x) == fold_case(y);
  });
}

std::vector<Field> resolve_columns(const std::vector<std::string>& names, const TableRequest& request) {
  std::vector<Field> fields;
  for (const ColumnUse& use : request.uses) {
    const std::vector<std::size_t> columns = columns_of(use, names);
    if (request.labels && use.role == Role::label && columns.size() > 1) {
      throw ColumnError("--labels is for one label column; drop it, or pick one column");
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
      fields.push_back({use.role, use.number && i == 0, columns[i]});
  }
  drop_part_from_identity(fields);
  return fields;
}

}  // namespace stratfold
