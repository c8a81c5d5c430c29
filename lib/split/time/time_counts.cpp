#include "split/time/time_counts.hpp"

#include <algorithm>

namespace stratfold {

void TimeCounts::sort() {
  std::ranges::sort(std::span(entries_).subspan(sorted_), {}, &Entry::time);
  unite();
}

void TimeCounts::unite() {
  std::ranges::inplace_merge(entries_, entries_.begin() + static_cast<std::ptrdiff_t>(sorted_), {},
                             &Entry::time);
  sorted_ = 0;
  for (const Entry& entry : entries_) {
    if (sorted_ > 0 && entries_[sorted_ - 1].time == entry.time) {
      entries_[sorted_ - 1].rows += entry.rows;
    } else {
      entries_[sorted_++] = entry;
    }
  }
  entries_.resize(sorted_);
}

void TimeCounts::merge(TimeCounts&& other) {
  if (entries_.empty()) {
    *this = std::move(other);
    return;
  }
  sort();
  other.sort();
  entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
  other = {};
  unite();
}

void TimeCounts::finish() {
  sort();
  for (std::size_t i = 1; i < entries_.size(); ++i) entries_[i].rows += entries_[i - 1].rows;
}

std::uint64_t TimeCounts::rows_before(const Time& time) const {
  const auto later = std::ranges::lower_bound(entries_, time, {}, &Entry::time);
  return later == entries_.begin() ? 0 : std::prev(later)->rows;
}

Time TimeCounts::nth_latest(std::uint64_t n, const Time& limit) const {
  const std::uint64_t before = rows_before(limit);
  if (n == 0) return limit;
  if (n > before) return Time::dawn();
  return std::ranges::upper_bound(entries_, before - n, {}, &Entry::rows)->time;
}

}  // namespace stratfold
