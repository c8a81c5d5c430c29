#include "score/pairing/order_watch.hpp"

#include "base/tally/hash.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace {

std::vector<bool> scored_columns(const Layout& layout, const JoinUses& uses) {
  std::vector<bool> scored(layout.names.size());
  for (const Field& field : layout.binding.fields) {
    if (uses.is_scored(field.use)) scored[field.column] = true;
  }
  return scored;
}

}  // namespace

OrderWatch::OrderWatch(const JoinTarget& target, Table& partners)
    : own_(target.table), other_(partners), values_(partners.request().values) {
  const Layout& own = *own_.layout();
  const Layout& other = *other_.layout();
  if (!own.has_names() || !other.has_names()) return;
  const std::vector<bool> scored_here = scored_columns(own, target.uses);
  const std::vector<bool> scored_there = scored_columns(other, target.uses);
  ColumnIndex index(other.head_names());
  for (std::size_t column = 0; column < own.head_names().size(); ++column) {
    const bool both_start_so =
        column == 0 && other.width > 0 && fold_case(own.names[0]) == fold_case(other.names[0]);
    const std::vector<std::size_t>& twins = index.find(to_nfc(own.names[column]));
    if (scored_here[column] || (!both_start_so && twins.size() != 1)) continue;
    const std::size_t twin = both_start_so ? 0 : twins.front();
    if (scored_there[twin]) continue;
    shares_first_column_ |= both_start_so && !own.names[0].empty();
    shared_.push_back({column, target.table.watch(column), partners.watch(twin)});
  }
}

std::optional<RowError> OrderWatch::compare(const Batch& own, std::size_t own_row, const Batch& other,
                                            std::size_t other_row) {
  for (SharedColumn& shared : shared_) {
    const std::string_view raw_here = own.vector(shared.own_vector)[own_row];
    const std::string_view raw_there = other.vector(shared.other_vector)[other_row];
    shared.only_flags =
        shared.only_flags && is_flag(raw_here, own.layout()) && is_flag(raw_there, other.layout());
    if (raw_here == raw_there) continue;
    const std::string_view here = normal_value(raw_here, own.layout(), own_scratch_);
    const std::string_view there = normal_value(raw_there, other.layout(), other_scratch_);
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
                  {pass("--on", concat(' ', quote(name_of(id)), " to match them by it"))}};
  offer_merging(id, what.cures);
  return RowError(id.first_difference->place, std::move(what));
}

// 0, 1, true or false in any spelling, or a missing value.
bool OrderWatch::is_flag(std::string_view raw, const Layout& layout) {
  if (raw == "0" || raw == "1" || raw.empty() || is_surely_missing(raw)) return true;
  const std::string_view value = layout.value_of(raw, own_scratch_);
  return values_.missing.in_text_column(value) ||
         truth_twin(values_.spelling.with(Merging::loose).form(value, other_scratch_));
}

void OrderWatch::finish(Observer& observer) const {
  const SharedColumn* found = nullptr;
  for (const SharedColumn& shared : shared_) {
    const bool is_better = !found || (name_of(*found).empty() && !name_of(shared).empty());
    const bool is_reordered = shared.balance == 0 && !shared.only_flags;
    if (shared.first_difference && (is_reordered || is_id_name(name_of(shared))) && is_better)
      found = &shared;
  }
  if (!found) return;
  Diagnostic doubt{
      concat("rows are matched by position, and ", describe(*found),
             found->balance == 0 ? ": both files have the same values there in another order" : ""),
      {pass("--on", concat(" with the columns that identify a row, such as ",
                           name_of(*found).empty() ? concat(found->column + 1) : quote(name_of(*found))))}};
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
      name_of(shared).empty() ? concat("column ", shared.column + 1) : printable(name_of(shared), 40), " is ",
      quote(first.own), " here, but ", quote(first.other), " at ", other_.locate(first.other_place));
}

}  // namespace stratfold
