// The options that name a column of times, its groups and a gap, which the time tools and the audit share.
#pragma once

#include <optional>
#include <vector>

#include "cli/options/arguments.hpp"
#include "split/calendar/span.hpp"
#include "split/time/time_column.hpp"

namespace stratfold {

namespace option {

extern const List time, time_groups;
extern const Text time_format;
extern const Switch local_time;

}  // namespace option

std::optional<TimeFormat> time_format_of(const Arguments& arguments);
Handle<TimeColumn> declare_times(const Arguments& arguments, TableRequest& request, IfMissing if_missing);

std::optional<Span> span_of(const Arguments& arguments, const Text& option);
// Refuses a span that leaves `part` empty whatever the table.
void refuse_zero(const Span& span, std::string_view part);
// Refuses spans that no column of times could suit all at once.
void check_spans_agree(const Arguments& arguments, const std::vector<Span>& spans);

}  // namespace stratfold
