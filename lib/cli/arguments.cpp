#include "cli/arguments.hpp"

#include <algorithm>

#include "diag/diagnostic.hpp"
#include "exact/number.hpp"
#include "quota/share.hpp"
#include "text/ascii.hpp"

namespace stratfold {

Arguments::Arguments(std::vector<std::string> files) : files_(std::move(files)) {
  if (std::count(files_.begin(), files_.end(), "-") > 1)
    throw UsageError("standard input is named twice", {"give - once"});
}

void Arguments::add(const Option& option, std::vector<std::string> values) {
  for (const std::string& value : values) {
    if (option.is_list() || value == values.front()) continue;
    throw UsageError(
        concat("--", option.name, " is given as both ", quote(values.front()), " and ", quote(value)),
        {"keep one"});
  }
  given_[option.name] = {&option, std::move(values)};
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  return has(name) ? std::optional(given_.at(name).values.front()) : std::nullopt;
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  std::vector<std::string> items;
  if (!has(name)) return items;
  for (const std::string& value : given_.at(name).values) {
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

std::optional<std::uint64_t> Arguments::number(std::string_view name, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> digits = text(name);
  if (!digits) return std::nullopt;
  const std::optional<std::uint64_t> value = parse_count(*digits);
  if (value && *value >= least && *value <= most) return value;
  const bool open_ended = most == ~std::uint64_t{0} && (value || !is_digits(*digits));
  throw UsageError(concat("--", name, ' ', quote(*digits), " is not possible"),
                   {concat("give a whole number from ", least, open_ended ? " up" : concat(" to ", most))});
}

std::size_t Arguments::choice_index(std::string_view name) const {
  const auto& [option, values] = given_.at(name);
  const auto found = std::find(option->choices.begin(), option->choices.end(), values.front());
  if (found != option->choices.end()) return static_cast<std::size_t>(found - option->choices.begin());
  throw UsageError(
      concat("--", name, ' ', quote(values.front()), " is unknown"),
      {"pick one of " + some_of({option->choices.begin(), option->choices.end()}, option->choices.size())});
}

std::vector<std::string> Arguments::operator[](const Repeated& option) const {
  return has(option) ? given_.at(option.name).values : std::vector<std::string>();
}

void Arguments::at_most_one(Options options) const {
  for (const Option& option : options) exclusive(option, options);
}

void Arguments::exclusive(const Option& option, Options others) const {
  for (const Option& other : others) {
    if (other.name != option.name && has(option) && has(other))
      throw UsageError(concat("--", option.name, " and --", other.name, " contradict each other"),
                       {"drop one"});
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

void Arguments::at_most_one(OptionNames names) const {
  for (const std::string_view name : names) exclusive(name, names);
}

void Arguments::exclusive(std::string_view name, OptionNames others) const {
  for (const std::string_view other : others) {
    if (other != name && has(name) && has(other))
      throw UsageError(concat("--", name, " and --", other, " contradict each other; drop one"));
  }
}

void Arguments::refuse(OptionNames names, std::string_view why) const {
  for (const std::string_view name : names) {
    if (has(name)) throw UsageError(concat("--", name, ' ', why));
  }
}

void Arguments::refuse(const OptionGroup& group, std::string_view why) const {
  for (const Option& option : group.options) refuse({option.name}, why);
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
