#include "split/time/plan_checks.hpp"

#include <algorithm>

namespace stratfold {
namespace {

Diagnostic why_empty(const TimeRequest& request, std::span<const Period> periods, std::size_t period,
                     const TimeSummary& all, const TimeStyle& style) {
  const auto [from, until] = periods[period];
  const auto [first, last] = all.extent;
  const std::string rows =
      concat("the ", count_of(all.rows, "row"), " from ", style.text(first), " to ", style.text(last));
  const bool validates = request.folds && period % 2 == 1;
  const bool has_gap = !validates && period + 1 < periods.size() && until < periods[period + 1].from;
  if (has_gap && until <= std::max(from, first) && std::max(from, first) < periods[period + 1].from)
    return {"the gap takes all of it", {"shorten --gap"}};

  const bool is_given = !request.cut_spans();
  if (until <= first) {
    const std::string less = request.folds ? concat("ask for fewer folds, or a shorter --horizon",
                                                    request.step ? " or --step" : "")
                                           : "hold out less";
    return {"what follows it takes " + rows, {is_given ? "cut later" : less}};
  }
  if (from < until && last < from && is_given) return {"it starts after " + rows, {"cut earlier"}};
  const Cures longer = is_given        ? Cures{"move its cuts"}
                       : validates     ? Cures{"ask for fewer folds with a longer --horizon"}
                       : request.folds ? Cures{"lengthen --window"}
                                       : Cures{"make it longer"};
  if (from < until && until < Time::max())
    return {concat("no time is from ", style.text(from), " up to ", style.text(until)), longer};
  return {concat("of ", rows, ", rounding and equal times leave it none"), longer};
}

}  // namespace

Diagnostic describe_empty_part(const TimePlan& plan, std::span<const Period> periods, std::size_t period,
                               const TimeSummary& all) {
  const TimeRequest& request = plan.request;
  const std::size_t parts = request.parts.size();
  const Diagnostic why = why_empty(request, periods, period, all, plan.form.style);
  return {
      concat("the part ", quote(request.parts[period % parts]),
             request.folds ? concat(" of fold ", period / parts + 1) : "", " would be empty: ", why.problem),
      why.cures};
}

std::optional<Time> shortfall_of_last_unit(const TimePlan& plan, const Time& latest) {
  const std::vector<Span>* const spans = plan.request.cut_spans();
  if (!spans || !spans->back().duration()) return std::nullopt;
  const Time shortfall = spans->back().duration()->end_after(latest) - latest;
  // A time such as 2020Q3 stands for all of its quarter.
  if (plan.form.reading == Reading::quarter && shortfall.nanos <= Int128{92} * nanos_per_day)
    return std::nullopt;
  return shortfall;
}

bool is_less_than_half_full(const TimePlan& plan, const Time& latest) {
  const Duration& last = *plan.request.cut_spans()->back().duration();
  const Time end = last.end_after(latest);
  // A date stands for all of its day, and 2020Q3 for all of its quarter.
  const TimeStyle& style = plan.form.style;
  const Duration own{plan.form.reading == Reading::quarter ? TimeUnit::quarter : TimeUnit::day};
  const Time reached = style.numbers || style.clock || style.zoned ? latest : own.end_after(latest);
  return reached - last.before(end) < end - reached;
}

Diagnostic describe_short_last_unit(const TimePlan& plan, const Time& latest) {
  const Span& last = plan.request.cut_spans()->back();
  const TimeStyle& style = plan.form.style;
  Cures cures{style.numbers ? "give the spans in rows"
                            : concat("give it in ",
                                     last.duration()->unit >= TimeUnit::month ? "days" : "a smaller unit",
                                     " to count back from nearer the last time")};
  if (!plan.request.folds && !plan.has_groups()) cures.emplace_back("cut at from:TIME");
  return {
      concat("the times stop at ", style.text(latest), ", but the last ", last.text, " is counted back from ",
             style.text(last.duration()->end_after(latest)), ", and so is not full"),
      std::move(cures)};
}

void doubt_reading(const TimePlan& plan, const std::optional<std::vector<Time>>& bounds, Observer& observer) {
  const std::vector<Span>* const cuts = plan.request.cut_spans();
  doubt_reading(plan.form, cuts ? *cuts : std::vector<Span>(), plan.request.other_spans(), bounds, observer);
}

}  // namespace stratfold
