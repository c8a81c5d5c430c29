// Splits a command line into options and files.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/tool.hpp"

namespace stratfold {

// The words follow the tool's name. Throws UsageError.
Arguments parse_arguments(const Tool& tool, const std::vector<std::string>& words);

}  // namespace stratfold
