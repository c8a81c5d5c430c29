#include "completion/script.hpp"
#include "text/message.hpp"

namespace stratfold {
namespace {

constexpr std::string_view functions = R"zsh(
# Offers the arguments after the first, which is "one", or "list" to offer them after a comma too. compadd
# quotes what it inserts, and evaluates nothing.
_stratfold_offer() {
  local expl
  [[ $1 == list ]] && compset -P '*[^\\],'
  _wanted values expl value compadd -- "${@:2}"
}

# Offers the columns of the first regular file. _arguments has put the options in `opt_args`, still quoted,
# and with one more backslash before each colon and backslash; its `line` lacks the files after the cursor.
_stratfold_columns() {
  local i file flag name only_files MATCH MBEGIN MEND
  local -a reading names
  for flag in -d --delimiter --skip --encoding; do
    (( $+opt_args[$flag] )) && reading+=($flag "${(Q)${opt_args[$flag]//(#m)\\?/$MATCH[2]}}")
  done
  for (( i = 2; i <= $#words; i++ )); do
    file=${${(Q)words[i]}/#\~\//$HOME/}
    if [[ -n $only_files || $file != -* ]]; then
      [[ $file != - && -f $file ]] && break
    elif [[ $file == -- ]]; then
      only_files=yes
    elif [[ $file == (-[@switches@]#[@letters@]|--(@names@)) ]]; then
      (( i++ ))
    fi
  done
  (( i <= $#words )) || return
  command ${${(Q)words[1]}/#\~\//$HOME/} --list-columns "$reading[@]" -- $file 2>/dev/null </dev/null |
    while IFS= read -r name; do
      [[ $name == (<->|<->-|-<->|<->-<->|name:*) ]] && name=name:$name
      names+=(${name//,/\\,})
    done
  _stratfold_offer $1 $names
}
)zsh";

// What _arguments runs to offer the option's values. The space in front keeps it from adding arguments.
std::string action(const Option& option) {
  const std::string_view count = option.is_list() ? "list" : "one";
  if (option.hint == ValueHint::column) return concat(" _stratfold_columns ", count);
  if (option.hint == ValueHint::file) return "_files";
  if (option.hint == ValueHint::folder) return "_path_files -/";
  if (option.choices.empty()) return " ";
  std::string command = concat(" _stratfold_offer ", count);
  for (const std::string_view choice : option.choices) command += ' ' + shell_word(choice);
  return backslashed(command, ":");
}

// Such as (-w --weight)-w+[help]:COL:action, where the flags in brackets are not offered after this one.
std::string specification(const Option& option, const std::string& flag) {
  const std::string repeats = option.is_list() ? "*"
                              : option.letter  ? concat("(-", option.letter, " --", option.name, ')')
                                               : "";
  const std::string help = concat('[', backslashed(option.help, "\\[]"), ']');
  if (option.value.empty()) return concat(repeats, flag, help);
  return concat(repeats, flag, flag.starts_with("--") ? '=' : '+', help, ':', option.value, ':',
                action(option));
}

}  // namespace

std::string zsh_completion(const Tool& tool) {
  std::string script =
      concat("#compdef ", tool.name, '\n', script_heading(tool, "zsh"), filled_in(functions, tool));
  script += "\n_arguments -s -S \\\n";
  for (const Option& option : all_options(tool)) {
    for (const std::string& flag : flags_of(option))
      script += concat("  ", shell_word(specification(option, flag)), " \\\n");
  }
  return script + "  '*:file:_files'\n";
}

}  // namespace stratfold
