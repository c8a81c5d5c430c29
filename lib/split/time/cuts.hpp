// Where a table is cut by time: pure functions of its times, as stratfold-spec(7) specifies them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "split/calendar/span.hpp"
#include "split/time/time_counts.hpp"

namespace stratfold {

// The times from `from` on that are before `until`.
struct Period {
  Time from = Time::min();
  Time until = Time::max();

  bool operator==(const Period&) const = default;
};

// What is known of the times that are to be cut.
struct TimeFacts {
  std::uint64_t rows = 0;
  Time latest;
  const TimeCounts* counts = nullptr;  // needed only for spans in rows
};

// The cut before each of `spans`, which follow each other up to the end of the table. They are of one kind.
std::vector<Time> lay_cuts(const std::vector<Span>& spans, const TimeFacts& facts);

// The periods before, between and after the cuts, with a gap taken out before each cut.
std::vector<Period> split_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                  const TimeFacts& facts);

// For each cut, the period to train on and then the one to validate on.
std::vector<Period> fold_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                 const std::optional<Span>& window, const TimeFacts& facts);

}  // namespace stratfold
