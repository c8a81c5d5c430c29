// The parts that time-split is asked for.
#pragma once

#include "cli/options/arguments.hpp"
#include "split/time/request.hpp"

namespace stratfold {

namespace option {

extern const Text latest_percent, latest_rows, earliest_part;
extern const List later_parts;

}  // namespace option

// The parts and cuts of -p, -m or --part, and --rest.
TimeRequest read_time_parts(const Arguments& arguments);

}  // namespace stratfold
