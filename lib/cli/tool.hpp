// A tool is a table of options and a function. The table drives parsing, --help and the completions.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace stratfold {

class Arguments;
class Console;

enum ExitStatus : std::uint8_t { done = 0, bad_input = 1, bad_usage = 2, audit_failed = 3 };

// What a shell can offer for an option's value, besides its choices.
enum class ValueHint : std::uint8_t { none, column, file, folder };

struct Option {
  char letter;             // or 0
  std::string_view name;   // without dashes
  std::string_view value;  // what --help calls it; empty for a switch. A LIST may be given more than once.
  std::string_view help;
  ValueHint hint = ValueHint::none;
  std::vector<std::string_view> choices = {};

  bool is_list() const { return value == "LIST"; }
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct Tool {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usages;  // each without the tool's name
  std::vector<OptionGroup> groups;       // run_tool adds the options that all tools have
  std::vector<std::string_view> examples;
  ExitStatus (*run)(const Arguments&, Console&);
};

// All of main.
int run_tool(Tool tool, int argc, char** argv);

}  // namespace stratfold
