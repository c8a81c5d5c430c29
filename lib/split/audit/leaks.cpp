#include "split/audit/leaks.hpp"

#include "split/audit/parts.hpp"

namespace stratfold {

LeakFinder::Origin* LeakFinder::Watch::add(const Digest& digest, const Origin& here) {
  const std::uint32_t number = index.add(digest);
  if (number < origins.size()) return &origins[number];
  origins.push_back(here);
  return nullptr;
}

const LeakFinder::Origin* LeakFinder::Watch::find(const Digest& digest) const {
  const std::optional<std::uint32_t> number = index.find(digest);
  return number ? &origins[*number] : nullptr;
}

Pass LeakFinder::work() {
  if (!request_.key && !request_.duplicates) return {};
  return {[this](std::size_t thread, const Rows& rows) { add(thread, rows); },
          [this](std::size_t thread, const ChunkEnd& end) { end_chunk(thread, end); }};
}

DigestIndex LeakFinder::take_leaks() {
  Watch& watch = request_.key ? keys_ : rows_;
  const LargeVector<Digest> digests = watch.index.take_digests();
  const LargeVector<Origin> origins = std::move(watch.origins);
  DigestIndex leaks;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (origins[i].reported) leaks.add(digests[i]);
  }
  return leaks;
}

void LeakFinder::add(std::size_t thread, const Rows& rows) {
  Worker& worker = workers_[thread];
  worker.rows = &rows;
  const IdentityColumn* const key = request_.key ? &rows.column(*request_.key) : nullptr;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!is_in_a_part(rows, row)) continue;
    const std::uint32_t part = part_id(request_, rows, row);
    const std::string_view record = rows.records().text(row);
    const Place place = rows.records().place(row);
    if (key && !key->identities()[row].missing) {
      const std::optional<OddSpelling> doubts = worker.check_spelling(*key, row, table_.request().spelling);
      worker.keys.push_back(
          {key->identities()[row].digest, place, part, doubts ? next_id(worker.doubts.size()) : 0, record});
      if (doubts) worker.doubts.push_back(*doubts);
    }
    if (request_.duplicates) worker.whole_rows.push_back({rows.content(record), place, part, 0, record});
  }
}

void LeakFinder::end_chunk(std::size_t thread, const ChunkEnd& end) {
  Worker& worker = workers_[thread];
  end.in_order(Step::decide, [&] {
    if (request_.part && worker.rows) number_parts(worker);
    check(keys_, worker, worker.keys, end.layout);
    check(rows_, worker, worker.whole_rows, end.layout);
  });
  worker.keys.clear();
  worker.doubts.resize(1);
  worker.whole_rows.clear();
}

void LeakFinder::number_parts(Worker& worker) {
  while (worker.parts.size() < worker.rows->column(*request_.part).values().size()) {
    const std::string name = part_name(table_, request_, *worker.rows, next_id(worker.parts.size()));
    const auto [entry, is_new] =
        part_numbers_.emplace(table_.request().spelling.form(name), next_id(part_names_.size()));
    if (is_new) part_names_.push_back(name);
    part_names_[entry->second] = std::min(part_names_[entry->second], name);
    worker.parts.push_back(entry->second);
  }
}

void LeakFinder::check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings,
                       const Layout& layout) {
  const bool of_keys = &watch == &keys_;
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    const Sighting& coming = sightings[std::min(i + 16, sightings.size() - 1)];
    watch.index.prefetch(coming.digest);
    if (const std::optional<Digest>& plain = worker.doubts[coming.doubts].plain) {
      keys_.index.prefetch(*plain);
      odd_keys_.index.prefetch(*plain);
    }
    const Sighting& sighting = sightings[i];
    const Origin here{sighting.place,
                      (request_.part ? worker.parts[sighting.part] : sighting.part) & 0x7fffffff, 0};
    Origin* const origin = watch.add(sighting.digest, here);
    if (!origin && of_keys) check_spelling(worker, sighting, here);
    if (!origin || origin->part == here.part || origin->reported) continue;
    origin->reported = 1;
    if (watch.leaks++ >= shown_faults) continue;
    watch.first_leaks.push_back(
        {of_keys ? quote_key_of(worker, sighting) : quote(layout.form.to_utf8(sighting.record)), *origin,
         here});
  }
}

// The first sighting of each spelling is enough: if that is in another part too, it is a leak anyway.
void LeakFinder::check_spelling(const Worker& worker, const Sighting& sighting, const Origin& here) {
  const auto& [plain, rounded] = worker.doubts[sighting.doubts];
  if (rounded && !rounded_) rounded_ = {quote_key_of(worker, sighting), here, here};
  if (respelt_) return;
  const auto compare = [&](const Origin* twin) {
    if (twin && twin->part != here.part) respelt_ = {quote_key_of(worker, sighting), *twin, here};
  };
  if (plain) {
    compare(odd_keys_.add(*plain, here));
    if (has_plain_keys_) compare(keys_.find(*plain));
  } else {
    has_plain_keys_ = true;
    if (!odd_keys_.origins.empty()) compare(odd_keys_.find(sighting.digest));
  }
}

std::string LeakFinder::quote_key_of(const Worker& worker, const Sighting& sighting) const {
  return quote_key(make_key(worker.rows->key_of(*request_.key, sighting.record)));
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

// pandas and R write their index under an empty name, which pandas reads back as "Unnamed: 0".
bool LeakFinder::index_hides_copies() const {
  const Layout& layout = *table_.layout();
  if (!request_.duplicates || !layout.has_header) return false;
  if (!layout.names.front().empty() && layout.names.front() != "Unnamed: 0") return false;
  std::vector<bool> compared_apart(layout.names.size());
  for (const Field& field : layout.fields) {
    if ((request_.part && field.use == request_.part->use) ||
        (request_.key && field.use == request_.key->use))
      compared_apart[field.column] = true;
  }
  if (request_.part && table_.fields(*request_.part).front().column == 0) return false;
  // A key of all the other columns finds the copies.
  return compared_apart.front() ||
         std::find(compared_apart.begin() + 1, compared_apart.end(), false) != compared_apart.end();
}

void LeakFinder::warn_of_blind_spots(Observer& observer) const {
  if (respelt_) {
    observer.warn(concat("the key ", respelt_->text, " at ", describe(respelt_->second),
                         " is spelt another way at ", describe(respelt_->first), ", so a leak may be missed"),
                  {pass("--loose", " if they are one key")});
  }
  if (rounded_) {
    observer.warn(table_.at(
        {concat("the key ", rounded_->text, " looks rounded by a spreadsheet, so a leak may be missed"),
         {"save the keys again from their source, as text"}},
        rounded_->first.place));
  }
  if (index_hides_copies()) {
    observer.warn(
        Diagnostic{"the first column has no name, and if it is an index it hides copies from --duplicates",
                   {pass("--keep-together", " 2- to compare the other columns"), "cut it off first"}}
            .at(table_.layout()->file, table_.layout()->first_line));
  }
}

}  // namespace stratfold
