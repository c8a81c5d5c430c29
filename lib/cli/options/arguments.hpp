// A parsed command line. Whatever is wrong with an option's value throws UsageError.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/exact/fraction.hpp"
#include "cli/options/tool.hpp"

namespace stratfold {

using Options = std::initializer_list<std::reference_wrapper<const Option>>;

class Arguments {
 public:
  Arguments(const Tool& tool, std::vector<std::string> files);
  void add(const Option& option, std::vector<std::string> values);

  const std::vector<std::string>& files() const { return files_; }
  // Throws std::logic_error for an option that the tool neither has nor lists as absent, since a slip of the
  // program would otherwise read as "not given". So does every other member.
  bool has(const Option& option) const;

  // Each is empty if the option is not given.
  std::optional<std::string> operator[](const Text& option) const { return value_of(option); }
  std::vector<std::string> operator[](const Repeated& option) const;
  std::vector<std::string> operator[](const List& option) const { return items(option); }
  std::optional<std::uint64_t> operator[](const Count& option) const;
  template <class Value>
  std::optional<Value> operator[](const Choice<Value>& option) const {
    return has(option) ? std::optional(option.meanings[choice_index(option)]) : std::nullopt;
  }

  // What stands between commas in any option's values, where "\," is a comma itself.
  std::vector<std::string> items(const Option& option) const;

  // For options that contradict each other, since each answers the same question.
  void at_most_one(Options options) const;
  // `option` works with none of `others`.
  void exclusive(const Option& option, Options others) const;
  // None of them may be given. The problem is the flag and then `why`.
  void refuse(Options options, std::string_view why, const Cures& cures) const;
  void refuse(const OptionGroup& section, std::string_view why, const Cures& cures) const;

 private:
  std::optional<std::string> value_of(const Option& option) const;
  std::size_t choice_index(const Option& option) const;

  std::vector<std::string> files_;
  std::set<std::string_view> known_;
  std::map<std::string_view, std::vector<std::string>> given_;
};

// Decimal digits, of any size. `flag` is for the message.
Integer whole_number(std::string_view flag, std::string_view text);
// A percentage or a fraction, from 0 to 1 unless `any_size`. A bare decimal below 1 is refused as ambiguous.
Fraction share_of(std::string_view flag, std::string_view text, bool any_size = false);

}  // namespace stratfold
