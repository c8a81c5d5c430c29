// Splits a command line into options and files.
#pragma once

#include <string>
#include <vector>

#include "cli/options/arguments.hpp"
#include "cli/options/tool.hpp"

namespace stratfold {

// The words follow the tool's name. Throws UsageError.
Arguments parse_arguments(const Tool& tool, const std::vector<std::string>& words);

}  // namespace stratfold
