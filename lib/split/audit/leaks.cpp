#include "split/audit/leaks.hpp"

#include "base/text/ascii.hpp"
#include "split/audit/parts.hpp"

namespace stratfold {
namespace {

// Spreadsheets turn to an exponent at twelve digits, as in 1.23457E+17.
bool looks_rounded(std::string_view value, const Spelling& spelling) {
  constexpr int least_rounded_digits = 12;
  Decimal number;
  return value.find('+', 1) != value.npos && spelling.parse_number(value, number) && number.exponent > 0 &&
         static_cast<int>(number.digits.size()) + number.exponent >= least_rounded_digits;
}

// Most keys are words or plain whole numbers, and cost only this test of their forms.
bool may_have_exponent(std::string_view form) {
  return form.size() > 2 && is_digit(form.back()) && !is_letter(form.front()) && !is_digits(form);
}

}  // namespace

LeakFinder::LeakFinder(const Table& table, const AuditRequest& request, Observer& observer)
    : table_(table),
      request_(request),
      observer_(observer),
      workers_(table.threads(), Worker{RowContent(table, request, identifiers_)}) {}

Pass LeakFinder::work() {
  if (!request_.key && !request_.duplicates) return {};
  return {.add = [this](std::size_t thread, const Rows& rows) { add(workers_[thread], rows); },
          .end_chunk = [this](std::size_t thread, const ChunkEnd& end) { end_chunk(workers_[thread], end); },
          .begin = [this] { begin(); }};
}

void LeakFinder::begin() {
  if (!request_.duplicates) return;
  identifiers_ = Identifiers(table_);
  fate_ = observer_.allows(Doubt::id) || identifiers_.leave_only_classes() ? Fate::compared
          : identifiers_.only_other()                                      ? Fate::open
                                                                           : Fate::left_out;
}

void LeakFinder::add(Worker& worker, const Rows& rows) const {
  worker.batch = &rows;
  const IdentityColumn* const key = request_.key ? &rows.column(*request_.key) : nullptr;
  const Fate fate = fate_;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!is_in_a_part(rows, row)) continue;
    const std::uint32_t part = part_id(request_, rows, row);
    const Place place = rows.batch().place(row);
    if (key && !key->identities()[row].missing) {
      worker.keys.push_back({key->identities()[row].digest, place, part});
      for (std::size_t column = 0; column < key->width() && !worker.rounded; ++column) {
        if (!may_have_exponent(key->form(row, column))) continue;
        const std::string_view value = key->value(row, column, worker.scratch);
        if (looks_rounded(value, table_.values().spelling)) worker.rounded = {place, std::string(value)};
      }
    }
    if (!request_.duplicates) continue;
    const RowDigests digests = worker.content.digests(rows.batch(), row);
    if (fate != Fate::compared) worker.rows.push_back({digests.without_identifiers, place, part});
    if (fate != Fate::left_out) worker.whole_rows.push_back({digests.with_identifiers, place, part});
  }
}

void LeakFinder::end_chunk(Worker& worker, const ChunkEnd& end) {
  end.in_order(Step::decide, [&] {
    if (!worker.batch) return;
    number_parts(worker);
    if (!rounded_) rounded_ = worker.rounded;
    if (request_.key) survey_keys(worker, end.reader);
    survey_rows(worker, end.reader);
    check(keys_, worker, worker.keys, end.reader);
    if (fate_ != Fate::compared) check(rows_, worker, worker.rows, end.reader);
    if (fate_ != Fate::left_out) check(whole_rows_, worker, worker.whole_rows, end.reader);
  });
  worker.keys.clear();
  worker.rows.clear();
  worker.whole_rows.clear();
}

void LeakFinder::number_parts(Worker& worker) {
  const std::size_t ids =
      request_.part ? worker.batch->column(*request_.part).values().size() : worker.batch->file() + 1;
  while (worker.parts.size() < ids) {
    const std::string name = part_name(table_, request_, *worker.batch, next_id(worker.parts.size()));
    const auto [entry, is_new] =
        part_numbers_.emplace(part_form(table_, request_, name), next_id(part_names_.size()));
    if (is_new) part_names_.push_back(name);
    part_names_[entry->second] = std::min(part_names_[entry->second], name);
    worker.parts.push_back(entry->second);
  }
}

void LeakFinder::survey_keys(const Worker& worker, BatchReader& reader) {
  std::vector<std::string> names;
  for (const BoundField& field : table_.fields(*request_.key)) names.push_back(field.name());
  for (const Sighting& sighting : worker.keys) {
    if (!key_heads_.start_row(worker.batch->file())) return;
    const std::vector<std::string> values =
        reader.batch().values_of(*request_.key, reader.revisit(sighting.place));
    for (std::size_t column = 0; column < std::min(values.size(), names.size()); ++column) {
      key_heads_.add(names[column], names[column], values[column]);
    }
  }
}

void LeakFinder::survey_rows(Worker& worker, BatchReader& reader) {
  const Rows& rows = *worker.batch;
  if (!rows.is_in(*table_.layout())) settle_fate();
  for (const Sighting& sighting : fate_ == Fate::compared ? worker.whole_rows : worker.rows) {
    if (!row_heads_.start_row(rows.file())) return settle_fate();
    worker.content.visit_values(reader.batch(), reader.revisit(sighting.place),
                                [&](const RowContent::Column& column, std::string_view value) {
                                  if (fate_ == Fate::open && column.key == identifiers_.only_other())
                                    ++other_values_[std::string(value)];
                                  row_heads_.add(column.key, column.name, value, column.is_identifier);
                                });
  }
}

// Identifiers are compared if the one other column mostly repeats, as labels do. Two rows are too few to
// tell, since two equal values are more likely copies than labels.
void LeakFinder::settle_fate() {
  if (fate_ != Fate::open) return;
  std::size_t rows = 0;
  std::size_t repeated = 0;
  for (const auto& [value, count] : std::exchange(other_values_, {})) {
    rows += count;
    repeated += count > 1 ? count : 0;
  }
  fate_ = rows > 2 && repeated * 2 > rows ? Fate::compared : Fate::left_out;
  (fate_ == Fate::compared ? rows_ : whole_rows_) = {};
}

void LeakFinder::check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings,
                       BatchReader& reader) {
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    watch.index.prefetch(sightings[std::min(i + 16, sightings.size() - 1)].digest);
    const Sighting& sighting = sightings[i];
    const Origin here{sighting.place, worker.parts[sighting.part] & 0x7fffffff, 0};
    const std::uint32_t number = watch.index.add(sighting.digest);
    if (number == watch.origins.size()) watch.origins.push_back(here);
    Origin& origin = watch.origins[number];
    if (origin.part == here.part || origin.reported) continue;
    origin.reported = 1;
    if (watch.leaks++ >= shown_faults) continue;
    const std::size_t row = reader.revisit(sighting.place);
    watch.first_leaks.push_back({&watch == &keys_
                                     ? quote_key(make_key(reader.batch().values_of(*request_.key, row)))
                                     : quote(reader.batch().show(row)),
                                 origin, here});
  }
}

void LeakFinder::review() {
  if (rounded_) {
    observer_.doubt(Doubt::unchecked,
                    table_.at({concat("the key ", quote(rounded_->value),
                                      " looks rounded by a spreadsheet, so a leak would be missed"),
                               {"save the keys again from their source, as text"}},
                              rounded_->place));
  }
  key_heads_.doubt_kinds(observer_);
  if (request_.duplicates) review_rows();
}

void LeakFinder::review_rows() {
  settle_fate();
  std::vector<const RowContent*> contents;
  contents.reserve(workers_.size());
  for (const Worker& worker : workers_) contents.push_back(&worker.content);
  const std::vector<std::string> names = review_columns(table_, contents, fate_ == Fate::compared, observer_);
  row_heads_.doubt_kinds(observer_, fate_ == Fate::compared);
  if (fate_ == Fate::compared || names.empty()) return;
  observer_.warn(
      concat("--duplicates leaves out ", names.size() == 1 ? "the identifier " : "the identifiers ",
             quote_some(names, names.size())),
      {concat("pass --allow id to compare ", names.size() == 1 ? "it" : "them", " too")});
}

DigestIndex LeakFinder::Watch::take_leaks() {
  const LargeVector<Digest> digests = index.take_digests();
  const LargeVector<Origin> firsts = std::move(origins);
  DigestIndex shared;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (firsts[i].reported) shared.add(digests[i]);
  }
  return shared;
}

Leaks LeakFinder::take_leaks() {
  const bool compared = fate_ == Fate::compared;
  return {keys_.take_leaks(), (compared ? whole_rows_ : rows_).take_leaks(), identifiers_, compared};
}

std::string LeakFinder::describe(const Origin& origin) const {
  return table_.locate(origin.place) + (request_.part ? " in part " + quote(part_names_[origin.part]) : "");
}

Faults LeakFinder::faults(const Watch& watch) const {
  Faults faults{watch.leaks, {}};
  for (const auto& [text, first, second] : watch.first_leaks)
    faults.first.push_back(concat(text, " is at ", describe(first), " and at ", describe(second)));
  return faults;
}

}  // namespace stratfold
