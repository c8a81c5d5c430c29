#include "split/audit/row_content.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "split/methods/random.hpp"
#include "table/files/agreement.hpp"

namespace stratfold {
namespace {

// By their keys, whether any row has had a value in each of a file's columns.
using FilledColumns = std::map<std::string, bool>;

// An object that is null has none of its members.
bool has_column_or_its_object(const FilledColumns& columns, const std::string& key) {
  for (std::size_t dot = key.find('.'); dot != key.npos; dot = key.find('.', dot + 1)) {
    if (const auto outer = columns.find(key.substr(0, dot)); outer != columns.end() && !outer->second)
      return true;
  }
  return columns.contains(key);
}

}  // namespace

Identifiers::Identifiers(const Table& table) {
  const Layout& first = *table.layout();
  if (!first.has_names()) return;
  std::set<std::size_t> classes;
  for (const Field& field : first.binding.fields) {
    if (table.request().selection.uses[field.use].if_missing == IfMissing::unlabelled)
      classes.insert(field.column);
  }
  const std::span<const std::string> names = first.head_names();
  const std::optional<std::size_t> part = part_column(first, table.request());
  // Such as PassengerId, if it is the first column that is no other identifier.
  bool may_be_own_id = std::ranges::count_if(names, is_id_name) == 1;
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (column == part) continue;
    const bool identifies =
        is_identifier(first, column) || (std::exchange(may_be_own_id, false) && is_id_name(names[column]));
    if (!identifies || classes.contains(column)) others.push_back(column);
    first_columns_.emplace(fold_case(names[column]), identifies && !classes.contains(column));
  }
  leave_only_classes_ = std::ranges::includes(classes, others);
  if (others.size() == 1) only_other_ = fold_case(names[others[0]]);
}

RowContent::Column& RowContent::add_column(std::string key, const std::string& name, bool identifies) {
  const Column column{name, key, digest_of(key), identifiers_.has(key, identifies)};
  return columns_->try_emplace(std::move(key), column).first->second;
}

void RowContent::start_file(std::size_t file) {
  layout_ = table_.layout_of(file);
  columns_ = &files_[file];
  by_position_.clear();
  by_name_.clear();
  if (!layout_->has_fixed_columns() || !layout_->has_names()) return;
  const std::span<const std::string> names = layout_->head_names();
  const std::optional<std::size_t> part = part_column(*layout_, table_.request());
  std::unordered_map<std::string, std::size_t> namesakes;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (column == part) continue;
    std::string key = fold_case(names[column]);
    if (const std::size_t earlier = namesakes[key]++; earlier > 0) key += concat(value_end, earlier);
    by_position_.push_back(&add_column(std::move(key), names[column], is_identifier(*layout_, column)));
  }
}

template <class Visit>
void RowContent::for_each_value(const Batch& batch, std::size_t row, Visit visit) {
  if (std::exchange(file_, batch.file()) != batch.file()) start_file(batch.file());
  const bool merges_marks = table_.values().spelling.values == SameValues::merged;
  const auto add = [&](Column& column, std::string_view raw) {
    const std::string_view value = normal_value(raw, *layout_, value_scratch_);
    if (value.empty() ||
        (merges_marks && (is_surely_missing(raw) || table_.values().missing.in_text_column(value))))
      return;
    column.has_value = true;
    visit(column, value);
  };
  if (layout_->has_fixed_columns()) {
    const std::vector<std::string_view>& fields = batch.all_fields(row);
    while (by_position_.size() < fields.size()) {
      const std::size_t number = by_position_.size() + 1;
      by_position_.push_back(&add_column(concat(value_end, number), concat(number), false));
    }
    for (std::size_t i = 0; i < fields.size(); ++i) add(*by_position_[i], fields[i]);
    return;
  }
  for (const auto& [name, raw] : batch.members(row)) {
    Column*& column = by_name_[name];
    if (!column) column = &add_column(fold_case(name), name, is_identifier_name(name));
    add(*column, raw);
  }
}

// A row's digest is the sum of those of its values, so their order makes no difference.
RowDigests RowContent::digests(const Batch& batch, std::size_t row) {
  const Spelling spelling = table_.values().spelling.with(request_.row_merging);
  std::array<Digest, 2> sums{};
  for_each_value(batch, row, [&](const Column& column, std::string_view value) {
    const Digest digest = digest_of(spelling.form(value, form_scratch_));
    Digest& sum = sums[column.is_identifier];
    sum.high += mix(digest.high ^ column.salt.high);
    sum.low += mix(digest.low ^ column.salt.low);
  });
  return {{sums[0].high + sums[1].high, sums[0].low + sums[1].low}, sums[0]};
}

void RowContent::visit_values(const Batch& batch, std::size_t row,
                              const std::function<void(const Column&, std::string_view)>& visit) {
  for_each_value(batch, row, visit);
}

std::vector<std::string> review_columns(const Table& table, const std::vector<const RowContent*>& by_thread,
                                        bool compares_identifiers, Observer& observer) {
  std::set<std::string> identifiers;
  std::map<std::size_t, FilledColumns> files;
  std::map<std::string, std::pair<std::size_t, std::string>>
      holders;  // by key, the first file and its name there
  for (const RowContent* content : by_thread) {
    for (const auto& [file, columns] : content->files()) {
      FilledColumns& filled = files[file];
      for (const auto& [key, column] : columns) {
        if (column.is_identifier) identifiers.insert(column.name);
        if ((column.is_identifier && !compares_identifiers) || key.starts_with(value_end)) continue;
        filled[key] |= column.has_value;
        if (!column.has_value) continue;
        auto& holder = holders.try_emplace(key, file, column.name).first->second;
        holder = std::min(holder, {file, column.name});
      }
    }
  }
  for (const auto& [file, filled] : files) {
    const auto lacking = std::ranges::find_if(holders, [&columns = filled](const auto& holder) {
      return !has_column_or_its_object(columns, holder.first);
    });
    if (lacking == holders.end()) continue;
    const auto& [holder, name] = lacking->second;
    observer.doubt(Doubt::unchecked,
                   {concat(quote(name), " is in ", place(table.name_of(holder)), " but not in ",
                           place(table.name_of(file)), ", so it would hide copies from --duplicates"),
                    {"save the files alike",
                     "name the columns to compare with --keep-together, in place of --duplicates"}});
    break;
  }
  return {identifiers.begin(), identifiers.end()};
}

}  // namespace stratfold
