#include "records/columns.hpp"

#include "diag/diagnostic.hpp"
#include "text/nearest.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

std::size_t column_number(std::string_view digits) {
  const std::size_t number = parse_count(digits).value_or(0);
  if (number == 0 || number > max_columns) {
    throw UsageError(concat("there is no column ", quote(digits)),
                     {"count from 1 to 1,000,000",
                      concat("write name:", printable(digits, 20), " for a column of that name")});
  }
  return number;
}

std::string numbered_names(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 30;
  std::vector<std::string> items;
  for (std::size_t i = 0; i < std::min(names.size(), shown); ++i)
    items.push_back(concat(i + 1, ' ', quote(names[i])));
  return some_of(items, shown, names.size());
}

std::size_t named_column(const std::vector<std::string>& names, const std::string& name) {
  const std::vector<std::size_t> found = find_columns(names, name);
  if (found.empty()) throw ColumnError(diagnose_unknown_column(names, name));
  if (found.size() > 1) {
    throw ColumnError(concat(found.size(), " columns are called ", quote(name)),
                      {"pick one by number, with -H: " + numbered_names(names)});
  }
  return found.front();
}

std::vector<std::size_t> columns_in_use(const ColumnUse& use, const std::vector<std::string>& names,
                                        bool has_header) {
  if (use.columns.empty() && names.size() > 1) {
    throw ColumnError(concat("the input has ", names.size(), " columns"),
                      {concat("pick the ", use.noun, " with ", use.flag, ": ", numbered_names(names))});
  }
  if (use.columns.empty()) return {0};

  std::vector<std::size_t> columns;
  for (const auto& [name, first, last] : use.columns) {
    if (name) {
      const bool elsewhere = use.or_joined && (!has_header || find_columns(names, *name).empty());
      columns.push_back(elsewhere ? Field::elsewhere : named_column(names, *name));
      continue;
    }
    const std::size_t end = last == ColumnRef::open_end ? std::max(first, names.size()) : last;
    if (end > names.size()) {
      Cures cures{"pick one of " + numbered_names(names)};
      if (!find_columns(names, std::to_string(end)).empty())
        cures.insert(cures.begin(), concat("write name:", end, " for the column of that name"));
      throw ColumnError(concat("there is no column ", end), cures);
    }
    for (std::size_t number = first; number <= end; ++number) columns.push_back(number - 1);
  }
  return columns;
}

// A key that took in the part column could never be found in two parts.
void drop_part_from_identity(std::vector<Field>& fields, const std::vector<ColumnUse>& uses) {
  const auto is_identity = [&](const Field& field) {
    return uses[field.use].type == ColumnUse::Type::identity;
  };
  const auto part =
      std::find_if(fields.begin(), fields.end(), [&](const Field& field) { return uses[field.use].is_part; });
  if (part == fields.end()) return;
  const auto is_part_too = [&, column = part->column](const Field& field) {
    return is_identity(field) && field.column == column;
  };
  if (std::erase_if(fields, is_part_too) > 0 && std::none_of(fields.begin(), fields.end(), is_identity))
    throw ColumnError("--keep-together names only the part column", {"name the column of the key"});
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
    throw UsageError(concat("the range ", quote(text), " runs backwards"), {"swap its ends"});
  return range;
}

bool names_columns(const std::vector<ColumnUse>& uses) {
  return std::any_of(uses.begin(), uses.end(), [](const ColumnUse& use) {
    return !use.or_joined && std::any_of(use.columns.begin(), use.columns.end(),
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
      if (ref.name && !use.or_joined && find_columns(names, *ref.name).empty()) return false;
    }
  }
  return true;
}

bool same_names(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const std::string& x, const std::string& y) {
    return x == y || fold_case(x) == fold_case(y);
  });
}

Diagnostic diagnose_unknown_column(const std::vector<std::string>& names, const std::string& name) {
  Diagnostic unknown{concat("no column is called ", quote(name)), {"pick one of " + numbered_names(names)}};
  if (!std::all_of(names.begin(), names.end(), is_utf8)) {
    unknown.cures.insert(unknown.cures.begin(), "pass --encoding, since the header is not UTF-8");
  } else if (const auto question = did_you_mean(name, names)) {
    unknown.cures.insert(unknown.cures.begin(), *question);
  }
  return unknown;
}

std::vector<Field> resolve_columns(const std::vector<std::string>& names, bool has_header,
                                   const TableRequest& request) {
  std::vector<Field> fields;
  for (std::size_t index = 0; index < request.uses.size(); ++index) {
    const ColumnUse& use = request.uses[index];
    const std::vector<std::size_t> columns = columns_in_use(use, names, has_header);
    if (request.labels && use.if_missing == IfMissing::unlabelled && use.column_each && columns.size() > 1)
      throw ColumnError("--labels is for one label column", {"drop it", "pick one column"});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (use.take == ColumnUse::Take::all || (use.take == ColumnUse::Take::first) == (i == 0))
        fields.push_back({index, columns[i]});
    }
  }
  drop_part_from_identity(fields, request.uses);
  return fields;
}

}  // namespace stratfold
