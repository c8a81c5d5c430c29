// The options of a command line. Each is declared once, as a constant whose type says how its value is read.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace stratfold {

// What a shell can offer for an option's value, besides its choices.
enum class ValueHint : std::uint8_t { none, column, file, folder };

// What parsing, help and completion need to know.
struct Option {
  char letter;             // or 0
  std::string_view name;   // without dashes
  std::string_view value;  // what --help calls it; empty for a switch
  std::string_view help;
  ValueHint hint = ValueHint::none;
  std::vector<std::string_view> choices = {};
  bool repeats = false;  // it may be given several values
};

struct Switch : Option {
  Switch(char short_name, std::string_view long_name, std::string_view about);
};

// One value. Its `suggestions` are for completion, and bind no one.
struct Text : Option {
  Text(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
       ValueHint value_hint = ValueHint::none, std::vector<std::string_view> suggestions = {});
};

// A value each time that it is given, commas and all.
struct Repeated : Option {
  Repeated(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
           ValueHint value_hint = ValueHint::none);
};

// Items between commas, over all the times that it is given.
struct List : Option {
  List(char short_name, std::string_view long_name, std::string_view about,
       ValueHint value_hint = ValueHint::none, std::vector<std::string_view> suggestions = {});
};

// A whole number within bounds.
struct Count : Option {
  Count(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
        std::uint64_t from, std::uint64_t to = ~std::uint64_t{0});
  std::uint64_t least;
  std::uint64_t most;
};

// One of some words, each of which stands for a value.
template <class Value>
struct Choice : Option {
  Choice(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
         std::initializer_list<std::pair<std::string_view, Value>> words)
      : Option{short_name, long_name, value_name, about} {
    for (const auto& [word, meaning] : words) {
      choices.push_back(word);
      meanings.push_back(meaning);
    }
  }
  std::vector<Value> meanings;
};

// The options for one task, under a heading.
struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

}  // namespace stratfold
