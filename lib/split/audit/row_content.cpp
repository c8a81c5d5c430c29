#include "split/audit/row_content.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "split/methods/random.hpp"
#include "table/files/agreement.hpp"
#include "table/files/table_file.hpp"
#include "table/parquet/meanings.hpp"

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

// For each column of a file's rows but the part: its name, and whether that file has it as an identifier.
std::vector<std::pair<std::string, bool>> columns_of_rows(const Layout& layout, const TableRequest& request) {
  std::vector<std::pair<std::string, bool>> columns;
  if (!layout.has_names()) return columns;
  const std::span<const std::string> names = layout.head_names();
  const std::optional<std::size_t> part = part_column(layout, request);
  // Such as PassengerId, if it is the first column that is no other identifier.
  bool may_be_own_id = std::ranges::count_if(names, is_id_name) == 1;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (column == part) continue;
    columns.emplace_back(
        names[column],
        is_identifier(layout, column) || (std::exchange(may_be_own_id, false) && is_id_name(names[column])));
  }
  if (const std::optional<std::string> index = named_range_index(layout)) columns.emplace_back(*index, true);
  return columns;
}

// The same for a file whose turn has not come. Its faults and warnings are reported when it does.
std::vector<std::pair<std::string, bool>> columns_ahead(const std::string& path,
                                                        const TableRequest& request) {
  class : public Observer {
    void on_warning(const Diagnostic& /*warning*/) override {}
  } unheard;
  try {
    const TableFile file(path, request, 0, unheard);
    if (file.layout()) return columns_of_rows(*file.layout(), request);
  } catch (const Error&) {
    return {};
  }
  return {};
}

}  // namespace

Identifiers::Identifiers(const Table& table) {
  const Layout& first = *table.layout();
  if (!first.has_names()) return;
  for (const Field& field : first.binding.fields) {
    if (table.request().selection.uses[field.use].if_missing == IfMissing::unlabelled)
      classes_.insert(fold_case(first.names[field.column]));
  }
  const auto add = [&](const std::vector<std::pair<std::string, bool>>& columns) {
    for (const auto& [name, identifies] : columns)
      columns_[fold_case(name)] |= identifies && !classes_.contains(fold_case(name));
  };
  const auto own = columns_of_rows(first, table.request());
  add(own);
  const std::vector<DataFile>& files = table.files();
  for (std::size_t i = 1; i < files.size(); ++i) {
    if (files[i].source != files[i - 1].source && files[i].is_regular)
      add(columns_ahead(files[i].path, table.request()));
  }

  std::vector<std::string> others;
  for (const auto& column : own) {
    if (std::string key = fold_case(column.first); !columns_[key]) others.push_back(std::move(key));
  }
  leave_only_classes_ =
      std::ranges::all_of(others, [&](const std::string& key) { return classes_.contains(key); });
  if (others.size() == 1) only_other_ = others[0];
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
  std::unordered_map<std::string, std::size_t> namesakes;
  for (const auto& [name, identifies] : columns_of_rows(*layout_, table_.request())) {
    std::string key = fold_case(name);
    const bool is_missed = identifies && !table_.files()[file].is_regular && identifiers_.keeps(key);
    if (!layout_->has_fixed_columns() && !is_missed) continue;
    if (const std::size_t earlier = namesakes[key]++; earlier > 0) key += concat(value_end, earlier);
    by_position_.push_back(&add_column(std::move(key), name, identifies));
    by_position_.back()->is_missed_identifier = is_missed;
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
  std::set<std::pair<std::size_t, std::string>> missed;  // by file and name
  std::map<std::size_t, FilledColumns> files;
  std::map<std::string, std::pair<std::size_t, std::string>>
      holders;  // by key, the first file and its name there
  for (const RowContent* content : by_thread) {
    for (const auto& [file, columns] : content->files()) {
      FilledColumns& filled = files[file];
      for (const auto& [key, column] : columns) {
        if (column.is_identifier) identifiers.insert(column.name);
        if (column.is_missed_identifier && !compares_identifiers) missed.emplace(file, column.name);
        if ((column.is_identifier && !compares_identifiers) || key.starts_with(value_end)) continue;
        filled[key] |= column.has_value;
        if (!column.has_value) continue;
        auto& holder = holders.try_emplace(key, file, column.name).first->second;
        holder = std::min(holder, {file, column.name});
      }
    }
  }
  if (!missed.empty()) {
    const auto& [file, name] = *missed.begin();
    observer.doubt(Doubt::unchecked,
                   {concat(quote(name), " is an identifier only in ", place(table.name_of(file)),
                           ", so it would hide copies from --duplicates"),
                    {"name that input first", "save the files alike"}});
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
