// The only file that includes CLI11. Every value is bound as a string and read by Arguments, since CLI11
// would take 010 for 8 and -1 for 2^64 - 1.
#include "cli/options/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>
#include <utility>

#include "base/diag/diagnostic.hpp"
#include "base/text/nearest.hpp"

namespace stratfold {
namespace {

struct ParsedOption {
  const Option* option;
  const CLI::Option* parsed;
};

// CLI11 takes the word after "--na=" for its value, and gives some values and file names a meaning of its
// own, such as "[a,b]", "[[aabb]]", "{}" and "%%". So every value becomes a word of its own, and values and
// files get a byte in front that no argument has.
constexpr char value_guard = '\0';

// A word that starts with a dash: its flags, and any value that is attached to them.
struct FlagWord {
  std::string flags;
  bool wants_value = false;
  std::optional<std::string> value = {};
};

FlagWord split_flag_word(const std::string& word, const CLI::App& app) {
  const auto takes_value = [&](const std::string& flag) {
    const CLI::Option* option = app.get_option_no_throw(flag);
    return option && option->get_items_expected_max() > 0;
  };
  if (word.starts_with("--")) {
    const std::size_t equals = word.find('=');
    const std::string flag = word.substr(0, equals);
    if (equals == word.npos || !app.get_option_no_throw(flag)) return {flag, takes_value(flag)};
    if (!takes_value(flag)) throw UsageError(concat(flag, " takes no value"), {"drop the ="});
    return {flag, true, word.substr(equals + 1)};
  }
  // In a run of letters such as -qcy, the first that takes a value takes all that follows.
  for (std::size_t end = 2; end <= word.size(); ++end) {
    if (!takes_value({'-', word[end - 1]})) continue;
    return end == word.size() ? FlagWord{word, true} : FlagWord{word.substr(0, end), true, word.substr(end)};
  }
  return {word};
}

std::vector<std::string> guarded_words(const std::vector<std::string>& words, const CLI::App& app) {
  std::vector<std::string> result;
  bool only_files = false;
  bool is_value = false;
  for (const std::string& word : words) {
    if (std::exchange(is_value, false) || only_files || word.size() < 2 || word[0] != '-') {
      result.push_back(value_guard + word);
    } else if (word == "--") {
      only_files = true;
    } else {
      const auto [flags, wants_value, value] = split_flag_word(word, app);
      result.push_back(flags);
      if (value) result.push_back(value_guard + *value);
      is_value = wants_value && !value;
    }
  }
  if (is_value) throw UsageError(concat(printable(words.back(), 40), " needs a value"), {"add one after it"});
  std::reverse(result.begin(), result.end());
  return result;
}

UsageError unknown_option(const std::string& flag, const Tool& tool, const std::vector<ParsedOption>& known) {
  // What is left of a run of letters starts with the unknown one.
  const std::string_view name = flag.starts_with("--") ? flag : std::string_view(flag).substr(0, 2);
  for (const ForeignFlags& foreign : tool.foreign) {
    if (std::ranges::count(foreign.flags, name) > 0)
      return UsageError(concat("unknown option ", quote(name)), {std::string(foreign.cure)});
  }
  std::vector<std::string> flags;
  flags.reserve(known.size());
  for (const ParsedOption& each : known) flags.push_back(concat("--", each.option->name));
  const auto guess = flag.starts_with("--") ? did_you_mistype(flag, flags) : std::nullopt;
  return UsageError(concat("unknown option ", quote(flag)),
                    {guess.value_or(concat("see ", tool.name, " --help"))});
}

std::vector<std::string> unguarded(std::vector<std::string> words) {
  for (std::string& word : words) word.erase(0, word.starts_with(value_guard));
  return words;
}

}  // namespace

Arguments parse_arguments(const Tool& tool, const std::vector<std::string>& words) {
  if (words.empty()) return Arguments(tool, {});
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<ParsedOption> bindings;
  for (const OptionGroup& section : tool.groups) {
    for (const Option& option : section.options) {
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
    throw UsageError(printable(error.what(), 200), {concat("see ", tool.name, " --help")});
  }
  const std::vector<std::string> rest = app.remaining();
  for (const std::string& word : rest) {
    if (!word.starts_with(value_guard)) throw unknown_option(word, tool, bindings);
  }
  Arguments arguments(tool, unguarded(rest));
  for (const auto& [option, parsed] : bindings) {
    if (parsed->count() > 0)
      arguments.add(*option,
                    option->value.empty() ? std::vector<std::string>() : unguarded(parsed->results()));
  }
  return arguments;
}

}  // namespace stratfold
