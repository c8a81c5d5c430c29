#include "split/time/time_counts.hpp"

#include <algorithm>

namespace stratfold {

void TimeCounts::finish() {
  entries_.sort();
  std::uint64_t rows = 0;
  for (Entry& entry : entries_.entries()) entry.rows = rows += entry.rows;
}

Time TimeCounts::nth_latest(std::uint64_t n, const Time& limit) const {
  const std::span<const Entry> entries = entries_.entries();
  const auto later = std::ranges::lower_bound(entries, limit, {}, &Entry::time);
  const std::uint64_t before = later == entries.begin() ? 0 : std::prev(later)->rows;
  if (n == 0) return limit;
  if (n > before) return Time::min();
  return std::ranges::upper_bound(entries, before - n, {}, &Entry::rows)->time;
}

}  // namespace stratfold
