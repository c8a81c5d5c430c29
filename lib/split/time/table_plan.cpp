// Cuts a table as a whole, with nothing kept for each row.
#include <algorithm>

#include "split/time/plan_checks.hpp"
#include "split/time/time_plan.hpp"
#include "split/time/timeline.hpp"

namespace stratfold {
namespace {

Time time_of(const GivenCut& cut, const TimeRequest& request, const Timeline& timeline) {
  const ColumnForm& form = timeline.form();
  const auto refusal = [&](std::string_view has, std::string_view have, Cures cures) {
    return Error(timeline.table().name(), 0,
                 concat(quote("from:" + cut.text), has, ", but times such as ", quote(form.example), have),
                 std::move(cures));
  };
  if (cut.is_number() && (form.style.numbers || (request.counts_seconds && !cut.is_date())))
    return cut.stamp.by(Reading::number);
  if (form.style.numbers)
    throw refusal(" is a date", " are plain numbers", {"give a number", to_read_numbers_as_dates(form)});
  if (!cut.is_date()) throw refusal(" is a number", " are dates", {"give a date, as in from:2024-03-05"});
  // Seconds since 1970 are in UTC, though they show no offset.
  if (cut.stamp.shape.zoned && !form.style.zoned && !request.counts_seconds)
    throw refusal(" has an offset from UTC", " have none", {"give it without one, by the table's own clock"});
  if (!cut.stamp.shape.zoned && form.style.zoned) {
    const std::string in_utc = TimeStyle{.clock = true, .zoned = true}.text(cut.stamp.time);
    throw refusal(
        " has no offset from UTC", " have one",
        {concat("add its own, or write from:", in_utc, " for UTC"), pass("--local-time", " to drop theirs")});
  }
  return cut.stamp.time;
}

// A gap is measured from its cut, and a window from its gap, so it may take three passes to count exactly.
std::vector<Period> settle_periods(const TimeRequest& request, Timeline& timeline) {
  const std::vector<Span> spans = request.spans();
  for (const Span& span : spans) check_span(span, timeline.form(), timeline.table());
  std::vector<Time> given;
  if (const auto* cuts = std::get_if<std::vector<GivenCut>>(&request.cuts)) {
    for (const GivenCut& cut : *cuts) given.push_back(time_of(cut, request, timeline));
  }
  const bool counts_rows = std::ranges::any_of(spans, &Span::rows);
  for (;;) {
    std::vector<Period> periods = given.empty() ? lay_periods(request, timeline.facts())
                                                : split_periods(given, request.gap, timeline.facts());
    if (!counts_rows || !timeline.count_closer(periods)) return periods;
  }
}

// A step in rows can round down to none, or fall among equal times.
void doubt_equal_folds(const std::vector<Period>& periods, Observer& observer) {
  for (std::size_t fold = 1; 2 * fold < periods.size(); ++fold) {
    if (periods[2 * fold - 1] == periods[2 * fold + 1])
      return observer.doubt(
          Doubt::empty, {concat("folds ", fold, " and ", fold + 1, " are the same"), {"lengthen --step"}});
  }
}

}  // namespace

TimePlan plan_whole_table(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                          Observer& observer) {
  Timeline timeline(table, column, observer);
  const std::vector<Period> periods = settle_periods(request, timeline);
  TimePlan plan{table, request, column, timeline.form()};
  for (std::uint16_t fold = 0; fold < request.rounds(); ++fold) plan.rounds.push_back({0, fold});
  plan.segments.add_group(periods);

  const std::vector<TimeSummary> by_segment = timeline.contents(plan.segments, counted);
  plan.contents = plan.segments.by_period(by_segment);
  std::uint64_t in_parts = 0;
  for (std::size_t period = 0; period < periods.size(); ++period) {
    if (plan.contents[period].rows == 0) {
      throw Error(
          describe_empty_part(plan, periods, period, {plan.form.rows, timeline.extent()}).at(table.name()));
    }
    in_parts += plan.contents[period].rows;
  }
  TimeSummary all;
  for (const TimeSummary& segment : by_segment) all.merge(segment);
  plan.leaves_rows_out = in_parts < all.rows || plan.form.has_other_forms;

  if (request.step) doubt_equal_folds(periods, observer);
  std::vector<Time> bounds;
  for (const auto& [from, until] : periods) bounds.insert(bounds.end(), {from, until});
  doubt_reading(plan, bounds, observer);
  const Time latest = timeline.extent().last;
  if (const std::optional<Time> shortfall = shortfall_of_last_unit(plan, latest);
      shortfall && !timeline.has_step_of(*shortfall)) {
    const Diagnostic is_short = describe_short_last_unit(plan, latest);
    is_less_than_half_full(plan, latest) ? observer.doubt(Doubt::short_span, is_short)
                                         : observer.warn(is_short);
  }
  return plan;
}

}  // namespace stratfold
