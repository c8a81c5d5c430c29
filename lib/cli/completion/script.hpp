// Completion scripts, written from a tool's option table. Each script stands alone: the functions of
// completions/functions.SHELL, and then the tool's options.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/options/tool.hpp"

namespace stratfold {

std::string bash_completion(const Tool& tool);
std::string zsh_completion(const Tool& tool);
std::string fish_completion(const Tool& tool);

// What the three share.

// The comment at the top.
std::string script_heading(const Tool& tool, std::string_view shell);
std::vector<Option> all_options(const Tool& tool);
// "-c" if it has a letter, and "--column".
std::vector<std::string> flags_of(const Option& option);
// Fixed text, with these filled in: @tool@, its name with _ for -; @switches@, the letters of the options
// that take no value; @letters@, those of the options that take one; @names@, their long names, between bars.
std::string filled_in(std::string_view text, const Tool& tool);
// The text with a backslash before each of the `special` characters.
std::string backslashed(std::string_view text, std::string_view special);
// One word of bash or zsh, in quotes if it needs them.
std::string shell_word(std::string_view text);

}  // namespace stratfold
