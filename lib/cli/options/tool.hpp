// A tool is a table of options and a function. The table drives parsing, --help and the completions.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cli/options/option.hpp"

namespace stratfold {

class Arguments;
class Console;

enum ExitStatus : std::uint8_t { done = 0, bad_input = 1, bad_usage = 2, audit_failed = 3 };

// Flags that users bring from other tools, and what to tell them.
struct ForeignFlags {
  std::vector<std::string_view> flags;
  std::string_view cure;
};

struct Tool {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usages;  // each without the tool's name
  std::vector<OptionGroup> groups;       // run_tool adds the options that all tools have
  std::vector<Option> common = {};       // those that -h shows
  std::vector<Option> absent = {};       // those that it lacks, though code that it shares asks about them
  std::vector<ForeignFlags> foreign = {};
  std::vector<std::string_view> examples;
  ExitStatus (*run)(const Arguments&, Console&);
};

}  // namespace stratfold
