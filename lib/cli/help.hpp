// What a tool says about itself.
#pragma once

#include <string>

#include "cli/tool.hpp"

namespace stratfold {

// A few lines that point to --help.
std::string usage_text(const Tool& tool);
// Fits 80 columns.
std::string help_text(const Tool& tool);

}  // namespace stratfold
