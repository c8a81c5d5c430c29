#include "cli/parser.hpp"

#include <getopt.h>

#include <algorithm>

#include "diag/diagnostic.hpp"
#include "text/nearest.hpp"

namespace stratfold {
namespace {

using LongOption = struct ::option;

// A tool's options in the form that getopt_long takes.
class GetoptTable {
 public:
  explicit GetoptTable(const Tool& tool) : tool_(tool) {
    for (const OptionGroup& section : tool.groups) {
      for (const Option& option : section.options) {
        options.push_back(&option);
        flags_.push_back(concat("--", option.name));
      }
    }
    for (std::size_t i = 0; i < options.size(); ++i) {
      const bool valued = !options[i]->value.empty();
      if (options[i]->letter) letters += concat(options[i]->letter, valued ? ":" : "");
      names.push_back({flags_[i].c_str() + 2, valued ? required_argument : no_argument, nullptr, code(i)});
    }
    names.push_back({});
  }

  // The place in `options` of the one for which getopt_long returned this.
  std::size_t place_of(int returned) const {
    std::size_t i = 0;
    while (code(i) != returned) ++i;
    return i;
  }

  // getopt_long takes abbreviations too, which would let a new flag break an old script.
  void require_known(std::string_view long_flag) const {
    if (std::ranges::count(flags_, long_flag) == 0) refuse_unknown(long_flag);
  }

  [[noreturn]] void refuse_unknown(std::string_view flag) const {
    const auto guess = flag.starts_with("--") ? did_you_mean(flag, flags_) : std::nullopt;
    throw UsageError(concat("unknown option ", quote(flag)),
                     {guess.value_or(concat("see ", tool_.name, " --help"))});
  }

  std::vector<const Option*> options;
  // "-" hands over each file where it stands, whatever the environment says; ":" silences getopt_long.
  std::string letters = "-:";
  std::vector<LongOption> names;

 private:
  int code(std::size_t i) const {
    return options[i]->letter ? options[i]->letter : 256 + static_cast<int>(i);
  }

  const Tool& tool_;
  std::vector<std::string> flags_;
};

}  // namespace

Arguments parse_arguments(const Tool& tool, const std::vector<std::string>& words) {
  const GetoptTable table(tool);
  std::vector<char*> argv(1);
  std::vector<std::string> copies = words;
  for (std::string& word : copies) argv.push_back(word.data());
  const int argc = static_cast<int>(argv.size());
  argv.push_back(nullptr);

  std::vector<std::string> files;
  std::vector<std::optional<std::vector<std::string>>> values(table.options.size());
  optind = 0;  // starts afresh
  for (int at = 1; at < argc; at = optind) {
    const int found = getopt_long(argc, argv.data(), table.letters.c_str(), table.names.data(), nullptr);
    if (found == -1) break;
    if (found == 1) {
      files.emplace_back(optarg);
      continue;
    }
    const std::string_view word = words[static_cast<std::size_t>(at) - 1];
    if (word.starts_with("--")) {
      const std::string_view flag = word.substr(0, word.find('='));
      table.require_known(flag);
      if (found == '?') throw UsageError(concat(flag, " takes no value"), {"drop the ="});
    }
    if (found == '?') table.refuse_unknown(word);
    if (found == ':') throw UsageError(concat(printable(word, 40), " needs a value"), {"add one after it"});
    const std::size_t place = table.place_of(found);
    if (!values[place]) values[place].emplace();
    if (!table.options[place]->value.empty()) values[place]->emplace_back(optarg);
  }
  files.insert(files.end(), argv.begin() + std::max(optind, 1), argv.begin() + argc);

  Arguments arguments(std::move(files));
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i]) arguments.add(*table.options[i], std::move(*values[i]));
  }
  return arguments;
}

}  // namespace stratfold
