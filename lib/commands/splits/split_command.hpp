// What strat-split, strat-fold and strat-check share.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "assign/request.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "records/request.hpp"

namespace stratfold {

// -c, --bins and --no-strata.
OptionGroup strata_options();
// Adds the label's use to the request, and returns the number of bins, or 0.
std::uint64_t use_strata(const Arguments& arguments, TableRequest& request,
                         std::optional<Handle<NumberColumn>>& binned);

// All the options of a tool that splits, after its own.
std::vector<OptionGroup> split_options(const OptionGroup& own);

// Completes a request whose parts and repeats are set, and carries it out. `column` is the default for
// --into.
ExitStatus run_split(const Arguments& arguments, Console& console, SplitRequest request,
                     std::string_view column);

}  // namespace stratfold
