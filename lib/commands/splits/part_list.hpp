// The parts that strat-split is asked for.
#pragma once

#include "assign/request.hpp"
#include "cli/arguments.hpp"

namespace stratfold {

// Sets the request's parts and sizes from -p, -m or --part, and --rest.
void read_parts(const Arguments& arguments, SplitRequest& request);

}  // namespace stratfold
