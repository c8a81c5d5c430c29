#include "base/text/message.hpp"
#include "cli/completion/functions.hpp"
#include "cli/completion/script.hpp"

namespace stratfold {
namespace {

// The command that offers the option's values, if there is any to offer.
std::string bash_action(const Option& option) {
  const std::string_view count = option.repeats ? "list" : "one";
  if (option.hint == ValueHint::column) return concat("_stratfold_columns ", count);
  if (option.hint == ValueHint::file) return "compopt -o default";
  if (option.hint == ValueHint::folder) return "compopt -o dirnames";
  if (option.choices.empty()) return {};
  std::string command = concat("_stratfold_offer ", count);
  for (const std::string_view choice : option.choices) command += ' ' + shell_word(choice);
  return command;
}

}  // namespace

std::string bash_completion(const Tool& tool) {
  std::string flags;
  std::string valued;
  std::string cases;
  for (const Option& option : all_options(tool)) {
    std::string pattern;
    for (const std::string& flag : flags_of(option)) {
      flags += ' ' + flag;
      if (!option.value.empty()) valued += concat(valued.empty() ? "" : " ", flag);
      pattern += concat(pattern.empty() ? "" : " | ", flag);
    }
    if (const std::string command = bash_action(option); !command.empty())
      cases += concat("    ", pattern, ") ", command, " ;;\n");
  }
  const std::string function = filled_in("_@tool@", tool);

  std::string script = concat(script_heading(tool, "bash"), bash_functions);
  script += concat('\n', function, "_offer() {\n  case $1 in\n");
  script += concat("    flag) _stratfold_offer one", flags, " ;;\n");
  script += concat("    file) compopt -o default ;;\n", cases, "  esac\n}\n");
  script += concat('\n', function, "() {\n");
  script += concat("  _stratfold_complete ", function, "_offer '", valued, "' \"${2-}\"\n}\n");
  return script + concat("\ncomplete -F ", function, ' ', tool.name, '\n');
}

}  // namespace stratfold
