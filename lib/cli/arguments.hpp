// A parsed command line. Whatever is wrong with an option's value throws UsageError.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/tool.hpp"
#include "diag/diagnostic.hpp"
#include "exact/fraction.hpp"

namespace stratfold {

using Options = std::initializer_list<std::reference_wrapper<const Option>>;
using OptionNames = std::initializer_list<std::string_view>;

class Arguments {
 public:
  explicit Arguments(std::vector<std::string> files);
  void add(const Option& option, std::vector<std::string> values);

  const std::vector<std::string>& files() const { return files_; }
  bool has(const Option& option) const { return given_.contains(option.name); }

  // Each is empty if the option is not given.
  std::optional<std::string> operator[](const Text& option) const { return text(option.name); }
  std::vector<std::string> operator[](const Repeated& option) const;
  std::vector<std::string> operator[](const List& option) const { return list(option.name); }
  std::optional<std::uint64_t> operator[](const Count& option) const {
    return number(option.name, option.least, option.most);
  }
  template <class Value>
  std::optional<Value> operator[](const Choice<Value>& option) const {
    return has(option) ? std::optional(option.meanings[choice_index(option.name)]) : std::nullopt;
  }

  void at_most_one(Options options) const;
  // `option` goes with none of `others`.
  void exclusive(const Option& option, Options others) const;
  // None of them may be given. The problem is the flag and then `why`.
  void refuse(Options options, std::string_view why, const Cures& cures) const;
  void refuse(const OptionGroup& section, std::string_view why, const Cures& cures) const;

  // By name: to be removed.
  bool has(std::string_view name) const { return given_.contains(name); }

  std::optional<std::string> text(std::string_view name) const;
  // The items of all its occurrences.
  std::vector<std::string> list(std::string_view name) const;
  std::optional<std::uint64_t> number(std::string_view name, std::uint64_t least,
                                      std::uint64_t most = ~std::uint64_t{0}) const;
  // The value's position among the option's choices, as an enumerator.
  template <class Enum>
  std::optional<Enum> choice(std::string_view name) const {
    return has(name) ? std::optional(static_cast<Enum>(choice_index(name))) : std::nullopt;
  }

  void at_most_one(OptionNames names) const;
  // `name` goes with none of `others`.
  void exclusive(std::string_view name, OptionNames others) const;
  // None of them may be given; the message is the flag and then `why`.
  void refuse(OptionNames names, std::string_view why) const;
  void refuse(const OptionGroup& group, std::string_view why) const;

 private:
  struct Given {
    const Option* option;
    std::vector<std::string> values;
  };

  std::size_t choice_index(std::string_view name) const;

  std::vector<std::string> files_;
  std::map<std::string_view, Given> given_;
};

// Decimal digits, of any size. `flag` is for the message.
Integer whole_number(std::string_view flag, std::string_view text);
// A percentage or a fraction, from 0 to 1 unless `any_size`. A bare decimal below 1 is refused as ambiguous.
Fraction share_of(std::string_view flag, std::string_view text, bool any_size = false);

}  // namespace stratfold
