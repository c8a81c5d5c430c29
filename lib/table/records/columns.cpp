#include "table/records/columns.hpp"

#include "base/diag/diagnostic.hpp"
#include "base/text/nearest.hpp"
#include "base/text/unicode.hpp"
#include "table/records/records.hpp"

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

Cure pick_a_member(const Layout& layout) {
  const std::span<const std::string> names = layout.head_names();
  return names.empty() ? "give the rows members"
                       : "name one of " + quote_some({names.begin(), names.end()}, 30);
}

bool is_required_name(const ColumnRef& ref, const ColumnUse& use) {
  return ref.name && !ref.or_file && !use.or_joined;
}

// Finds the columns of each use in turn.
class ColumnResolver {
 public:
  ColumnResolver(Layout& layout, const TableRequest& request)
      : layout_(layout),
        request_(request),
        names_(layout.head_names().begin(), layout.head_names().end()),
        index_(names_) {}

  void resolve() {
    layout_.spread_arrays.clear();
    layout_.element_labels.clear();
    for (std::size_t use = 0; use < request_.uses.size(); ++use) {
      if (request_.uses[use].take != ColumnUse::Take::none) resolve_use(use);
    }
    drop_part_from_identity();
    layout_.fields.clear();
    layout_.foreign_fields.clear();
    layout_.file_fields.clear();
    for (const auto& [field, outside] : found_) {
      const std::size_t rank = layout_.foreign_fields.size() + layout_.file_fields.size();
      if (!outside) {
        layout_.fields.push_back(field);
      } else {
        (outside->or_file ? layout_.file_fields : layout_.foreign_fields)
            .push_back({field.use, layout_.fields.size(), outside->name.value(), rank});
      }
    }
  }

 private:
  struct Found {
    Field field;
    const ColumnRef* outside = nullptr;  // if it is no column of the file
  };

  void resolve_use(std::size_t index) {
    const ColumnUse& use = request_.uses[index];
    std::vector<Found> all;
    if (use.columns.empty()) all.push_back({{index, only_column(use)}});
    for (const ColumnRef& ref : use.columns) {
      if (!ref.name) {
        for (std::size_t number = ref.first, end = range_end(ref); number <= end; ++number)
          all.push_back({{index, number - 1}});
      } else if (is_outside(ref, use)) {
        all.push_back({{index, Field::watched}, &ref});
      } else {
        all.push_back({{index, named_column(*ref.name, use)}});
      }
    }
    const bool spread = use.spreads_array && all.size() == 1 && !all[0].outside && spread_array(all, use);
    if (request_.labels && use.if_missing == IfMissing::unlabelled &&
        (use.spreads_array ? !spread : use.column_each && all.size() > 1)) {
      throw ColumnError(
          use.spreads_array ? "under --multi-hot, --labels names the elements of arrays"
                            : "--labels is for one label column",
          {"drop it", use.spreads_array ? "name one member that holds arrays" : "pick one column"});
    }
    found_.insert(found_.end(), all.begin() + (use.take == ColumnUse::Take::rest),
                  use.take == ColumnUse::Take::first ? all.begin() + 1 : all.end());
  }

  bool is_outside(const ColumnRef& ref, const ColumnUse& use) {
    if (ref.or_file) {
      if (has_column(*ref.name)) return false;
      if (use.type != ColumnUse::Type::number && use.type != ColumnUse::Type::time && !use.spreads_array &&
          !use.is_join_key && !request_.beside)
        return true;
      throw ColumnError("@file stands only for a group, fold, class, part, cluster or model",
                        {"name a column of the table"});
    }
    // A joined file is the last place to look, and a member may come late in it.
    return use.or_joined && !has_column(*ref.name) && (layout_.has_fixed_columns() || !request_.beside);
  }

  bool has_column(const std::string& name) {
    if (!layout_.has_fixed_columns())
      return std::ranges::count(names_, name) + std::ranges::count(request_.late_members, name) > 0;
    return layout_.has_names() && (!index_.find(name).empty() || layout_.format->find_path(layout_, name));
  }

  std::size_t named_column(const std::string& name, const ColumnUse& use) {
    const std::vector<std::size_t>& found = index_.find(name);
    if (layout_.has_fixed_columns() && found.size() > 1) {
      throw ColumnError(concat(found.size(), " columns are called ", quote(name)),
                        {"pick one by number, with -H: " + numbered_names(names_)});
    }
    if (found.size() == 1 && (layout_.has_fixed_columns() || names_[found.front()] == name))
      return found.front();
    if (const std::optional<std::size_t> path = layout_.format->find_path(layout_, name)) return *path;
    Diagnostic unknown = diagnose_unknown_column(names_, name);
    unknown.cures.insert(unknown.cures.begin(), use.name_cures.begin(), use.name_cures.end());
    throw ColumnError(unknown);
  }

  std::size_t only_column(const ColumnUse& use) const {
    if (names_.size() == 1) return 0;
    Cures cures = use.name_cures;
    cures.insert(cures.begin(),
                 concat("pick the ", use.noun, " with ", use.flag, ": ",
                        layout_.has_fixed_columns() ? numbered_names(names_) : pick_a_member(layout_).text));
    throw ColumnError(concat("the input has ", names_.size(), " columns"), std::move(cures));
  }

  // The number of the range's last column.
  std::size_t range_end(const ColumnRef& range) {
    const std::size_t end =
        range.last == ColumnRef::open_end ? std::max(range.first, names_.size()) : range.last;
    if (end <= names_.size() && layout_.has_fixed_columns()) return end;
    Diagnostic wrong =
        layout_.has_fixed_columns()
            ? Diagnostic{concat("there is no column ", end), {"pick one of " + numbered_names(names_)}}
            : Diagnostic{"the members of JSON Lines have no numbers", {pick_a_member(layout_)}};
    if (!index_.find(std::to_string(end)).empty())
      wrong.cures.insert(wrong.cures.begin(), concat("write name:", end, " for the column of that name"));
    throw ColumnError(wrong);
  }

  // Replaces the one column by its elements, if it holds arrays.
  bool spread_array(std::vector<Found>& all, const ColumnUse& use) {
    if (layout_.is_delimited()) return false;
    const Field whole = all.front().field;
    const std::string name = layout_.names[whole.column];
    const std::optional<std::size_t> length =
        use.array_length ? use.array_length : layout_.format->array_length(layout_, name);
    if (!length) return false;
    if (length == 0)
      throw ColumnError(concat("the first array ", quote(name), " is empty"),
                        {"give it an element for each label"});
    if (request_.labels && request_.labels->labels().size() != length) {
      throw ColumnError(concat("the first array ", quote(name), " has ", count_of(*length, "element"),
                               ", for ", count_of(request_.labels->labels().size(), "label")),
                        {"list one label for each element, in the same order"});
    }
    layout_.spread_arrays.push_back({name, *length, whole.use});
    all.clear();
    for (std::size_t element = 0; element < *length; ++element) {
      const std::size_t column = named_column(concat(name, '.', element), use);
      layout_.element_labels[column] = request_.labels ? request_.labels->labels()[element] : concat(element);
      all.push_back({{whole.use, column}});
    }
    return true;
  }

  // A key that took in the part column could never be found in two parts.
  void drop_part_from_identity() {
    const auto use_of = [&](const Found& found) -> const ColumnUse& {
      return request_.uses[found.field.use];
    };
    const auto is_identity = [&](const Found& found) {
      return use_of(found).type == ColumnUse::Type::identity;
    };
    const auto part = std::ranges::find_if(found_, [&](const Found& found) { return use_of(found).is_part; });
    if (part == found_.end()) return;
    const auto is_part_too = [&, column = part->field.column](const Found& found) {
      return is_identity(found) && found.field.column == column;
    };
    if (std::erase_if(found_, is_part_too) > 0 && std::ranges::none_of(found_, is_identity))
      throw ColumnError("--keep-together names only the part column", {"name the column of the key"});
  }

  Layout& layout_;
  const TableRequest& request_;
  const std::vector<std::string> names_;  // the layout's own grow as paths are found
  ColumnIndex index_;
  std::vector<Found> found_;
};

}  // namespace

ColumnRef parse_column(std::string_view text) {
  if (text.starts_with("name:")) return {to_nfc(text.substr(5))};
  if (text == file_column_name) return {.name = std::string(text), .or_file = true};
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
  return std::ranges::any_of(uses, [](const ColumnUse& use) {
    return std::ranges::any_of(use.columns, [&](const ColumnRef& ref) { return is_required_name(ref, use); });
  });
}

bool gives_columns(const std::vector<ColumnUse>& uses) {
  return std::ranges::any_of(
      uses, [](const ColumnUse& use) { return !std::ranges::all_of(use.columns, &ColumnRef::or_file); });
}

ColumnIndex::ColumnIndex(std::span<const std::string> names) : names_(names) {}

const std::vector<std::size_t>& ColumnIndex::find(std::string_view name) {
  if (exact_.empty()) {
    for (std::size_t i = 0; i < names_.size(); ++i) exact_[to_nfc(names_[i])].push_back(i);
  }
  if (const auto exact = exact_.find(std::string(name)); exact != exact_.end()) return exact->second;
  if (folded_.empty()) {
    for (std::size_t i = 0; i < names_.size(); ++i) folded_[fold_case(names_[i])].push_back(i);
  }
  return folded_[fold_case(trim(name))];
}

std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name) {
  return ColumnIndex(names).find(name);
}

bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  ColumnIndex index(names);
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (is_required_name(ref, use) && index.find(*ref.name).empty()) return false;
    }
  }
  return true;
}

bool has_optional_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  ColumnIndex index(names);
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (ref.name && !is_required_name(ref, use) && !index.find(*ref.name).empty()) return true;
    }
  }
  return false;
}

bool same_names(std::span<const std::string> a, std::span<const std::string> b) {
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

Diagnostic diagnose_unknown_member(const Layout& layout, const std::string& name) {
  Diagnostic unknown{concat("no row has a member ", quote(name)), {pick_a_member(layout)}};
  if (const auto question = did_you_mean(name, layout.head_names()))
    unknown.cures.insert(unknown.cures.begin(), *question);
  return unknown;
}

std::optional<std::size_t> part_column(const Layout& layout, const TableRequest& request) {
  for (const Field& field : layout.fields) {
    if (field.use < request.uses.size() && request.uses[field.use].is_part) return field.column;
  }
  return std::nullopt;
}

void resolve_columns(Layout& layout, const TableRequest& request) {
  ColumnResolver(layout, request).resolve();
}

}  // namespace stratfold
