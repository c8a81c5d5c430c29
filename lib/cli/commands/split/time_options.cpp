#include "cli/commands/split/time_options.hpp"

#include <algorithm>

#include "cli/commands/common/table_options.hpp"

namespace stratfold {

const List option::time('t', "time", "the column of times; several are joined by a space", ValueHint::column);
const Text option::time_format(0, "time-format", "FORMAT",
                               "read the times by strptime's codes: '%d/%m/%Y %H:%M'");
const Switch option::local_time(0, "local-time", "read each time on its own clock, and drop its offset");
const List option::time_groups('g', "group-by", "take each series or user on its own, by these columns",
                               ValueHint::column);

std::optional<TimeFormat> time_format_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments[option::time_format];
  return text ? std::optional(TimeFormat(*text)) : std::nullopt;
}

Handle<TimeColumn> declare_times(const Arguments& arguments, TableRequest& request, IfMissing if_missing) {
  return declare<TimeColumn>(request,
                             {.columns = column_list(arguments, option::time),
                              .if_missing = if_missing,
                              .noun = "time",
                              .flag = "-t"},
                             time_format_of(arguments), arguments.has(option::local_time));
}

std::optional<Span> span_of(const Arguments& arguments, const Text& option) {
  const std::optional<std::string> text = arguments[option];
  return text ? std::optional(parse_span(concat("--", option.name), *text)) : std::nullopt;
}

void refuse_zero(const Span& span, std::string_view part) {
  if (span.is_zero())
    throw UsageError(concat("the part ", quote(part), " would be empty: its span is ", quote(span.text)),
                     {"make it longer"});
}

void check_spans_agree(const Arguments& arguments, const std::vector<Span>& spans) {
  const auto number = std::ranges::find_if(spans, &Span::is_number);
  const auto duration = std::ranges::find_if(spans, &Span::is_calendar);
  if (number == spans.end() || (duration == spans.end() && !arguments.has(option::time_format))) return;
  throw UsageError(concat("the span ", quote(number->text), " is for times that are plain numbers, but ",
                          duration == spans.end() ? "--time-format" : quote(duration->text), " is for dates"),
                   {"give it a unit, such as days or rows"});
}

}  // namespace stratfold
