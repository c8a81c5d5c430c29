#include "cli/options/arguments.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/diag/diagnostic.hpp"
#include "base/exact/number.hpp"
#include "base/text/ascii.hpp"
#include "quota/share.hpp"

namespace stratfold {

Arguments::Arguments(const Tool& tool, std::vector<std::string> files) : files_(std::move(files)) {
  for (const OptionGroup& section : tool.groups) {
    for (const Option& option : section.options) known_.insert(option.name);
  }
  for (const Option& option : tool.absent) known_.insert(option.name);
  if (std::count(files_.begin(), files_.end(), "-") > 1)
    throw UsageError("standard input is named twice", {"give - once"});
}

void Arguments::add(const Option& option, std::vector<std::string> values) {
  for (const std::string& value : values) {
    if (option.repeats || value == values.front()) continue;
    throw UsageError(
        concat("--", option.name, " is given as both ", quote(values.front()), " and ", quote(value)),
        {"keep one"});
  }
  given_[option.name] = std::move(values);
}

bool Arguments::has(const Option& option) const {
  if (!known_.contains(option.name)) throw std::logic_error(concat("the tool has no --", option.name));
  return given_.contains(option.name);
}

std::optional<std::string> Arguments::value_of(const Option& option) const {
  return has(option) ? std::optional(given_.at(option.name).front()) : std::nullopt;
}

std::vector<std::string> Arguments::items(const Option& option) const {
  std::vector<std::string> items;
  if (!has(option)) return items;
  for (const std::string& value : given_.at(option.name)) {
    items.emplace_back();
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] == ',') {
        items.emplace_back();
      } else {
        items.back() += value[i += value.compare(i, 2, "\\,") == 0];
      }
    }
  }
  return items;
}

std::optional<std::uint64_t> Arguments::operator[](const Count& option) const {
  const std::optional<std::string> digits = value_of(option);
  if (!digits) return std::nullopt;
  const std::optional<std::uint64_t> value = parse_count(*digits);
  if (value && *value >= option.least && *value <= option.most) return value;
  const bool open_ended = option.most == ~std::uint64_t{0} && (value || !is_digits(*digits));
  throw UsageError(
      concat("--", option.name, ' ', quote(*digits), " is not possible"),
      {concat("give a whole number from ", option.least, open_ended ? " up" : concat(" to ", option.most))});
}

std::size_t Arguments::choice_index(const Option& option) const {
  const std::string& word = given_.at(option.name).front();
  const std::vector<std::string_view>& choices = option.choices;
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw UsageError(concat("--", option.name, ' ', quote(word), " is unknown"),
                   {"pick one of " + some_of({choices.begin(), choices.end()}, choices.size())});
}

std::vector<std::string> Arguments::operator[](const Repeated& option) const {
  return has(option) ? given_.at(option.name) : std::vector<std::string>();
}

void Arguments::at_most_one(Options options) const {
  const Option* given = nullptr;
  for (const Option& option : options) {
    if (!has(option)) continue;
    if (given)
      throw UsageError(concat("--", given->name, " and --", option.name, " contradict each other"),
                       {"drop one"});
    given = &option;
  }
}

void Arguments::exclusive(const Option& option, Options others) const {
  for (const Option& other : others) {
    if (has(option) && has(other))
      throw UsageError(concat("--", option.name, " does not work with --", other.name), {"drop one"});
  }
}

void Arguments::refuse(Options options, std::string_view why, const Cures& cures) const {
  for (const Option& option : options) {
    if (has(option)) throw UsageError(concat("--", option.name, ' ', why), cures);
  }
}

void Arguments::refuse(const OptionGroup& section, std::string_view why, const Cures& cures) const {
  for (const Option& option : section.options) refuse({std::cref(option)}, why, cures);
}

Integer whole_number(std::string_view flag, std::string_view text) {
  if (const auto number = parse_whole(text)) return *number;
  throw UsageError(concat(flag, ' ', quote(text), " is not a number of rows"),
                   {"give a whole number from 0 up"});
}

Fraction share_of(std::string_view flag, std::string_view text, bool any_size) {
  const std::optional<Fraction> share = parse_share(text);
  if (!share || *share < Fraction{0} || (!any_size && *share > Fraction{1})) {
    throw UsageError(concat(flag, ' ', quote(text), " is not a percentage", any_size ? "" : " from 0 to 100"),
                     {"write 20, 12.5% or 1/3"});
  }
  if (text.find_first_of("%/") == text.npos && *share > Fraction{0} && *share < Fraction{1, 100}) {
    const std::string as_percent = Size{*share * Fraction{100}}.text();
    throw UsageError(concat(flag, ' ', quote(text), " could be a share or a percentage"),
                     {concat("write ", printable(as_percent, 40), " or ", printable(text, 40), '%')});
  }
  return *share;
}

}  // namespace stratfold
