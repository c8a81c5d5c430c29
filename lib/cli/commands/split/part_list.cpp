#include "cli/commands/split/part_list.hpp"

#include <algorithm>
#include <set>

#include "base/text/ascii.hpp"
#include "base/text/missing.hpp"
#include "cli/options/arguments.hpp"
#include "split/write/destination.hpp"

namespace stratfold {

std::vector<std::pair<std::string, std::string>> named_items(const std::vector<std::string>& items,
                                                             std::string_view example) {
  std::vector<std::pair<std::string, std::string>> named;
  for (const std::string_view item : items) {
    const std::size_t equals = item.find('=');
    if (equals == item.npos)
      throw UsageError(concat("--part ", quote(item), " is not NAME=SIZE"),
                       {concat("write, say, ", example)});
    named.emplace_back(trim(item.substr(0, equals)), trim(item.substr(equals + 1)));
  }
  return named;
}

void check_part_names(const std::vector<std::string>& names) {
  if (names.size() > max_parts) throw UsageError("there are over 10,000 parts", {"ask for fewer"});
  const auto allowed = [](char c) { return is_alphanumeric(c) || c == '_' || c == '-'; };
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (name.empty() || !std::ranges::all_of(name, allowed))
      throw UsageError(quote(name) + " cannot name a part", {"use ASCII letters, digits, _ and -"});
    if (name == unlabelled_name || MissingMarks().in_text_column(name))
      throw UsageError(quote(name) + " stands for rows that are in no part", {"choose another name"});
    if (!seen.insert(name).second)
      throw UsageError("two parts have the name " + quote(name), {"name each once"});
  }
}

Size parse_part_size(std::string_view text) {
  for (const std::string_view unit : {"rows", "row"}) {
    if (text.ends_with(unit))
      return {{whole_number("--part", trim(text.substr(0, text.size() - unit.size())))}, false};
  }
  if (text.find_first_of("%/") != text.npos) return {share_of("--part", text)};
  // A bare 0.2 is more likely a fifth than 0.2%, so it is not echoed as a percentage.
  const std::optional<Fraction> share = parse_share(text);
  const std::string number = share && *share >= Fraction{1, 100} ? printable(text, 20) : "10";
  throw UsageError(concat("the size ", quote(text), " has no unit"),
                   {concat("write a share, such as ", number, "% or 1/10"),
                    concat("a number of rows, such as ", is_digits(number) ? number : "500", "rows")});
}

bool shares_are_whole(const std::vector<Size>& sizes) {
  std::vector<Fraction> shares;
  bool has_rows = false;
  for (const Size& size : sizes) {
    if (size.is_share) shares.push_back(size.amount);
    has_rows |= !size.is_share && size.amount.numerator > 0;
  }
  const Fraction total = sum(std::move(shares));
  if (total > Fraction{1} || (total == Fraction{1} && has_rows))
    throw UsageError("the parts total more than 100%", {"make them smaller"});
  return total == Fraction{1};
}

}  // namespace stratfold
