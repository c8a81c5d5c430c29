#include "split/time/plan_checks.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "table/rows/workers.hpp"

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

// The offsets from UTC of the rows of one segment.
struct SegmentOffsets {
  using TimeAndOffset = std::pair<Time, std::int32_t>;

  TimeAndOffset first{Time::max(), 0};
  TimeAndOffset last{Time::min(), 0};
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::int32_t most = std::numeric_limits<std::int32_t>::min();

  bool empty() const { return most < least; }
  void merge(const SegmentOffsets& other) {
    *this = {std::min(first, other.first), std::max(last, other.last), std::min(least, other.least),
             std::max(most, other.most)};
  }
};

std::vector<SegmentOffsets> read_offsets(const TimePlan& plan) {
  struct Worker {
    const TimePlan& plan;
    Tagger tagger = plan.tagger();
    std::vector<SegmentOffsets> offsets = std::vector<SegmentOffsets>(plan.segments.size());
    std::vector<Tag> tags = {};

    void add(const Rows& rows) {
      tags.resize(rows.size());
      tagger(rows, tags);
      for_each_time(rows, plan.column, plan.form.reading, [&](std::size_t row, const Time& time) {
        const std::int32_t offset = rows.column(plan.column).stamps()[row].offset;
        offsets[tags[row]].merge({{time, offset}, {time, offset}, offset, offset});
      });
    }
    void merge(Worker&& other) {
      for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i].merge(other.offsets[i]);
    }
  };
  return std::move(fold_rows(plan.table, [&] { return Worker{plan}; })->offsets);
}

// Whether the offset changes within some segments of a group, or between them and the rows on either side.
bool offset_changes(std::span<const SegmentOffsets> offsets, TimeSegments::Run run, TimeSegments::Run group) {
  if (run.first >= run.end) return false;
  SegmentOffsets all;
  for (std::size_t i = run.first; i < run.end; ++i) all.merge(offsets[i]);
  while (run.first > group.first && offsets[run.first - 1].empty()) --run.first;
  while (run.end < group.end && offsets[run.end].empty()) ++run.end;
  const auto add = [&](std::int32_t offset) { all.merge({.least = offset, .most = offset}); };
  if (run.first > group.first) add(offsets[run.first - 1].last.second);
  if (run.end < group.end) add(offsets[run.end].first.second);
  return all.least < all.most;
}

// The flag of a gap, window or horizon of days or more within which the offset changes.
std::optional<std::string_view> span_across_offsets(const TimePlan& plan) {
  const TimeRequest& request = plan.request;
  const bool gap = request.gap && request.gap->is_days_or_more();
  const bool window = request.window && request.window->is_days_or_more();
  const bool horizon = request.folds && request.cut_spans()->back().is_days_or_more();
  if (!plan.form.offsets_differ || (!gap && !window && !horizon)) return std::nullopt;
  const std::vector<SegmentOffsets> offsets = read_offsets(plan);
  const std::size_t parts = request.parts.size();
  for (std::size_t round = 0; round < plan.rounds.size(); ++round) {
    const TimeSegments::Run group = plan.segments.of_group(plan.rounds[round].group);
    const auto run_of = [&](std::size_t part) { return plan.segments.of_period(round * parts + part); };
    for (std::size_t part = 1; gap && part < parts; ++part) {
      if (offset_changes(offsets, {run_of(part - 1).end, run_of(part).first}, group)) return "--gap";
    }
    if (window && offset_changes(offsets, run_of(0), group)) return "--window";
    if (horizon && offset_changes(offsets, run_of(1), group)) return "--horizon";
  }
  return std::nullopt;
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

Diagnostic describe_short_last_unit(const TimePlan& plan, const Time& latest) {
  const Span& last = plan.request.cut_spans()->back();
  const TimeStyle& style = plan.form.style;
  return {
      concat("the times stop at ", style.text(latest), ", but the last ", last.text, " is counted back from ",
             style.text(last.duration()->end_after(latest)), ", and so is not full"),
      {style.numbers ? "give the spans in rows"
                     : "give it in a smaller unit to count back from nearer the last time"}};
}

void warn_of_utc_days(const TimePlan& plan, Observer& observer) {
  const TimeRequest& request = plan.request;
  // Where all spans are in months, every cut is at the start of one.
  const auto in_months = [](const Span& span) {
    return span.duration() && span.duration()->unit >= TimeUnit::month;
  };
  const std::string& moved =
      std::ranges::all_of(request.spans(), in_months) ? plan.form.moved_month : plan.form.moved_day;
  const char* const drop = "drop the offsets to count local ones";
  if (!moved.empty() && request.cut_spans() &&
      std::ranges::any_of(*request.cut_spans(), &Span::is_days_or_more)) {
    observer.warn(
        concat("days and months are those of UTC, where ", quote(moved), " is on another date"),
        {request.folds || plan.has_groups() ? drop : "cut at from:TIME with an offset for a local midnight"});
  } else if (const auto flag = span_across_offsets(plan)) {
    observer.warn(concat("days and months are those of UTC, but the times' offset changes within ", *flag),
                  {drop});
  }
}

}  // namespace stratfold
