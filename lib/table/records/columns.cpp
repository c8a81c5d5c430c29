#include "table/records/columns.hpp"

#include "base/diag/diagnostic.hpp"
#include "base/text/nearest.hpp"
#include "base/text/unicode.hpp"
#include "table/records/layout.hpp"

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

std::size_t named_column(const std::vector<std::string>& names, const std::string& name,
                         const ColumnUse& use) {
  const std::vector<std::size_t> found = find_columns(names, name);
  if (found.empty()) {
    Diagnostic unknown = diagnose_unknown_column(names, name);
    unknown.cures.insert(unknown.cures.begin(), use.name_cures.begin(), use.name_cures.end());
    throw ColumnError(unknown);
  }
  if (found.size() > 1) {
    throw ColumnError(concat(found.size(), " columns are called ", quote(name)),
                      {"pick one by number, with -H: " + numbered_names(names)});
  }
  return found.front();
}

Cure pick_a_member(const Layout& layout) {
  const std::span<const std::string> names = std::span(layout.names).first(layout.width);
  return names.empty() ? "give the rows members"
                       : "name one of " + quote_some({names.begin(), names.end()}, 30);
}

bool has_column(const Layout& layout, const std::string& name) {
  return layout.has_members ? std::ranges::count(layout.names, name) > 0
                            : layout.has_header && !find_columns(layout.names, name).empty();
}

std::size_t only_column(const Layout& layout, const ColumnUse& use) {
  const std::size_t count = layout.has_members ? layout.width : layout.names.size();
  if (count == 1) return 0;
  throw ColumnError(concat("the input has ", count, " columns"),
                    {concat("pick the ", use.noun, " with ", use.flag, ": ",
                            layout.has_members ? pick_a_member(layout).text : numbered_names(layout.names))});
}

// The number of the range's last column.
std::size_t range_end(const ColumnRef& range, const Layout& layout) {
  const std::vector<std::string>& names = layout.names;
  const std::size_t end =
      range.last == ColumnRef::open_end ? std::max(range.first, names.size()) : range.last;
  if (end <= names.size() && !layout.has_members) return end;
  Diagnostic wrong =
      layout.has_members
          ? Diagnostic{"the members of JSON Lines have no numbers", {pick_a_member(layout)}}
          : Diagnostic{concat("there is no column ", end), {"pick one of " + numbered_names(names)}};
  if (!find_columns(names, std::to_string(end)).empty())
    wrong.cures.insert(wrong.cures.begin(), concat("write name:", end, " for the column of that name"));
  throw ColumnError(wrong);
}

void resolve_use(Layout& layout, const TableRequest& request, std::size_t index) {
  const ColumnUse& use = request.uses[index];
  std::size_t count = 0;
  const auto add = [&](std::size_t column) {
    if (use.take == ColumnUse::Take::all || (use.take == ColumnUse::Take::first) == (count == 0))
      layout.fields.push_back({index, column});
    ++count;
  };
  if (use.columns.empty()) add(only_column(layout, use));
  for (const ColumnRef& ref : use.columns) {
    if (!ref.name) {
      for (std::size_t number = ref.first, end = range_end(ref, layout); number <= end; ++number)
        add(number - 1);
    } else if (use.or_joined && !has_column(layout, *ref.name)) {
      layout.foreign_fields.push_back({index, layout.fields.size(), *ref.name});
    } else {
      add(layout.has_members ? member_column(layout, *ref.name) : named_column(layout.names, *ref.name, use));
    }
  }
  if (request.labels && use.if_missing == IfMissing::unlabelled && use.column_each && count > 1)
    throw ColumnError("--labels is for one label column", {"drop it", "pick one column"});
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

bool has_joinable_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (ref.name && use.or_joined && !find_columns(names, *ref.name).empty()) return true;
    }
  }
  return false;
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

std::size_t member_column(Layout& layout, const std::string& name) {
  const auto column = static_cast<std::size_t>(std::ranges::find(layout.names, name) - layout.names.begin());
  if (column == layout.names.size()) layout.names.push_back(name);
  return column;
}

Diagnostic diagnose_unknown_member(const Layout& layout, const std::string& name) {
  Diagnostic unknown{concat("no row has a member ", quote(name)), {pick_a_member(layout)}};
  if (const auto question = did_you_mean(name, std::span(layout.names).first(layout.width)))
    unknown.cures.insert(unknown.cures.begin(), *question);
  return unknown;
}

void resolve_columns(Layout& layout, const TableRequest& request) {
  layout.fields.clear();
  layout.foreign_fields.clear();
  for (std::size_t index = 0; index < request.uses.size(); ++index) {
    if (request.uses[index].take != ColumnUse::Take::none) resolve_use(layout, request, index);
  }
  drop_part_from_identity(layout.fields, request.uses);
}

}  // namespace stratfold
