#include <algorithm>

#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "cli/commands/split/part_list.hpp"
#include "cli/commands/split/time_command.hpp"

namespace stratfold {
namespace {

const Text percent('p', "percent", "P", "hold out the latest P percent as valid");
const Text size('m', "size", "M", "hold out the latest M rows as valid");
const List part(0, "part", "parts in order of time: test=3months, test=10% or test=from:2024-03-01");
const Text rest(0, "rest", "NAME", "the earliest part (default: train)");
const Text gap(0, "gap", "SPAN", "put this span before each cut in no part: 7days, 100rows");

// The span of -p or -m.
Span held_out_span(const Arguments& arguments) {
  const bool is_share = arguments.has(percent);
  const std::optional<std::string> text = arguments[is_share ? percent : size];
  if (!text) throw UsageError("no part is given", {"pass -p PERCENT, -m ROWS or --part NAME=SPAN"});
  if (!text->empty() && is_digit(text->front()) && is_letter(text->back())) {
    throw UsageError(concat(is_share ? "-p " : "-m ", quote(*text), " has a unit"),
                     {"give such a span as --part valid=SPAN"});
  }
  return {is_share ? Size{share_of("-p", *text)} : Size{{whole_number("-m", *text)}, false}, *text};
}

// If the shares total 100%, the first part serves as the rest. No part may be empty whatever the table.
void settle_spans(const Arguments& arguments, std::vector<Span>& spans, std::vector<std::string>& parts) {
  std::vector<Size> sizes;
  for (const Span& span : spans) {
    if (span.rows()) sizes.push_back(*span.rows());
  }
  if (shares_are_whole(sizes)) {
    if (spans.size() == 1)
      throw UsageError(concat("the part ", quote(parts[0]), " would be empty: 100% is held out"),
                       {"hold out less"});
    if (parts[0] != parts[1])
      arguments.refuse({rest}, "would have no rows, as the shares total 100%", {"drop it"});
    spans.erase(spans.begin());
    parts.erase(parts.begin());
  }
  for (std::size_t i = 0; i < spans.size(); ++i) refuse_zero(spans[i], parts[i + 1]);
}

TimeRequest read_parts(const Arguments& arguments) {
  arguments.at_most_one({percent, size, part});
  TimeRequest request{.parts = {arguments[rest].value_or("train")}};
  std::vector<std::string> values;
  for (auto& [name, value] : named_items(arguments[part], "test=3months")) {
    request.parts.push_back(std::move(name));
    values.push_back(std::move(value));
  }
  if (values.empty()) request.parts.emplace_back("valid");
  request.cuts = values.empty() ? std::vector{held_out_span(arguments)} : parse_time_parts(values);
  if (auto* const spans = std::get_if<std::vector<Span>>(&request.cuts))
    settle_spans(arguments, *spans, request.parts);
  if (std::ranges::count(request.parts, request.parts.front()) > 1) {
    throw UsageError(concat(quote(request.parts.front()), " names both a part and the rows before all parts"),
                     {"name those rows with --rest, or drop the part"});
  }
  check_part_names(request.parts);
  const std::optional<TimeFormat> format = time_format_of(arguments);
  request.counts_seconds = format && format->has_any("s");
  return request;
}

ExitStatus run(const Arguments& arguments, Console& console) {
  TimeRequest request = read_parts(arguments);
  request.gap = span_of(arguments, gap);
  arguments.exclusive(option::plan,
                      {option::into, option::only, option::except, option::output, option::force});
  return cut_by_time(arguments, console, request, read_destination(arguments, {request.parts}, "split"));
}

Tool tool() {
  const OptionGroup parts{"Parts", {percent, size, part, rest, gap}};
  return {.name = "time-split",
          .summary = "hold out the latest rows",
          .usages = {"-t LIST (-p P | -m M | --part LIST) [OPTIONS] [FILE...]"},
          .groups = time_tool_options(parts, destination_options()),
          .common = {option::time, option::time_format, percent, part, gap, option::time_groups, option::only,
                     option::output, option::plan},
          .absent = absent_time_options(),
          .examples = {"time-split -t date -p 20 sales.csv",
                       "time-split -t date --part valid=3months,test=3months --gap 7days --plan sales.csv",
                       "time-split -t date --part test=from:2024-11-01 -o latest sales.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
