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
// These two are for a last part that is short.
bool is_less_than_half_full(const TimePlan& plan, const Time& latest);
Diagnostic describe_short_last_unit(const TimePlan& plan, const Time& latest);

// As in first_pass.hpp, for the spans of a plan.
void doubt_reading(const TimePlan& plan, const std::optional<std::vector<Time>>& bounds, Observer& observer);

}  // namespace stratfold
