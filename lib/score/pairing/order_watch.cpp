#include "score/pairing/order_watch.hpp"

#include <algorithm>
#include <span>

#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"
#include "table/lint/names.hpp"
#include "table/parquet/file.hpp"

namespace stratfold {

std::vector<OrderWatch::Side> OrderWatch::columns_of(const Layout& layout, const JoinUses& uses) {
  std::vector<Side> columns;
  for (std::size_t column = 0; layout.has_names() && column < layout.head_names().size(); ++column)
    columns.push_back({layout.names[column], Side::Kind::field, false, column});
  const auto add = [&](std::string_view name, Side::Kind kind) {
    const auto is_so_called = [&](const Side& side) { return fold_case(side.name) == fold_case(name); };
    if (std::ranges::none_of(columns, is_so_called)) columns.push_back({std::string(name), kind, false});
  };
  if (layout.parquet && layout.parquet->range_index())
    add(layout.parquet->range_index().value().column_name(), Side::Kind::range);
  const std::vector<FolderColumn> folders = folder_columns(layout.file);
  for (const FolderColumn& folder : folders) add(folder.name, Side::Kind::folder);

  const std::size_t fields = layout.has_names() ? layout.head_names().size() : 0;
  for (const BoundColumn& bound : layout.binding.columns) {
    const bool is_field = bound.origin == Origin::field;
    if (!uses.is_scored(bound.use) || (!is_field && bound.origin != Origin::folder)) continue;
    const std::size_t column = is_field ? layout.binding.fields[bound.index].column : fields;
    if (column < fields) columns[column].is_scored = true;
    for (Side& side : std::span(columns).subspan(fields)) {
      side.is_scored |=
          fold_case(side.name) == fold_case(is_field ? layout.names[column] : folders[bound.index].name);
    }
  }
  return columns;
}

OrderWatch::OrderWatch(const JoinTarget& target, Table& partners)
    : own_(target.table), other_(partners), values_(partners.request().values) {
  const std::vector<Side> here = columns_of(*own_.layout(), target.uses);
  const std::vector<Side> there = columns_of(*other_.layout(), target.uses);
  // An index without a name is the first column of delimited text, and has a name of pandas' own in Parquet.
  const auto common_name = [](const Side& side) {
    return side.name.empty() && side.column == 0 ? std::string(protocol::unnamed_index) : to_nfc(side.name);
  };
  const auto is_first = [](const Side& side) { return side.kind == Side::Kind::field && side.column == 0; };
  std::vector<std::string> names(there.size());
  std::ranges::transform(there, names.begin(), common_name);
  ColumnIndex index(names);
  for (const Side& own : here) {
    const bool both_start_so = is_first(own) && !there.empty() && is_first(there.front()) &&
                               fold_case(own.name) == fold_case(there.front().name);
    const std::vector<std::size_t>& twins = index.find(common_name(own));
    if (own.is_scored || (!both_start_so && twins.size() != 1)) continue;
    const Side& other = there[both_start_so ? 0 : twins.front()];
    const bool is_range = other.kind == Side::Kind::range;
    if (other.is_scored || (is_range && partners.files().size() == 1 &&
                            !other_.layout()->parquet->range_index().value().identifies_rows()))
      continue;
    const bool may_be_fresh =
        is_range ? other.name == protocol::unnamed_index : other.name.empty() && !own.name.empty();
    shares_first_column_ |= both_start_so && !own.name.empty();
    shared_.push_back({own, other, may_be_fresh ? std::optional<std::uint64_t>(0) : std::nullopt});
    shared_.back().own.watch(target.table);
    shared_.back().other.watch(partners);
  }
}

void OrderWatch::Side::watch(Table& table) {
  if (kind != Kind::folder) vector = table.watch(kind == Kind::field ? std::optional(column) : std::nullopt);
}

std::string_view OrderWatch::Side::raw(const Batch& batch, std::size_t row) {
  if (kind != Kind::folder) return batch.vector(vector)[row];
  if (file != batch.file()) {
    file = batch.file();
    const std::vector<FolderColumn> folders = folder_columns(batch.layout().file);
    const std::optional<std::size_t> found = find_folder_column(folders, name);
    text = found ? to_nfc(trim(folders[*found].value.value_or(""))) : "";
  }
  return text;
}

std::string_view OrderWatch::Side::value(std::string_view raw_value, const Batch& batch) {
  return kind == Kind::folder ? raw_value : normal_value(raw_value, batch.layout(), text);
}

std::string OrderWatch::Side::reference() const {
  return name.empty() ? concat(column + 1) : quote(name);
}

std::optional<RowError> OrderWatch::compare(const Batch& own, std::size_t own_row, const Batch& other,
                                            std::size_t other_row) {
  for (SharedColumn& shared : shared_) {
    const std::string_view raw_here = shared.own.raw(own, own_row);
    const std::string_view raw_there = shared.other.raw(other, other_row);
    shared.only_flags =
        shared.only_flags && is_flag(shared.own, raw_here, own) && is_flag(shared.other, raw_there, other);
    if (shared.next_fresh) {
      const std::optional<std::uint64_t> number = parse_count(shared.other.value(raw_there, other));
      const bool goes_on = number && (*number == 0 || number == shared.next_fresh);
      shared.next_fresh = goes_on ? std::optional(*number + 1) : std::nullopt;
    }
    if (raw_here == raw_there) continue;
    const std::string_view here = shared.own.value(raw_here, own);
    const std::string_view there = shared.other.value(raw_there, other);
    const std::uint64_t difference =
        hash64(values_.spelling.form(here)) - hash64(values_.spelling.form(there));
    shared.balance += difference;
    if (difference != 0 && !shared.first_difference)
      shared.first_difference = {own.place(own_row), std::string(here), other.place(other_row),
                                 std::string(there)};
  }
  if (!shares_first_column_) return std::nullopt;
  const SharedColumn& id = shared_.front();
  if (id.only_flags || !id.first_difference) return std::nullopt;
  Diagnostic what{describe(id) + ", so the rows may not be in one order",
                  {pass("--on", concat(' ', id.own.reference(), " to match them by it"))}};
  offer_merging(id, what.cures);
  return RowError(id.first_difference->place, std::move(what));
}

// 0, 1, true or false in any spelling, or a missing value.
bool OrderWatch::is_flag(Side& side, std::string_view raw, const Batch& batch) {
  if (raw == "0" || raw == "1" || raw.empty() || is_surely_missing(raw)) return true;
  const std::string_view value = side.value(raw, batch);
  return values_.missing.in_text_column(value) ||
         truth_twin(values_.spelling.with(Merging::loose).form(value, scratch_));
}

void OrderWatch::finish(Observer& observer) const {
  const auto is_unnamed = [](const Side& side) {
    return side.name.empty() || side.name == protocol::unnamed_index;
  };
  const SharedColumn* found = nullptr;
  for (const SharedColumn& shared : shared_) {
    const bool is_better = !found || (is_unnamed(found->own) && !is_unnamed(shared.own));
    const bool is_reordered = shared.balance == 0 && !shared.only_flags && !shared.next_fresh;
    if (shared.first_difference && (is_reordered || is_id_name(shared.own.name)) && is_better)
      found = &shared;
  }
  if (!found) return;
  Diagnostic doubt{
      concat("rows are matched by position, and ", describe(*found),
             found->balance == 0 ? ": both files have the same values there in another order" : ""),
      {pass("--on", concat(" with the columns that identify a row, such as ", found->own.reference()))}};
  if (found->own.name.empty() != found->other.name.empty())
    doubt.cures.front().text += " with --pred-on " + found->other.reference();
  offer_merging(*found, doubt.cures);
  observer.doubt(Doubt::order, own_.at(doubt, found->first_difference.value().place));
}

void OrderWatch::offer_merging(const SharedColumn& shared, Cures& cures) const {
  const Difference& first = shared.first_difference.value();
  if (values_.spelling.with(Merging::words).same(first.own, first.other))
    cures.insert(cures.begin(), merging_cure(values_.spelling, first.own, first.other));
}

std::string OrderWatch::describe(const SharedColumn& shared) const {
  const Difference& first = shared.first_difference.value();
  return concat(
      shared.own.name.empty() ? concat("column ", shared.own.column + 1) : printable(shared.own.name, 40),
      " is ", quote(first.own), " here, but ", quote(first.other), " at ", other_.locate(first.other_place));
}

}  // namespace stratfold
