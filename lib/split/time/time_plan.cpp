#include "split/time/time_plan.hpp"

namespace stratfold {
namespace {

// A row's tag is its segment.
class TimeMethod final : public Method {
 public:
  struct Rounds {
    std::size_t first;
    std::size_t count;
    std::size_t parts;  // in each
  };

  TimeMethod(const Timeline& timeline, const Segments& segments, Rounds rounds, bool leaves_rows_out)
      : timeline_(timeline), segments_(segments), rounds_(rounds), leaves_rows_out_(leaves_rows_out) {
    if (rounds.count > 1) return;
    // One round may have many parts, which follow each other; many rounds have two each.
    only_round_.assign(segments.size(), no_part);
    for (std::size_t part = 0; part < rounds.parts; ++part) {
      const auto [first, end] = segments.of_period(rounds.first * rounds.parts + part);
      for (std::size_t segment = first; segment < end; ++segment)
        only_round_[segment] = static_cast<Part>(part);
    }
  }

  std::size_t rounds() const override { return rounds_.count; }
  bool leaves_rows_out() const override { return leaves_rows_out_; }

  Tagger tagger() const override {
    return [this](const Rows& rows, std::span<Tag> tags) {
      std::ranges::fill(tags, no_tag);
      timeline_.for_each(rows, [&](std::size_t row, const Time& time) { tags[row] = segments_.of(time); });
    };
  }

  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (tags[row] == no_tag) continue;
      if (rounds_.count == 1) {
        parts[row] = only_round_[tags[row]];
        continue;
      }
      for (std::size_t period = 0; period < 2 * rounds_.count; ++period) {
        if (segments_.in_period(tags[row], period)) parts[row * rounds_.count + period / 2] = period % 2;
      }
    }
    return true;
  }

 private:
  const Timeline& timeline_;
  const Segments& segments_;
  Rounds rounds_;
  bool leaves_rows_out_;
  std::vector<Part> only_round_;  // each segment's part
};

}  // namespace

TimePlan::TimePlan(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                   Observer& observer)
    : request_(request), timeline_(table, column, observer), periods_(settle_periods()), segments_(periods_) {
  const std::vector<TimeSummary> by_segment = timeline_.contents(segments_, counted);
  contents_ = segments_.by_period(by_segment);
  std::uint64_t in_parts = 0;
  for (std::size_t period = 0; period < periods_.size(); ++period) {
    if (contents_[period].rows == 0) refuse_empty(period);
    in_parts += contents_[period].rows;
  }
  TimeSummary all;
  for (const TimeSummary& contents : by_segment) all.merge(contents);
  leaves_rows_out_ = in_parts < all.rows || timeline_.has_other_forms();
  if (const auto* spans = std::get_if<std::vector<Span>>(&request.cuts); spans && spans->back().duration())
    warn_of_calendar(*spans, observer);
}

Time TimePlan::time_of(const GivenCut& cut) const {
  const ColumnForm& form = timeline_.form();
  const auto refusal = [&](std::string_view has, std::string_view have, Cures cures) {
    return Error(timeline_.table().name(), 0,
                 concat(quote("from:" + cut.text), has, ", but times such as ", quote(form.example), have),
                 std::move(cures));
  };
  if (cut.is_number() && (form.style.numbers || (request_.counts_seconds && !cut.is_date())))
    return cut.stamp.by(Reading::number);
  if (form.style.numbers)
    throw refusal(" is a date", " are plain numbers", {"give a number", to_read_numbers_as_dates(form)});
  if (!cut.is_date()) throw refusal(" is a number", " are dates", {"give a date, as in from:2024-03-05"});
  // Seconds since 1970 are in UTC, though they show no offset.
  if (cut.stamp.shape.zoned && !form.style.zoned && !request_.counts_seconds)
    throw refusal(" has an offset from UTC", " have none", {"give it without one, by the table's own clock"});
  if (!cut.stamp.shape.zoned && form.style.zoned) {
    const std::string in_utc = TimeStyle{.clock = true, .zoned = true}.text(cut.stamp.time);
    throw refusal(" has no offset from UTC", " have one",
                  {concat("add its own, or write from:", in_utc, " for UTC")});
  }
  return cut.stamp.time;
}

std::vector<Period> TimePlan::lay_periods() const {
  const TimeFacts facts = timeline_.facts();
  std::vector<Time> cuts;
  if (const auto* spans = std::get_if<std::vector<Span>>(&request_.cuts)) {
    cuts = lay_cuts(*spans, facts);
  } else {
    for (const GivenCut& cut : std::get<std::vector<GivenCut>>(request_.cuts)) cuts.push_back(time_of(cut));
  }
  return request_.folds ? fold_periods(cuts, request_.gap, request_.window, facts)
                        : split_periods(cuts, request_.gap, facts);
}

// A gap is measured from its cut, and a window from its gap, so it may take three passes to count exactly.
std::vector<Period> TimePlan::settle_periods() {
  const std::vector<Span> spans = request_.spans();
  for (const Span& span : spans) check_span(span, timeline_.form(), timeline_.table());
  const bool counts_rows = std::ranges::any_of(spans, &Span::rows);
  std::vector<Period> periods = lay_periods();
  while (counts_rows && timeline_.count_closer(periods)) periods = lay_periods();
  return periods;
}

Diagnostic TimePlan::why_empty(std::size_t period) const {
  const auto [from, until] = periods_[period];
  const auto [first, last] = timeline_.extent();
  const TimeStyle& style = timeline_.form().style;
  const std::string rows = concat("the ", count_of(timeline_.form().rows, "row"), " from ", style.text(first),
                                  " to ", style.text(last));
  const bool validates = request_.folds && period % 2 == 1;
  const bool has_gap = !validates && period + 1 < periods_.size() && until < periods_[period + 1].from;
  if (has_gap && until <= std::max(from, first) && std::max(from, first) < periods_[period + 1].from)
    return {"the gap takes all of it", {"shorten --gap"}};

  const bool is_given = std::holds_alternative<std::vector<GivenCut>>(request_.cuts);
  if (until <= first) {
    const char* const less = request_.folds ? "ask for fewer folds, or a shorter --horizon" : "hold out less";
    return {"what follows it takes " + rows, {is_given ? "cut later" : less}};
  }
  if (from < until && last < from && is_given) return {"it starts after " + rows, {"cut earlier"}};
  const Cures longer = is_given         ? Cures{"move its cuts"}
                       : validates      ? Cures{"ask for fewer folds with a longer --horizon"}
                       : request_.folds ? Cures{"lengthen --window"}
                                        : Cures{"make it longer"};
  if (from < until && until < Time::max())
    return {concat("no time is from ", style.text(from), " up to ", style.text(until)), longer};
  return {concat("of ", rows, ", rounding and equal times leave it none"), longer};
}

void TimePlan::refuse_empty(std::size_t period) const {
  const std::size_t parts = request_.parts.size();
  const Diagnostic why = why_empty(period);
  throw Error(
      timeline_.table().name(), 0,
      concat("the part ", quote(request_.parts[period % parts]),
             request_.folds ? concat(" of fold ", period / parts + 1) : "", " would be empty: ", why.problem),
      why.cures);
}

void TimePlan::warn_of_calendar(const std::vector<Span>& spans, Observer& observer) {
  const ColumnForm& form = timeline_.form();
  // Where all spans are in months, every cut is at the start of one.
  const auto in_days = [](const Span& span) {
    return span.duration() && span.duration()->unit >= TimeUnit::day;
  };
  const auto in_months = [](const Span& span) {
    return span.duration() && span.duration()->unit >= TimeUnit::month;
  };
  const std::string& moved =
      std::ranges::all_of(request_.spans(), in_months) ? form.moved_month : form.moved_day;
  if (!moved.empty() && std::ranges::any_of(spans, in_days)) {
    observer.warn(concat("days and months are those of UTC, where ", quote(moved), " is on another date"),
                  {request_.folds ? "drop the offsets to count local ones"
                                  : "cut at from:TIME with an offset for a local midnight"});
  }
  const Time latest = timeline_.extent().last;
  const Time end = spans.back().duration()->end_after(latest);
  if (timeline_.has_step_of(end - latest)) return;
  observer.warn(concat("the times stop at ", form.style.text(latest), ", but the last ", spans.back().text,
                       " is counted back from ", form.style.text(end), ", and so is not full"),
                {form.style.numbers ? "give the spans in rows"
                                    : "give it in a smaller unit to count back from nearer the last time"});
}

void TimePlan::print(Output& output, const ReportStyle& style) const {
  const TimeStyle& times = timeline_.form().style;
  std::vector<ReportColumn> columns{{"part", ColumnKind::key},
                                    {"n", ColumnKind::main_result},
                                    {"first", ColumnKind::detail},
                                    {"last", ColumnKind::detail}};
  if (request_.folds) columns.insert(columns.begin(), {"fold", ColumnKind::key});
  Report report(output, style, std::move(columns));
  for (std::size_t period = 0; period < periods_.size(); ++period) {
    const auto& [rows, extent] = contents_[period];
    if (request_.folds) report.number(std::to_string(period / request_.parts.size() + 1));
    report.text(request_.parts[period % request_.parts.size()]);
    report.integer(rows);
    for (const Time& time : {extent.first, extent.last})
      times.numbers ? report.number(times.text(time)) : report.text(times.text(time));
  }
  report.finish();
}

std::unique_ptr<Method> TimePlan::method(std::optional<std::size_t> fold) const {
  const std::size_t parts = request_.parts.size();
  const TimeMethod::Rounds rounds{fold.value_or(0), fold ? 1 : periods_.size() / parts, parts};
  return std::make_unique<TimeMethod>(timeline_, segments_, rounds, leaves_rows_out_);
}

}  // namespace stratfold
