// The only file that includes CLI11. Every value is bound as a string and read by Arguments, since CLI11
// would take 010 for 8 and -1 for 2^64 - 1.
#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "diag/diagnostic.hpp"

namespace stratfold {
namespace {

struct Binding {
  const Option* option;
  const CLI::Option* parsed;
};

// CLI11 takes the word after "--na=" for its value, and gives some values and file names a meaning of its
// own:
// "[a,b]", "{}", "%%". So an empty value becomes a word, and such words get a byte in front that no argument
// has.
constexpr char guard = '\0';

std::vector<std::string> guarded_words(const std::vector<std::string>& words, const CLI::App& app) {
  std::vector<std::string> result;
  bool only_files = false;
  bool is_value = false;
  const auto takes_value = [&](const std::string& flag) {
    const CLI::Option* option = app.get_option_no_throw(flag);
    return option && option->get_items_expected_max() > 0;
  };
  for (const std::string& word : words) {
    if (std::exchange(is_value, false) || only_files || word.size() < 2 || word[0] != '-') {
      result.push_back(guard + word);
    } else if (word == "--") {
      only_files = true;
    } else if (const std::size_t equals = word.find('='); word[1] == '-' && equals != word.npos) {
      result.push_back(word.substr(0, equals));
      if (takes_value(result.back())) {
        result.push_back(guard + word.substr(equals + 1));
      } else if (app.get_option_no_throw(result.back())) {
        throw UsageError(concat(result.back(), " takes no value; drop the ="));
      }
    } else {
      result.push_back(word);
      // Of a run of letters such as -qc, only the last can want the next word.
      std::size_t letter = 1;
      while (word[1] != '-' && letter + 1 < word.size() && !takes_value({'-', word[letter]})) ++letter;
      is_value =
          word[1] == '-' ? takes_value(word) : letter + 1 == word.size() && takes_value({'-', word[letter]});
    }
  }
  if (is_value) throw UsageError(concat(printable(words.back(), 40), " needs a value; add one after it"));
  std::reverse(result.begin(), result.end());
  return result;
}

std::vector<std::string> unguarded(std::vector<std::string> words) {
  for (std::string& word : words) word.erase(0, word.starts_with(guard));
  return words;
}

}  // namespace

Arguments parse_arguments(const Tool& tool, const std::vector<std::string>& words) {
  if (words.empty()) return Arguments({});
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<Binding> bindings;
  for (const OptionGroup& group : tool.groups) {
    for (const Option& option : group.options) {
      const std::string flags =
          concat(option.letter ? concat('-', option.letter, ',') : "", "--", option.name);
      CLI::Option* parsed = option.value.empty()
                                ? app.add_flag(flags)
                                : app.add_option(flags)->expected(1)->allow_extra_args(false);
      bindings.push_back({&option, parsed->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)});
    }
  }
  try {
    app.parse(guarded_words(words, app));
  } catch (const CLI::Error& error) {
    throw UsageError(concat(printable(error.what(), 200), "; see ", tool.name, " --help"));
  }
  const std::vector<std::string> rest = app.remaining();
  for (const std::string& word : rest) {
    if (!word.starts_with(guard))
      throw UsageError(concat("unknown option ", quote(word), "; see ", tool.name, " --help"));
  }
  Arguments arguments(unguarded(rest));
  for (const auto& [option, parsed] : bindings) {
    if (parsed->count() > 0)
      arguments.add(*option,
                    option->value.empty() ? std::vector<std::string>() : unguarded(parsed->results()));
  }
  return arguments;
}

}  // namespace stratfold
