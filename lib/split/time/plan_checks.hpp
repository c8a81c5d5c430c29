// What may be wrong with a cut by time, and what the user is told of it.
#pragma once

#include <optional>
#include <span>

#include "split/time/time_plan.hpp"

namespace stratfold {

// Why one of the periods of a table or a group holds no row. `all` sums up its times.
Diagnostic describe_empty_part(const TimePlan& plan, std::span<const Period> periods, std::size_t period,
                               const TimeSummary& all);

// Durations are laid back from the end of a whole unit. This is how far the latest time falls short of that
// end, unless the cuts are not durations or the unit is known to be full. The last part is short if no two
// successive times are as far apart.
std::optional<Time> shortfall_of_last_unit(const TimePlan& plan, const Time& latest);
Diagnostic describe_short_last_unit(const TimePlan& plan, const Time& latest);

// Warns if it matters that days are those of UTC, and not those of the times' own offsets. That takes a pass
// if the offsets differ.
void warn_of_utc_days(const TimePlan& plan, Observer& observer);

}  // namespace stratfold
