#include "exact/histogram.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <span>

namespace stratfold {
namespace {

constexpr std::size_t large_run = std::size_t{1} << 18;
constexpr std::size_t few_entries = 24;
constexpr int max_bucket_bits = 11;

template <class Entry>
void insertion_sort(std::span<Entry> entries) {
  for (std::size_t i = 1; i < entries.size(); ++i) {
    if (!(entries[i] < entries[i - 1])) continue;
    Entry entry = std::move(entries[i]);
    std::size_t place = i;
    for (; place > 0 && entry < entries[place - 1]; --place) entries[place] = std::move(entries[place - 1]);
    entries[place] = std::move(entry);
  }
}

// Deals the entries into buckets of equal width, and the fuller buckets again, until each entry is fewer than
// few_entries from its place. Every round takes at least five of the key's 80 bits.
template <class Entry>
void sort_nearly(std::span<Entry> entries, std::span<Entry> spare) {
  if (entries.size() <= few_entries) return;
  Uint128 least = entries.front().key();
  Uint128 most = least;
  for (const Entry& entry : entries) {
    least = std::min(least, entry.key());
    most = std::max(most, entry.key());
  }
  if (least == most) {
    if (!std::is_sorted(entries.begin(), entries.end())) std::sort(entries.begin(), entries.end());
    return;
  }
  const int bucket_bits = std::min(static_cast<int>(std::bit_width(entries.size())) + 1, max_bucket_bits);
  int shift = 0;
  for (const int step : {64, 32, 16, 8, 4, 2, 1}) {
    if (shift + step <= 80 && (most - least) >> (shift + step - 1) >> bucket_bits != 0) shift += step;
  }
  const auto bucket_of = [&](Uint128 key) { return static_cast<std::size_t>((key - least) >> shift); };
  std::array<std::size_t, 1 << max_bucket_bits>
      all_places;  // NOLINT(*-member-init): only the part in use is set
  const std::span places(all_places.data(), bucket_of(most) + 1);
  std::fill(places.begin(), places.end(), 0);
  for (const Entry& entry : entries) ++places[bucket_of(entry.key())];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
  for (Entry& entry : entries) spare[places[bucket_of(entry.key())]++] = std::move(entry);
  std::move(spare.begin(), spare.begin() + std::ssize(entries), entries.begin());
  std::size_t begin = 0;
  for (const std::size_t end : places) {
    if (end - begin > few_entries) sort_nearly(entries.subspan(begin, end - begin), spare);
    begin = end;
  }
}

}  // namespace

template <class Item>
void Histogram::Run<Item>::make_room() {
  compact();
  if (entries.size() > entries.capacity() / 2) entries.reserve(entries.capacity() * 2);
}

template <class Item>
void Histogram::Run<Item>::compact() {
  if (sorted == entries.size()) return;
  const std::span<Item> fresh = std::span(entries).subspan(sorted);
  std::vector<Item> spare(fresh.size());
  sort_nearly<Item>(fresh, spare);
  insertion_sort(fresh);
  // Merges from the top down, with no branch on the order.
  std::move(fresh.begin(), fresh.end(), spare.begin());
  std::size_t left = spare.size();
  for (std::size_t old = sorted; old > 0 && left > 0;) {
    const bool take_old = spare[left - 1] < entries[old - 1];
    const std::array<Item*, 2> choices{&spare[left - 1], &entries[old - 1]};
    entries[old + left - 1] = std::move(*choices[take_old]);
    old -= take_old;
    left -= !take_old;
  }
  std::move(spare.data(), spare.data() + left, entries.data());

  std::size_t last = 0;
  for (std::size_t i = 1; i < entries.size(); ++i) {
    if (!(entries[last] < entries[i])) {
      entries[last].add_rows(entries[i].rows());
    } else if (++last != i) {
      entries[last] = std::move(entries[i]);
    }
  }
  entries.resize(sorted = last + 1);
}

void Histogram::add(const Ordinal& value, std::uint64_t rows) {
  rows_ += rows;
  if (!value.tail.empty()) return long_.add({value, rows});
  if (runs_.empty()) runs_.emplace_back();
  runs_.front().add({key_of(value) << rows_bits | rows});
}

void Histogram::merge(Histogram&& other) {
  rows_ += other.rows_;
  if (long_.entries.size() < other.long_.entries.size()) std::swap(long_, other.long_);
  for (LongEntry& entry : other.long_.entries) long_.add(std::move(entry));
  for (Run<Entry>& run : other.runs_) {
    if (runs_.empty() || run.entries.size() >= large_run) {
      runs_.push_back(std::move(run));
    } else {
      for (const Entry& entry : run.entries) runs_.front().add(Entry(entry));
    }
  }
  other = {};
}

void Histogram::settle() {
  for (Run<Entry>& run : runs_) run.compact();
  long_.compact();
}

Histogram::Cursor::Cursor(Histogram& histogram) {
  histogram.settle();
  for (const Run<Entry>& run : histogram.runs_) runs_.emplace_back(run.entries);
  long_ = histogram.long_.entries;
  next();
}

void Histogram::Cursor::next() {
  Uint128 least = ~Uint128{0};
  for (const std::span<const Entry>& run : runs_) least = std::min(least, run.front().key());
  // An entry without a tail comes before those with the same key and one.
  if (!long_.empty() && long_.front().key() < least) [[unlikely]] {
    value_ = long_.front().value;
    rows_ = long_.front().rows();
    long_ = long_.subspan(1);
    return;
  }
  value_.magnitude = static_cast<int>(least >> 64 & 0xffff) - magnitude_bias;
  value_.lead = static_cast<std::uint64_t>(least);
  value_.tail.clear();
  std::uint64_t rows = 0;
  bool any_ended = false;
  for (std::span<const Entry>& run : runs_) {
    const std::size_t here = run.front().key() == least;
    rows += run.front().rows() & -here;
    run = run.subspan(here);
    any_ended |= run.empty();
  }
  rows_ = rows;
  if (any_ended) std::erase_if(runs_, [](const std::span<const Entry>& run) { return run.empty(); });
}

}  // namespace stratfold
