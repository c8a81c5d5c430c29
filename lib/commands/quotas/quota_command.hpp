// What strat-pct and strat-count share.
#pragma once

#include <vector>

#include "cli/tool.hpp"
#include "exact/fraction.hpp"

namespace stratfold {

namespace option {

extern const Choice<Rounding> round;
extern const Count at_least;

}  // namespace option

// Those two.
std::vector<Option> rounding_options();

// All the options of a tool whose query is this one.
std::vector<OptionGroup> quota_options(const Option& query);

// The query is --percent or else --size.
ExitStatus run_quotas(const Arguments& arguments, Console& console, bool by_percent);

}  // namespace stratfold
