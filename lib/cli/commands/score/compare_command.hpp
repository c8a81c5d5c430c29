// The command behind fold-compare.
#pragma once

#include <vector>

#include "cli/options/tool.hpp"

namespace stratfold {

std::vector<OptionGroup> compare_options();
// Those that -h shows.
std::vector<Option> common_compare_options();
std::vector<Option> absent_compare_options();

ExitStatus run_comparison(const Arguments& arguments, Console& console);

}  // namespace stratfold
