#include "cli/commands/split/part_list.hpp"

#include <algorithm>
#include <set>

#include "base/text/ascii.hpp"
#include "base/text/missing.hpp"
#include "cli/options/arguments.hpp"
#include "split/write/destination.hpp"

namespace stratfold {
namespace {

constexpr std::string_view from_prefix = "from:";

UsageError mixed_kinds(std::string_view one, std::string_view other) {
  return UsageError(
      concat("--part has ", quote(one), " and ", quote(other), ", which are of different kinds"),
      {"give all parts in rows, all as durations, or all as from:TIME"});
}

std::vector<GivenCut> read_given_cuts(const std::vector<std::string>& values) {
  std::vector<GivenCut> cuts;
  for (const std::string& value : values) {
    if (!value.starts_with(from_prefix)) throw mixed_kinds(values.front(), value);
    const std::string text(trim(std::string_view(value).substr(from_prefix.size())));
    const GivenCut cut{read_stamp(text), text};
    if (!cut.is_date() && !cut.is_number()) {
      throw UsageError(
          concat(quote(value), " gives no time"),
          {"write it in ISO 8601, as in from:2024-03-05 or from:2024-03-05T14:30, or as a number"});
    }
    cuts.push_back(cut);
  }
  const bool dates = std::ranges::all_of(cuts, &GivenCut::is_date);
  if (!dates && !std::ranges::all_of(cuts, &GivenCut::is_number))
    throw UsageError("--part cuts at both a date and a number", {"write all cuts alike"});
  const auto time_of = [&](const GivenCut& cut) {
    return dates ? cut.stamp.time : cut.stamp.by(Reading::number);
  };
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i].stamp.shape.zoned != cuts[i - 1].stamp.shape.zoned) {
      throw UsageError(
          concat("only one of ", quote(values[i - 1]), " and ", quote(values[i]), " has an offset"),
          {"write all cuts alike"});
    }
    if (time_of(cuts[i]) <= time_of(cuts[i - 1])) {
      throw UsageError(concat(quote(values[i]), " is not later than ", quote(values[i - 1])),
                       {"list the parts in order of time"});
    }
  }
  return cuts;
}

std::vector<Span> read_part_spans(const std::vector<std::string>& values) {
  std::vector<Span> spans;
  for (const std::string& value : values) {
    if (value.starts_with(from_prefix)) throw mixed_kinds(values.front(), value);
    if (const StampShape shape = read_stamp(value).shape;
        shape.allows(Reading::iso) || shape.allows(Reading::quarter))
      throw UsageError(concat("--part ", quote(value), " is a time, not a span"),
                       {concat("write from:", value, " to cut there")});
    spans.push_back(parse_span("--part", value));
    if (spans.back().length.index() != spans.front().length.index()) throw mixed_kinds(values.front(), value);
  }
  return spans;
}

}  // namespace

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

TimeRequest::Cuts parse_time_parts(const std::vector<std::string>& values) {
  if (values.front().starts_with(from_prefix)) return read_given_cuts(values);
  return read_part_spans(values);
}

}  // namespace stratfold
