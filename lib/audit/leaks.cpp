#include "audit/leaks.hpp"

namespace stratfold {

LeakFinder::LeakFinder(const Table& table, std::optional<Handle<TextColumn>> part,
                       std::optional<Handle<IdentityColumn>> key, bool duplicates)
    : table_(table), part_(part), key_(key), part_is_file_(!part), workers_(table.threads()) {
  keys_.wanted = key.has_value();
  rows_.wanted = duplicates;
}

Pass LeakFinder::pass() {
  if (!keys_.wanted && !rows_.wanted) return {};
  Pass pass;
  pass.add = [this](std::size_t thread, const Rows& rows) { add(workers_[thread], rows); };
  pass.end_chunk = [this](std::size_t thread, const ChunkEnd& end) {
    Worker& worker = workers_[thread];
    end.in_order(Step::decide, [&] {
      if (!part_is_file_ && worker.rows) number_parts(worker);
      check(keys_, worker, worker.keys, end.layout);
      check(rows_, worker, worker.whole_rows, end.layout);
    });
    worker.keys.clear();
    worker.whole_rows.clear();
  };
  return pass;
}

void LeakFinder::add(Worker& worker, const Rows& rows) const {
  worker.rows = &rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows.use(row) != Use::full && rows.use(row) != Use::unlabelled) continue;
    const auto part =
        static_cast<std::uint32_t>(part_is_file_ ? rows.file() : rows.column(*part_).ids()[row]);
    const std::string_view record = rows.records().text(row);
    const Place place = rows.records().place(row);
    if (keys_.wanted && !rows.column(*key_).identities()[row].missing) {
      worker.keys.push_back({rows.column(*key_).identities()[row].digest, place, part, record});
    }
    if (rows_.wanted) worker.whole_rows.push_back({rows.whole_row(record), place, part, record});
  }
}

void LeakFinder::number_parts(Worker& worker) {
  const StringList& values = worker.rows->column(*part_).values();
  while (worker.parts.size() < values.size()) {
    const std::string name = key_values(values[worker.parts.size()]).front();
    const auto [entry, is_new] =
        part_numbers_.emplace(table_.request().spelling.form(name), next_id(part_names_.size()));
    if (is_new) part_names_.push_back(name);
    part_names_[entry->second] = std::min(part_names_[entry->second], name);
    worker.parts.push_back(entry->second);
  }
}

void LeakFinder::check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings,
                       const Layout& layout) {
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    watch.index.prefetch(sightings[std::min(i + 16, sightings.size() - 1)].digest);
    const auto& [digest, place, own_part, record] = sightings[i];
    const Origin here{place, (part_is_file_ ? own_part : worker.parts[own_part]) & 0x7fffffff, 0};
    const std::uint32_t number = watch.index.add(digest);
    if (number == watch.origins.size()) watch.origins.push_back(here);
    Origin& origin = watch.origins[number];
    if (origin.part == here.part || origin.reported) continue;
    origin.reported = 1;
    if (watch.leaks++ >= shown_faults) continue;
    watch.first_leaks.push_back({&watch == &keys_ ? quote_key(make_key(worker.rows->key_of(*key_, record)))
                                                  : quote(layout.form.to_utf8(record)),
                                 origin, here});
  }
}

Faults LeakFinder::faults(const Watch& watch) const {
  const auto describe = [&](const Origin& origin) {
    return part_is_file_ ? table_.locate(origin.place)
                         : concat(table_.locate(origin.place), " in part ", quote(part_names_[origin.part]));
  };
  Faults faults{watch.leaks, {}};
  for (const auto& [text, first, second] : watch.first_leaks)
    faults.first.push_back(concat(text, " is at ", describe(first), " and at ", describe(second)));
  return faults;
}

}  // namespace stratfold
