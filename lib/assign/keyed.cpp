#include "assign/keyed.hpp"

#include <algorithm>
#include <numeric>

#include "assign/identified.hpp"
#include "assign/random.hpp"
#include "text/message.hpp"

namespace stratfold {

KeyedRows::KeyedRows(Table& table, const Strata& strata, Handle<IdentityColumn> key)
    : counts_(strata.counts()) {
  std::vector<std::uint64_t> next(counts_.size());
  std::exclusive_scan(counts_.begin(), counts_.end(), next.begin(), std::uint64_t{0});
  std::uint32_t number = 0;
  visit_identified(table, strata, key, false, [&](std::span<const IdentifiedRow> rows) {
    entries_.resize(strata.rows());
    for (const IdentifiedRow& row : rows) {
      entries_[next[row.label]++] = {static_cast<std::uint32_t>(row.digest.low >> 32),
                                     static_cast<std::uint32_t>(row.digest.low), number++};
    }
  });
}

void KeyedRows::warn_of_common_key(Observer& observer) const {
  constexpr std::size_t least_rows = 10;
  if (entries_.size() < least_rows) return;
  Entry leader{};
  const auto has_leading_key = [&](const Entry& entry) {
    return entry.high == leader.high && entry.low == leader.low;
  };
  std::size_t lead = 0;  // Boyer and Moore's majority vote
  for (const Entry& entry : entries_) {
    if (lead == 0) leader = entry;
    lead = has_leading_key(entry) ? lead + 1 : lead - 1;
  }
  const auto rows =
      static_cast<std::size_t>(std::count_if(entries_.begin(), entries_.end(), has_leading_key));
  if (rows * 2 <= entries_.size()) return;
  observer.warn(concat(rows, " of ", entries_.size(),
                       " rows have one and the same key, so they are dealt in input order and not at random; "
                       "give --key columns that tell the rows apart, or drop it"));
}

std::vector<Part> KeyedRows::assign(const Plan& plan, std::uint64_t salt) {
  for (Entry& entry : entries_) {
    const std::uint64_t hash = mix((std::uint64_t{entry.high} << 32 | entry.low) ^ salt);
    entry = {static_cast<std::uint32_t>(hash >> 32), static_cast<std::uint32_t>(hash), entry.row};
  }
  std::vector<Part> parts(entries_.size());
  std::span<Entry> rest = entries_;
  for (std::size_t index = 0; index < counts_.size(); ++index) {
    deal(rest.first(counts_[index]), plan.of(index), parts);
    rest = rest.subspan(counts_[index]);
  }
  return parts;
}

// Only the boundaries between parts need finding, not the whole order.
void KeyedRows::deal(std::span<Entry> entries, std::span<const Quota> quotas, std::vector<Part>& parts) {
  if (quotas.size() == 1) {
    for (const Entry& entry : entries) parts[entry.row] = quotas.front().part;
    return;
  }
  const std::size_t half = quotas.size() / 2;
  std::size_t lower = 0;
  for (const Quota& quota : quotas.first(half)) lower += quota.rows;
  std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(lower), entries.end());
  deal(entries.first(lower), quotas.first(half), parts);
  deal(entries.subspan(lower), quotas.subspan(half), parts);
}

}  // namespace stratfold
