#include "table/join/order_watch.hpp"

#include "base/tally/hash.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace {

std::vector<bool> scored_columns(const Layout& layout, const TableRequest& request) {
  std::vector<bool> scored(layout.names.size());
  for (const Field& field : layout.fields) {
    if (is_scored(field, request)) scored[field.column] = true;
  }
  return scored;
}

}  // namespace

OrderWatch::OrderWatch(JoinedFile& joined, const Layout& first) : joined_(joined), first_(first) {
  Layout& other = joined.layout();
  if (!first.has_names() || !other.has_names()) return;
  const std::vector<bool> scored_here = scored_columns(first, joined.request);
  const std::vector<bool> scored_there = scored_columns(other, joined.request);
  ColumnIndex index(other.head_names());
  for (std::size_t column = 0; column < first.head_names().size(); ++column) {
    const bool both_start_so =
        column == 0 && other.width > 0 && fold_case(first.names[0]) == fold_case(other.names[0]);
    const std::vector<std::size_t>& twins = index.find(to_nfc(first.names[column]));
    if (scored_here[column] || (!both_start_so && twins.size() != 1)) continue;
    const std::size_t twin = both_start_so ? 0 : twins.front();
    if (scored_there[twin]) continue;
    shares_first_column_ |= both_start_so && !first.names[0].empty();
    shared_.push_back({column, other.fields.size()});
    other.fields.push_back({Field::watched, twin});
  }
}

void OrderWatch::start_file(Layout& own) {
  own_ = &own;
  for (SharedColumn& shared : shared_) {
    shared.own_field = own.fields.size();
    const std::string name = first_.names[shared.column];
    own.fields.push_back(
        {Field::watched, own.has_fixed_columns() ? shared.column : own.format->find_path(own, name).value()});
  }
}

void OrderWatch::start_own(const Records& records) {
  for (SharedColumn& shared : shared_) shared.own_raw = records.field(shared.own_field);
}

void OrderWatch::start_joined(const Records& records) {
  for (SharedColumn& shared : shared_) shared.joined_raw = records.field(shared.joined_field);
}

std::optional<RowError> OrderWatch::compare(const Records& own, std::size_t own_row, std::size_t joined_row,
                                            std::uint64_t joined_line) {
  for (SharedColumn& shared : shared_) {
    const std::string_view here = shared.own_raw[own_row];
    const std::string_view there = shared.joined_raw[joined_row];
    if (here != there) weigh(shared, own, own_row, joined_row, joined_line);
    shared.only_flags = shared.only_flags && is_flag(here, *own_) && is_flag(there, joined_.layout());
  }
  if (!shares_first_column_) return std::nullopt;
  const SharedColumn& id = shared_.front();
  if (id.only_flags || !id.first_difference) return std::nullopt;
  Diagnostic what{describe(id) + ", so the rows may not be in one order", {match_by(id)}};
  offer_merging(id, what.cures);
  return RowError(id.first_difference->place, std::move(what));
}

void OrderWatch::weigh(SharedColumn& shared, const Records& own, std::size_t own_row, std::size_t joined_row,
                       std::uint64_t joined_line) {
  const std::string_view here = normal_value(shared.own_raw[own_row], *own_, own_scratch_);
  const std::string_view there =
      normal_value(shared.joined_raw[joined_row], joined_.layout(), joined_scratch_);
  const Spelling& spelling = joined_.request.spelling;
  const auto hash = [&](std::string_view value) { return hash64(spelling.form(value)); };
  const std::uint64_t difference = hash(here) - hash(there);
  shared.balance += difference;
  if (difference != 0 && !shared.first_difference)
    shared.first_difference = {own.place(own_row), std::string(here), std::string(there), joined_line};
}

// 0, 1, true or false in any spelling, or a missing value.
bool OrderWatch::is_flag(std::string_view raw, const Layout& layout) {
  if (raw == "0" || raw == "1" || raw.empty() || is_surely_missing(raw)) return true;
  const std::string_view value = layout.value_of(raw, own_scratch_);
  const std::string word = lower_ascii(value);
  if (word == "true" || word == "false" || joined_.request.missing.in_text_column(value)) return true;
  Decimal number;
  return joined_.request.spelling.parse_number(value, number) &&
         (number == Decimal() || number == Decimal{false, "1", 0});
}

void OrderWatch::finish(const TableFiles& own, Observer& observer) const {
  const SharedColumn* found = nullptr;
  for (const SharedColumn& shared : shared_) {
    const std::string& name = first_.names[shared.column];
    const bool is_better = !found || (first_.names[found->column].empty() && !name.empty());
    const bool is_reordered = shared.balance == 0 && !shared.only_flags;
    if (shared.first_difference && (is_reordered || is_id_name(name)) && is_better) found = &shared;
  }
  if (!found) return;
  const std::string& name = first_.names[found->column];
  Diagnostic doubt{
      concat("rows are matched by position, and ", describe(*found),
             found->balance == 0 ? ": both files have the same values there in another order" : ""),
      {pass("--on", concat(" with the columns that identify a row, such as ",
                           name.empty() ? concat(found->column + 1) : quote(name)))}};
  offer_merging(*found, doubt.cures);
  observer.doubt(Doubt::order, own.at(doubt, found->first_difference.value().place));
}

void OrderWatch::offer_merging(const SharedColumn& shared, Cures& cures) const {
  const Spelling& spelling = joined_.request.spelling;
  const Difference& first = shared.first_difference.value();
  if (spelling.with(Merging::words).same(first.own, first.joined))
    cures.insert(cures.begin(), merging_cure(spelling, first.own, first.joined));
}

std::string OrderWatch::describe(const SharedColumn& shared) const {
  const std::string& name = first_.names[shared.column];
  const Difference& first = shared.first_difference.value();
  return concat(name.empty() ? concat("column ", shared.column + 1) : printable(name, 40), " is ",
                quote(first.own), " here, but ", quote(first.joined), " at ",
                place(joined_.file.name(), first.joined_line));
}

Cure OrderWatch::match_by(const SharedColumn& shared) const {
  return pass("--on", concat(' ', quote(first_.names[shared.column]), " to match them by it"));
}

}  // namespace stratfold
