// All of a tool's main: the options that every tool has, and the way from a failure to an exit status.
#pragma once

#include "cli/options/tool.hpp"

namespace stratfold {

int run_tool(Tool tool, int argc, char** argv);

}  // namespace stratfold
