#include "base/text/message.hpp"
#include "cli/completion/functions.hpp"
#include "cli/completion/script.hpp"

namespace stratfold {
namespace {

std::string fish_word(std::string_view text) {
  return concat('\'', backslashed(text, "\\'"), '\'');
}

// The arguments of `complete` that describe the option's value.
std::string fish_value(const Option& option) {
  const std::string_view count = option.repeats ? "list" : "one";
  if (option.hint == ValueHint::column) return concat("-x -a '(__@tool@_columns ", count, ")'");
  if (option.hint == ValueHint::file) return "-r -F";
  if (option.hint == ValueHint::folder) return "-x -a '(__fish_complete_directories (__@tool@_typed))'";
  if (option.choices.empty()) return "-x";
  std::string command = concat("__@tool@_offer ", count);
  for (const std::string_view choice : option.choices)
    command += ' ' + backslashed(choice, " \\'\"$*?~#(){}[]<>&|;");
  return "-x -a " + fish_word(concat('(', command, ')'));
}

}  // namespace

std::string fish_completion(const Tool& tool) {
  std::string script = concat(script_heading(tool, "fish"), fish_functions);
  script += concat("\ncomplete -c ", tool.name, " -n __@tool@_peek\n");
  for (const Option& option : all_options(tool)) {
    script += concat("complete -c ", tool.name);
    if (option.letter) script += concat(" -s ", option.letter);
    script += concat(" -l ", option.name);
    if (!option.value.empty()) script += " -n __@tool@_peek " + fish_value(option);
    script += concat(" -d ", fish_word(option.help), '\n');
  }
  return filled_in(script, tool);
}

}  // namespace stratfold
