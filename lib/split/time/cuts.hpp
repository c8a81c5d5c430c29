// Where a table is cut by time: pure functions of its times, as stratfold-spec(7) specifies them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "split/time/request.hpp"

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
  // As in TimeCounts. Only spans in rows need it.
  std::function<Time(std::uint64_t n, const Time& limit)> nth_latest;
};

// The period of each part, fold by fold, for a request whose cuts are spans; or in one fold alone, counted
// from 0.
std::vector<Period> lay_periods(const TimeRequest& request, const TimeFacts& facts,
                                std::optional<std::size_t> only_fold = {});

// The periods before, between and after the cuts, with a gap taken out before each cut.
std::vector<Period> split_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                  const TimeFacts& facts);

}  // namespace stratfold
