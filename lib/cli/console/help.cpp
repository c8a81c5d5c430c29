#include "cli/console/help.hpp"

#include <algorithm>
#include <utility>

#include "base/text/ascii.hpp"
#include "base/text/message.hpp"

namespace stratfold {
namespace {

constexpr std::size_t help_width = 79;
constexpr std::size_t help_column = 28;

std::string usage_lines(const Tool& tool) {
  std::string text;
  for (const std::string_view usage : tool.usages)
    text += concat(text.empty() ? "Usage: " : "       ", tool.name, ' ', usage, '\n');
  return text;
}

std::string option_help(const Option& option) {
  std::string line = concat(option.letter ? concat("  -", option.letter, ", ") : "      ", "--", option.name,
                            ' ', option.value, ' ');
  std::string text;
  const auto break_line = [&] {
    line.resize(line.find_last_not_of(' ') + 1);
    text += std::exchange(line, {}) + '\n';
  };
  if (line.size() > help_column) break_line();
  for (const std::string_view word : split_at(option.help, ' ')) {
    if (line.size() + word.size() > help_width) break_line();
    line.resize(std::max(line.size(), help_column), ' ');
    line += concat(word, ' ');
  }
  break_line();
  return text;
}

}  // namespace

std::string usage_text(const Tool& tool) {
  return concat(usage_lines(tool), "Run '", tool.name, " -h' for the common options, or --help for all.\n");
}

std::string short_help_text(const Tool& tool) {
  std::string text = concat(tool.name, ": ", tool.summary, "\n\n", usage_lines(tool), "\nCommon options:\n");
  for (const Option& option : tool.common) text += option_help(option);
  return text + concat("\nExample:\n  ", tool.examples.front(), "\n\nFor every option, run '", tool.name,
                       " --help' or 'man ", tool.name, "'.\n");
}

std::string help_text(const Tool& tool) {
  std::string text = concat(tool.name, ": ", tool.summary, "\n\n", usage_lines(tool));
  for (const OptionGroup& group : tool.groups) {
    text += concat('\n', group.title, ":\n");
    for (const Option& option : group.options) text += option_help(option);
  }
  text += concat(
      "\nNo FILE, or -, is standard input. A LIST is comma-separated, and its flag may\nbe repeated. The "
      "manual is ",
      tool.name, "(1), stratfold(7) and\nstratfold-table(5).\n\nExamples:\n");
  for (const std::string_view example : tool.examples) text += concat("  ", example, '\n');
  return text;
}

}  // namespace stratfold
