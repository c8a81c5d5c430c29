#include "base/text/message.hpp"
#include "cli/completion/functions.hpp"
#include "cli/completion/script.hpp"

namespace stratfold {
namespace {

// What _arguments runs to offer the option's values. The space in front keeps it from adding arguments.
std::string zsh_action(const Option& option) {
  const std::string_view count = option.repeats ? "list" : "one";
  if (option.hint == ValueHint::column) return concat(" _stratfold_columns ", count);
  if (option.hint == ValueHint::file) return "_files";
  if (option.hint == ValueHint::folder) return "_path_files -/";
  if (option.choices.empty()) return " ";
  std::string command = concat(" _stratfold_offer ", count);
  for (const std::string_view choice : option.choices) command += ' ' + shell_word(choice);
  return backslashed(command, ":");
}

// Such as (-w --weight)-w+[help]:COL:action, where the flags in brackets are not offered after this one.
std::string zsh_specification(const Option& option, const std::string& flag) {
  const std::string repeats = option.repeats  ? "*"
                              : option.letter ? concat("(-", option.letter, " --", option.name, ')')
                                              : "";
  const std::string help = concat('[', backslashed(option.help, "\\[]"), ']');
  if (option.value.empty()) return concat(repeats, flag, help);
  return concat(repeats, flag, flag.starts_with("--") ? '=' : '+', help, ':', option.value, ':',
                zsh_action(option));
}

}  // namespace

std::string zsh_completion(const Tool& tool) {
  std::string script =
      concat("#compdef ", tool.name, '\n', script_heading(tool, "zsh"), filled_in(zsh_functions, tool));
  script += "\n_arguments -s -S \\\n";
  for (const Option& option : all_options(tool)) {
    for (const std::string& flag : flags_of(option))
      script += concat("  ", shell_word(zsh_specification(option, flag)), " \\\n");
  }
  return script + "  '*:file:_files'\n";
}

}  // namespace stratfold
