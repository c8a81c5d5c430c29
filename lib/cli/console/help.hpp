// What a tool says about itself.
#pragma once

#include <string>

#include "cli/options/tool.hpp"

namespace stratfold {

// A few lines that point to -h and --help.
std::string usage_text(const Tool& tool);
// For -h: the tool's common options and its first example. It must fit 40 lines.
std::string short_help_text(const Tool& tool);
// For --help: every option and example. Both fit 80 columns.
std::string help_text(const Tool& tool);

}  // namespace stratfold
