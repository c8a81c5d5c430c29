#include "table/rows/key_watch.hpp"

#include <algorithm>
#include <cstring>

#include "base/tally/keys.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

constexpr std::size_t recent_keys = 8192;
constexpr std::uint64_t top_bits = 0x8080808080808080;

// No two plain values have one form, so a table whose keys are all plain has no twins.
bool is_plain_value(std::string_view value, std::string_view form) {
  if (value.empty()) return true;
  if (is_letter(value.front())) return value == form;
  return std::ranges::all_of(value, [](char c) { return is_digit(c); }) && (value[0] != '0' || value == "0");
}

// The top bit of each byte that is in a range of ASCII. A byte beyond ASCII is not, and may spoil later ones.
std::uint64_t bytes_between(std::uint64_t word, std::uint64_t first, std::uint64_t last) {
  constexpr std::uint64_t ones = top_bits >> 7;
  return (word + (0x80 - first) * ones) & ~(word + (0x7f - last) * ones) & ~word & top_bits;
}

// A quick test that most keys pass. Such a key is plain, and its digest is that of its form under --words.
bool is_simple_key(const IdentityColumn& key, std::size_t row) {
  for (std::size_t column = 0; column < key.width(); ++column) {
    const std::string_view value = key.form(row, column);
    if (value.empty()) continue;
    const bool is_number = is_digit(value.front());
    if (is_number && (value.front() == '0' || value.back() == '0')) return false;
    for (std::size_t at = 0; at < value.size(); at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, value.data() + at, sizeof word);
      const std::uint64_t good =
          bytes_between(word, '0', '9') | (is_number ? 0 : bytes_between(word, 'a', 'z'));
      const std::size_t spare = sizeof word - std::min(value.size() - at, sizeof word);
      if ((good ^ top_bits) << 8 * spare != 0) return false;
    }
  }
  return true;
}

std::uint32_t loose_digest_of(std::string_view key, const Spelling& spelling) {
  std::uint64_t digest = 0;
  std::string scratch;
  for (; !key.empty(); key = key_suffix(key, 1))
    digest = hash64(spelling.with(Merging::loose).form(key_prefix(key, 1), scratch), digest);
  return static_cast<std::uint32_t>(digest);
}

}  // namespace

KeyWatch::KeyWatch(const Table& table, Handle<IdentityColumn> key, std::size_t most)
    : table_(table),
      key_(key),
      most_(table.values().spelling.merging == Merging::words ? 0 : most),
      workers_(table, [this] { return Worker{*this}; }) {}

Pass KeyWatch::pass() {
  Pass pass = workers_.pass();
  if (most_ == 0) pass.end_chunk = nullptr;
  return pass;
}

void KeyWatch::Worker::add(const Rows& rows) {
  const std::size_t source = watch.table_.files()[rows.file()].source;
  if (files.size() <= source) files.resize(source + 1);
  FileKeys& file = files[source];
  if (watch.most_ == 0 && file.has_keys) return;
  recent.resize(recent_keys);
  const IdentityColumn& key = rows.column(watch.key_);
  const std::uint64_t bound = watch.bound_;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows.status(row) != RowStatus::full) continue;
    const Identity& identity = key.identities()[row];
    file.has_rows = true;
    if (identity.missing) continue;
    file.has_keys = true;
    const Digest& digest = identity.digest;
    if (watch.most_ == 0 || (digest.high > bound && is_simple_key(key, row))) continue;
    if (std::exchange(recent[digest.high % recent_keys], digest.low) != digest.low) add_key(rows, key, row);
  }
}

void KeyWatch::Worker::add_key(const Rows& rows, const IdentityColumn& key, std::size_t row) {
  const Spelling words = watch.table_.values().spelling.with(Merging::words);
  const Digest& own = key.identities()[row].digest;
  bool is_respelt = false;
  joined.clear();
  for (std::size_t column = 0; column < key.width(); ++column) {
    const std::string_view value = key.value(row, column, value_scratch);
    const std::string_view form = words.form(value, form_scratch);
    all_plain = all_plain && is_plain_value(value, form);
    is_respelt = is_respelt || form != key.form(row, column);
    if (is_respelt || column + 1 < key.width()) (joined += form) += value_end;
  }
  const Digest form = is_respelt ? digest_of(joined) : own;
  if (form.high > watch.bound_.load(std::memory_order_relaxed)) return;

  if (keys.size() == sightings.size()) keys.emplace_back();
  std::string& text = keys[sightings.size()];
  text.clear();
  for (std::size_t column = 0; column < key.width(); ++column) {
    if (column > 0) text += field_separator;
    append_field(text, key.value(row, column, value_scratch));
  }
  sightings.push_back({form, {rows.batch().place(row), static_cast<std::uint32_t>(own.low)}});
}

void KeyWatch::Worker::end_chunk(const ChunkEnd& end) {
  end.in_order(Step::decide, [&] {
    for (std::size_t i = 0; i < sightings.size(); ++i) {
      watch.forms_.prefetch(sightings[std::min(i + 16, sightings.size() - 1)].first);
      watch.add(sightings[i].first, sightings[i].second, keys[i]);
    }
  });
  sightings.clear();
}

void KeyWatch::add(const Digest& form, Sighting sighting, const std::string& key) {
  if (form.high > bound_) return;
  const std::uint32_t number = forms_.add(form);
  const bool is_new = number == firsts_.size();
  if (!is_new && (firsts_[number].digest == sighting.digest || (twins_ && twins_->form <= form))) return;
  sighting.loose_digest = loose_digest_of(key, table_.values().spelling);
  if (is_new) {
    firsts_.push_back(sighting);
  } else {
    twins_ = {form, firsts_[number], sighting, key};
  }
  if (firsts_.size() == 2 * most_) keep_least();
}

void KeyWatch::keep_least() {
  if (firsts_.size() <= most_) return;
  const LargeVector<Digest> forms = forms_.take_digests();
  std::vector<std::uint64_t> highs(forms.size());
  std::ranges::transform(forms, highs.begin(), &Digest::high);
  const auto last = highs.begin() + static_cast<std::ptrdiff_t>(most_ - 1);
  std::ranges::nth_element(highs, last);
  bound_ = *last;
  forms_ = {};
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (forms[i].high <= *last) firsts_[forms_.add(forms[i])] = firsts_[i];
  }
  firsts_.resize(forms_.size());
}

void KeyWatch::doubt_twins(Observer& observer, bool may_merge) {
  keep_least();
  if (!twins_ || twins_->form.high > bound_) return;
  const auto& [form, first, second, key] = *twins_;
  const Cure cure = may_merge
                        ? stratfold::pass(first.loose_digest == second.loose_digest ? "--loose" : "--words",
                                          " to merge them")
                        : "spell them alike if they are one";
  observer.doubt(Doubt::spelling,
                 table_.at({concat("the key ", quote_key(key), " looks like another spelling of that at ",
                                   table_.locate(first.place)),
                            {cure}},
                           second.place));
}

bool KeyWatch::may_have_missed_twins() const {
  return bound_ != ~std::uint64_t{0} && !std::ranges::all_of(workers_.all(), &Worker::all_plain);
}

void KeyWatch::doubt_keyless_files(Observer& observer) const {
  std::vector<FileKeys> files(table_.request().files.size());
  for (const Worker* worker : workers_.all()) {
    for (std::size_t file = 0; file < worker->files.size(); ++file) {
      files[file].has_rows |= worker->files[file].has_rows;
      files[file].has_keys |= worker->files[file].has_keys;
    }
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (!files[file].has_rows || files[file].has_keys) continue;
    return observer.doubt(Doubt::unchecked,
                          {concat("the key of ", table_.request().selection.uses[key_.use()].flag,
                                  " is missing in every row, so each row stands alone"),
                           {"fill in the keys", "name other columns"},
                           input_name(table_.request().files[file])});
  }
}

}  // namespace stratfold
