#include "cli/commands/split/time_parts.hpp"

#include <algorithm>

#include "cli/commands/split/part_list.hpp"
#include "cli/commands/split/time_options.hpp"

namespace stratfold {

const Text option::latest_percent('p', "percent", "P", "hold out the latest P percent as valid");
const Text option::latest_rows('m', "size", "M", "hold out the latest M rows as valid");
const List option::later_parts(0, "part",
                               "parts in order of time: test=3months, test=10% or test=from:2024-03-01");
const Text option::earliest_part(0, "rest", "NAME", "the earliest part (default: train)");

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
    if (read_stamp(value).shape.allows(Reading::iso))
      throw UsageError(concat("--part ", quote(value), " is a time, not a span"),
                       {concat("write from:", value, " to cut there")});
    spans.push_back(parse_span("--part", value));
    if (spans.back().length.index() != spans.front().length.index()) throw mixed_kinds(values.front(), value);
  }
  return spans;
}

// The first part then stands in for the rest.
bool shares_fill_the_table(const std::vector<Span>& spans, std::string_view rest) {
  std::vector<Size> sizes;
  for (const Span& span : spans) {
    if (span.rows()) sizes.push_back(*span.rows());
  }
  if (!shares_are_whole(sizes)) return false;
  if (spans.size() == 1)
    throw UsageError(concat("the part ", quote(rest), " would be empty: 100% is held out"),
                     {"hold out less"});
  return true;
}

}  // namespace

TimeRequest read_time_parts(const Arguments& arguments) {
  arguments.at_most_one({option::latest_percent, option::latest_rows, option::later_parts});
  TimeRequest request{.parts = {arguments[option::earliest_part].value_or("train")}};
  for (const Text* size : {&option::latest_percent, &option::latest_rows}) {
    const std::string text = arguments[*size].value_or("");
    if (text.empty() || !is_digit(text.front()) || !is_letter(text.back())) continue;
    throw UsageError(concat('-', size->letter, ' ', quote(text), " has a unit"),
                     {"give such a span as --part valid=SPAN"});
  }
  std::vector<Span> spans;
  if (const auto percent = arguments[option::latest_percent])
    spans = {{Size{share_of("-p", *percent)}, *percent}};
  if (const auto rows = arguments[option::latest_rows])
    spans = {{Size{{whole_number("-m", *rows)}, false}, *rows}};
  if (!spans.empty()) request.parts.emplace_back("valid");
  std::vector<std::string> values;
  for (auto& [name, value] : named_items(arguments[option::later_parts], "test=3months")) {
    request.parts.push_back(std::move(name));
    values.push_back(std::move(value));
  }
  if (request.parts.size() == 1)
    throw UsageError("no part is given", {"pass -p PERCENT, -m ROWS or --part NAME=SPAN"});

  if (!values.empty() && values.front().starts_with(from_prefix)) {
    request.cuts = read_given_cuts(values);
  } else {
    if (!values.empty()) spans = read_part_spans(values);
    if (shares_fill_the_table(spans, request.parts.front())) {
      if (request.parts[0] != request.parts[1])
        arguments.refuse({option::earliest_part}, "would have no rows, as the shares total 100%",
                         {"drop it"});
      spans.erase(spans.begin());
      request.parts.erase(request.parts.begin());
    }
    for (std::size_t i = 0; i < spans.size(); ++i) refuse_zero(spans[i], request.parts[i + 1]);
    request.cuts = spans;
  }
  if (std::ranges::count(request.parts, request.parts.front()) > 1) {
    throw UsageError(concat(quote(request.parts.front()), " names both a part and the rows before all parts"),
                     {"name those rows with --rest, or drop the part"});
  }
  check_part_names(request.parts);
  const std::optional<TimeFormat> format = time_format_of(arguments);
  request.counts_seconds = format && format->has_any("s");
  return request;
}

}  // namespace stratfold
