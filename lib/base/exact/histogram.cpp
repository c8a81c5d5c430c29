#include "base/exact/histogram.hpp"

#include <array>
#include <span>

#include "base/exact/bucket_sort.hpp"

namespace stratfold {
namespace {

constexpr std::size_t large_run = std::size_t{1} << 18;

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
  LargeVector<Item> spare(fresh.size());
  bucket_sort<Item>(fresh, spare);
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
