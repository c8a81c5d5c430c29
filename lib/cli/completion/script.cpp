#include "cli/completion/script.hpp"

#include <algorithm>
#include <map>

#include "base/text/ascii.hpp"
#include "base/text/message.hpp"

namespace stratfold {

std::string script_heading(const Tool& tool, std::string_view shell) {
  return concat("# ", shell, " completion for ", tool.name, ". Do not edit: `", tool.name, " --completion ",
                shell, "` writes it.\n");
}

std::vector<Option> all_options(const Tool& tool) {
  std::vector<Option> options;
  for (const OptionGroup& group : tool.groups)
    options.insert(options.end(), group.options.begin(), group.options.end());
  return options;
}

std::vector<std::string> flags_of(const Option& option) {
  if (!option.letter) return {concat("--", option.name)};
  return {concat('-', option.letter), concat("--", option.name)};
}

std::string filled_in(std::string_view text, const Tool& tool) {
  std::map<std::string_view, std::string> fillings;
  for (const char c : tool.name) fillings["@tool@"] += c == '-' ? '_' : c;
  for (const Option& option : all_options(tool)) {
    if (option.letter) fillings[option.value.empty() ? "@switches@" : "@letters@"] += option.letter;
    std::string& names = fillings["@names@"];
    if (!option.value.empty()) names += concat(names.empty() ? "" : "|", option.name);
  }
  std::string result(text);
  for (const auto& [blank, filling] : fillings) {
    for (std::size_t at = result.find(blank); at != result.npos; at = result.find(blank, at))
      result.replace(at, blank.size(), filling);
  }
  return result;
}

std::string backslashed(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != special.npos) result += '\\';
    result += c;
  }
  return result;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : concat(c);
  return word + '\'';
}

}  // namespace stratfold
