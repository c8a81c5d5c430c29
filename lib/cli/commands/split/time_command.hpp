// What time-split and time-fold do once they know their cuts and where the rows go.
#pragma once

#include <optional>
#include <vector>

#include "cli/commands/split/time_options.hpp"
#include "cli/console/console.hpp"
#include "split/time/request.hpp"
#include "split/write/destination.hpp"

namespace stratfold {

namespace option {

extern const Switch plan;

}  // namespace option

// All of a tool's options, given those for its cuts and for its output.
std::vector<OptionGroup> time_tool_options(const OptionGroup& cuts, const OptionGroup& output);

std::vector<Option> absent_time_options();

// Prints the plan under --plan. Otherwise writes the rows, for all folds or for one, counted from 0.
ExitStatus cut_by_time(const Arguments& arguments, Console& console, const TimeRequest& request,
                       const Destination& destination, std::optional<std::size_t> fold = {});

}  // namespace stratfold
