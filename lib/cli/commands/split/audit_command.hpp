// The command behind strat-check.
#pragma once

#include <vector>

#include "cli/options/tool.hpp"

namespace stratfold {

std::vector<OptionGroup> audit_options();
// Those that -h shows.
std::vector<Option> common_audit_options();

ExitStatus run_audit(const Arguments& arguments, Console& console);

}  // namespace stratfold
