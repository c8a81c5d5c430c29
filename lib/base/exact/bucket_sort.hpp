// Sorts entries by dealing them out on a numeric key, several times faster than by comparisons.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

#include "base/exact/int128.hpp"

namespace stratfold {
namespace buckets {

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
// few_entries from its place. Every round takes at least five of the key's bits.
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
  const int shift = std::max(significant_bits(most - least) - bucket_bits, 0);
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

}  // namespace buckets

// An Entry has operator< and a Uint128 key(), of which a smaller one means a smaller entry. `spare` is room
// for as many entries.
template <class Entry>
void bucket_sort(std::span<Entry> entries, std::span<Entry> spare) {
  buckets::sort_nearly(entries, spare);
  buckets::insertion_sort(entries);
}

}  // namespace stratfold
