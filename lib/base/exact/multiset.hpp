// A multiset that is filled first and read in order afterwards. New entries are appended, and now and then
// sorted in and united with their equals, so that memory follows the number of distinct entries.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/exact/bucket_sort.hpp"
#include "base/exact/large_vector.hpp"

namespace stratfold {

// An Entry has operator<, and `bool absorb(const Entry& equal)`, which adds the other's count to its own, or
// returns false to keep the two apart. One with a key(), as bucket_sort asks, is sorted faster. Nothing is
// sorted until there are `first_batch` entries.
template <class Entry, std::size_t first_batch = 64>
class Multiset {
 public:
  void add(Entry entry) {
    if (entries_.size() == entries_.capacity() && entries_.size() >= first_batch) make_room();
    entries_.push_back(std::move(entry));
  }
  void merge(Multiset&& other);
  // Leaves all the entries in order.
  void sort();

  // Those that are in order, then those added since. A caller may change their counts, but not their order.
  std::span<Entry> entries() { return entries_; }
  std::span<const Entry> entries() const { return entries_; }
  std::span<Entry> sorted_entries() { return entries().first(sorted_); }
  std::size_t size() const { return entries_.size(); }

 private:
  void make_room();
  void unite_equals();

  LargeVector<Entry> entries_;
  std::size_t sorted_ = 0;
};

template <class Entry, std::size_t first_batch>
void Multiset<Entry, first_batch>::merge(Multiset&& other) {
  if (size() < other.size()) std::swap(*this, other);
  for (Entry& entry : other.entries_) add(std::move(entry));
  other = {};
}

template <class Entry, std::size_t first_batch>
void Multiset<Entry, first_batch>::sort() {
  if (sorted_ == entries_.size()) return;
  const std::span<Entry> fresh = entries().subspan(sorted_);
  LargeVector<Entry> spare(fresh.size());
  if constexpr (requires { fresh.front().key(); }) {
    bucket_sort<Entry>(fresh, spare);
  } else if (!std::is_sorted(fresh.begin(), fresh.end())) {
    std::sort(fresh.begin(), fresh.end());
  }
  // Merges from the top down, with no branch on the order.
  std::move(fresh.begin(), fresh.end(), spare.begin());
  std::size_t left = spare.size();
  for (std::size_t old = sorted_; old > 0 && left > 0;) {
    const bool take_old = spare[left - 1] < entries_[old - 1];
    const std::array<Entry*, 2> choices{&spare[left - 1], &entries_[old - 1]};
    entries_[old + left - 1] = std::move(*choices[take_old]);
    old -= take_old;
    left -= !take_old;
  }
  std::move(spare.data(), spare.data() + left, entries_.data());
  unite_equals();
}

template <class Entry, std::size_t first_batch>
void Multiset<Entry, first_batch>::make_room() {
  sort();
  if (entries_.size() > entries_.capacity() / 2) entries_.reserve(entries_.capacity() * 2);
}

template <class Entry, std::size_t first_batch>
void Multiset<Entry, first_batch>::unite_equals() {
  std::size_t last = 0;
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    if (!(entries_[last] < entries_[i]) && entries_[last].absorb(entries_[i])) continue;
    if (++last != i) entries_[last] = std::move(entries_[i]);
  }
  entries_.resize(sorted_ = last + 1);
}

}  // namespace stratfold
