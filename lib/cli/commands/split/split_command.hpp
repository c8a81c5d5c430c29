// All that strat-split and strat-fold do once they know their parts.
#pragma once

#include <vector>

#include "cli/console/console.hpp"
#include "cli/options/arguments.hpp"
#include "split/methods/request.hpp"
#include "split/write/destination.hpp"

namespace stratfold {

namespace option {

extern const Count seed;
extern const List key, keep_together;
extern const Switch stable;

}  // namespace option

// All the options of a tool that splits, after its own.
std::vector<OptionGroup> split_options(const OptionGroup& own);

// They have no -g, which users of other tools expect.
std::vector<ForeignFlags> foreign_split_flags();

// For a request whose parts and shape are set.
ExitStatus run_split(const Arguments& arguments, Console& console, SplitRequest request,
                     const Destination& destination);

}  // namespace stratfold
