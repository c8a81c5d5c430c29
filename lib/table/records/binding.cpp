#include "table/records/binding.hpp"

#include "base/diag/diagnostic.hpp"
#include "base/text/nearest.hpp"
#include "base/text/unicode.hpp"
#include "table/records/records.hpp"

namespace stratfold {
namespace {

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

// Finds the columns of each use in turn.
class ColumnBinder {
 public:
  ColumnBinder(Layout& layout, const TableRequest& request, const Layout* first)
      : layout_(layout),
        uses_(request.selection.uses),
        labels_(request.values.labels),
        first_(first),
        names_(layout.head_names().begin(), layout.head_names().end()),
        index_(names_) {}

  Binding bind() && {
    for (std::size_t use = 0; use < uses_.size(); ++use) {
      if (uses_[use].take != ColumnUse::Take::none) find_use(use);
    }
    drop_part_from_identity();
    for (const BoundColumn& found : found_) binding_.add(found);
    return std::move(binding_);
  }

 private:
  void find_use(std::size_t index) {
    const ColumnUse& use = uses_[index];
    std::vector<BoundColumn> all;
    if (use.columns.empty()) all.push_back({index, Origin::field, only_column(use)});
    for (const ColumnRef& ref : use.columns) {
      if (ref.name) {
        all.push_back(find_name(ref, index));
        all.back().ref = static_cast<std::size_t>(&ref - use.columns.data());
        continue;
      }
      for (std::size_t number = ref.first, end = range_end(ref); number <= end; ++number)
        all.push_back({index, Origin::field, number - 1});
    }
    const bool spread = use.spreads_array && all.size() == 1 && all[0].origin == Origin::field &&
                        !all[0].part && spread_array(all);
    if (labels_ && use.if_missing == IfMissing::unlabelled &&
        (use.spreads_array ? !spread : use.column_each && all.size() > 1)) {
      throw ColumnError(
          use.spreads_array ? "under --multi-hot, --labels names the elements of arrays"
                            : "--labels is for one label column",
          {"drop it", use.spreads_array ? "name one member that holds arrays" : "pick one column"});
    }
    found_.insert(found_.end(), all.begin() + (use.take == ColumnUse::Take::rest),
                  use.take == ColumnUse::Take::first ? all.begin() + 1 : all.end());
  }

  BoundColumn find_name(const ColumnRef& ref, std::size_t index) {
    const ColumnUse& use = uses_[index];
    const std::string& name = *ref.name;
    if (ref.or_file && !has_column(name)) {
      if (use.type != ColumnUse::Type::number && use.type != ColumnUse::Type::time && !use.spreads_array &&
          !use.refuses_file_name)
        return {index, Origin::file_name, 0};
      throw ColumnError(
          concat("@file stands only for a name, such as that of a group, and not for ", use.flag),
          {"name a column of the table"});
    }
    const std::vector<NameReading> readings = readings_of(name);
    if (const std::optional<std::size_t> chosen = choose_reading(ref, readings)) {
      if (*chosen > 0) binding_.readings[name] = *chosen;
      const auto [column, part] = readings[*chosen];
      const std::optional<std::size_t> folder =
          has_column(std::string(column)) ? std::nullopt : folder_of(ref, column);
      return {index, folder ? Origin::folder : Origin::field,
              folder ? *folder : named_column(std::string(column), use), 0, part};
    }
    if (use.is_optional && !has_column(name) && !is_member_elsewhere(name)) {
      binding_.unbound_names.push_back(name);
      return {index, Origin::unbound, binding_.unbound_names.size() - 1};
    }
    return {index, Origin::field, named_column(name, use)};
  }

  // Nothing if the name can only be read as it stands, or no reading fits.
  std::optional<std::size_t> choose_reading(const ColumnRef& ref, std::span<const NameReading> readings) {
    if (readings.size() == 1 && !ref.or_folder) return std::nullopt;
    for (std::size_t i = 0; i < readings.size(); ++i) {
      const std::string column(readings[i].column);
      const bool has_plainer_reading = i + 1 < readings.size() && readings[i + 1].part;
      if (has_column(column) || (!readings[i].part && is_path_in_head(column, !has_plainer_reading)) ||
          folder_of(ref, column))
        return i;
    }
    // In JSON Lines the member may yet come.
    if (!first_ || layout_.has_fixed_columns()) return std::nullopt;
    const auto chosen = first_->binding.readings.find(*ref.name);
    return chosen == first_->binding.readings.end() ? std::nullopt : std::optional(chosen->second);
  }

  std::optional<std::size_t> folder_of(const ColumnRef& ref, std::string_view name) const {
    return ref.or_folder ? find_folder_column(folder_columns(layout_.file), name) : std::nullopt;
  }

  bool has_column(const std::string& name) {
    if (!layout_.has_fixed_columns()) return std::ranges::count(names_, name) > 0;
    return layout_.has_names() && (!index_.find(name).empty() || layout_.format->find_path(layout_, name));
  }

  // In JSON Lines: whether the name is that of an object in the head, or may lead into one of its arrays.
  bool is_path_in_head(const std::string& name, bool into_arrays) const {
    return !layout_.has_fixed_columns() && std::ranges::any_of(names_, [&](const std::string& member) {
      return member.starts_with(name + '.') || (into_arrays && name.starts_with(member + '.'));
    });
  }

  // In JSON Lines, a member that the head lacks may be further down, or in another file.
  bool is_member_elsewhere(const std::string& name) const {
    return !layout_.has_fixed_columns() &&
           (std::ranges::count(layout_.late_members, name) > 0 ||
            (first_ && std::ranges::count(first_->binding.unbound_names, name) == 0));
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
    Diagnostic unknown = use.looked_in ? diagnose_unknown_in_both(*use.looked_in, name)
                                       : diagnose_unknown_column(names_, name);
    if (const std::vector<FolderColumn> folders = folder_columns(layout_.file); !folders.empty()) {
      std::vector<std::string> names;
      std::ranges::transform(folders, std::back_inserter(names), &FolderColumn::name);
      unknown.cures.back().text += ", or of the folders' " + quote_some(names, 30);
    }
    unknown.cures.insert(unknown.cures.begin(), use.name_cures.begin(), use.name_cures.end());
    throw ColumnError(unknown);
  }

  Diagnostic diagnose_unknown_in_both(const Layout& other, const std::string& name) const {
    std::vector<std::string> names = other.names;
    names.insert(names.end(), names_.begin(), names_.end());
    return {concat("no column is called ", quote(name), ", here or in ", place(other.file)),
            {did_you_mean(name, names).value_or("pick one of " + quote_some(names, 30))}};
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
  bool spread_array(std::vector<BoundColumn>& all) {
    if (layout_.is_delimited()) return false;
    const std::size_t use = all.front().use;
    const std::string name = layout_.names[all.front().index];
    std::optional<std::size_t> length = first_ ? spread_length(*first_, use) : std::nullopt;
    if (!length) length = layout_.format->array_length(layout_, name);
    if (!length) return false;
    if (length == 0)
      throw ColumnError(concat("the first array ", quote(name), " is empty"),
                        {"give it an element for each label"});
    if (length > max_columns) {
      throw ColumnError(concat("the first array ", quote(name), " has over 1,000,000 elements"),
                        {"list the labels that are set, and use --multi list"});
    }
    if (labels_ && labels_->labels().size() != length) {
      throw ColumnError(concat("the first array ", quote(name), " has ", count_of(*length, "element"),
                               ", for ", count_of(labels_->labels().size(), "label")),
                        {"list one label for each element, in the same order"});
    }
    binding_.spread_arrays.push_back({name, *length, use});
    all.clear();
    // Every element is a path, and find_path would search all the earlier ones for each.
    std::unordered_map<std::string, std::size_t> paths;
    for (std::size_t column = 0; column < layout_.names.size(); ++column)
      paths.emplace(layout_.names[column], column);
    for (std::size_t element = 0; element < *length; ++element) {
      const auto [path, is_new] = paths.emplace(concat(name, '.', element), layout_.names.size());
      if (is_new) layout_.names.push_back(path->first);
      const std::size_t column = path->second;
      binding_.element_labels[column] = labels_ ? labels_->labels()[element] : concat(element);
      all.push_back({use, Origin::field, column});
    }
    return true;
  }

  // A key that took in the part column could never be found in two parts.
  void drop_part_from_identity() {
    const auto is_identity = [&](const BoundColumn& found) {
      return uses_[found.use].type == ColumnUse::Type::identity;
    };
    const auto part =
        std::ranges::find_if(found_, [&](const BoundColumn& found) { return uses_[found.use].is_part; });
    if (part == found_.end()) return;
    const auto is_part_too = [&, own = *part](const BoundColumn& found) {
      return is_identity(found) && found.origin == own.origin && found.index == own.index &&
             found.part == own.part;
    };
    if (std::erase_if(found_, is_part_too) > 0 && std::ranges::none_of(found_, is_identity))
      throw ColumnError("--keep-together names only the part column", {"name the column of the key"});
  }

  Layout& layout_;
  const std::vector<ColumnUse>& uses_;
  const std::optional<ListedLabels>& labels_;
  const Layout* first_;
  const std::vector<std::string> names_;  // the layout's own grow as paths are found
  ColumnIndex index_;
  std::vector<BoundColumn> found_;  // the index of a field is still its column
  Binding binding_;
};

}  // namespace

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
  for (const Field& field : layout.binding.fields) {
    if (field.use < request.selection.uses.size() && request.selection.uses[field.use].is_part &&
        !field.for_time_part)
      return field.column;
  }
  return std::nullopt;
}

std::optional<std::size_t> spread_length(const Layout& layout, std::size_t use) {
  const auto array = std::ranges::find(layout.binding.spread_arrays, use, &SpreadArray::use);
  return array == layout.binding.spread_arrays.end() ? std::nullopt : std::optional(array->length);
}

Binding bind_columns(Layout& layout, const TableRequest& request, const Layout* first) {
  return ColumnBinder(layout, request, first).bind();
}

}  // namespace stratfold
