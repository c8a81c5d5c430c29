#include "split/time/cuts.hpp"

#include <algorithm>

namespace stratfold {
namespace {

// Any number beyond the table's rows cuts like the first such number.
std::uint64_t rows_in_span(const Size& size, const TimeFacts& facts) {
  return std::min(size.rows(facts.rows, Rounding::down), Integer(facts.rows + 1)).to_count();
}

// Where a span that ends at `end` begins.
Time start_of_span(const Span& span, const Time& end, const TimeFacts& facts) {
  return span.rows() ? facts.nth_latest(rows_in_span(*span.rows(), facts), end)
                     : span.duration()->before(end);
}

Time start_of_gap(const std::optional<Span>& gap, const Time& cut, const TimeFacts& facts) {
  return gap && cut != Time::max() ? start_of_span(*gap, cut, facts) : cut;
}

// The cut before each of `spans`, which follow each other up to the end of the table. They are of one kind.
std::vector<Time> lay_cuts(const std::vector<Span>& spans, const TimeFacts& facts) {
  std::vector<Time> cuts(spans.size());
  if (const Duration* last = spans.back().duration()) {
    Time cut = last->end_after(facts.latest);
    for (std::size_t i = spans.size(); i-- > 0;) cuts[i] = cut = spans[i].duration()->before(cut);
    return cuts;
  }
  // Each cut counts from the end, so that ties at one do not move the others.
  std::uint64_t later_rows = 0;
  for (std::size_t i = spans.size(); i-- > 0;) {
    later_rows += rows_in_span(*spans[i].rows(), facts);
    cuts[i] = facts.nth_latest(later_rows, Time::max());
  }
  return cuts;
}

// Steps of months are taken one by one, since each may change the day. So are steps whose sum would overflow.
Time steps_before(const Duration& step, std::size_t steps, Time time) {
  if (steps > 0 && step.unit < TimeUnit::month && step.amount.nanos >> 80 == 0)
    return Duration{step.unit, {step.amount.nanos * static_cast<Int128>(steps)}}.before(time);
  for (; steps > 0; --steps) time = step.before(time);
  return time;
}

// The periods that some folds validate on, which so many `later_folds` follow.
std::vector<Period> lay_horizons(std::size_t folds, std::size_t later_folds, const Span& horizon,
                                 const Span& step, const TimeFacts& facts) {
  std::vector<Period> periods(folds);
  if (const Duration* length = horizon.duration()) {
    Time end = steps_before(*step.duration(), later_folds, length->end_after(facts.latest));
    for (std::size_t fold = folds; fold-- > 0; end = step.duration()->before(end))
      periods[fold] = {length->before(end), end};
    if (later_folds == 0) periods.back().until = Time::max();
    return periods;
  }
  const std::uint64_t horizon_rows = rows_in_span(*horizon.rows(), facts);
  const std::uint64_t step_rows = rows_in_span(*step.rows(), facts);
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const std::uint64_t later_rows = (later_folds + folds - 1 - fold) * step_rows;
    periods[fold] = {facts.nth_latest(horizon_rows + later_rows, Time::max()),
                     facts.nth_latest(later_rows, Time::max())};
  }
  return periods;
}

}  // namespace

std::vector<Period> split_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                  const TimeFacts& facts) {
  std::vector<Period> periods(cuts.size() + 1);
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    periods[i].until = start_of_gap(gap, cuts[i], facts);
    periods[i + 1].from = cuts[i];
  }
  return periods;
}

std::vector<Period> lay_periods(const TimeRequest& request, const TimeFacts& facts,
                                std::optional<std::size_t> only_fold) {
  const std::vector<Span>& spans = *request.cut_spans();
  if (!request.folds) return split_periods(lay_cuts(spans, facts), request.gap, facts);
  const std::size_t folds = only_fold ? 1 : spans.size();
  const std::size_t later_folds = only_fold ? spans.size() - 1 - *only_fold : 0;
  std::vector<Period> periods;
  periods.reserve(2 * folds);
  const Span& horizon = spans.back();
  for (const Period& valid :
       lay_horizons(folds, later_folds, horizon, request.step ? *request.step : horizon, facts)) {
    const Time until = start_of_gap(request.gap, valid.from, facts);
    const bool has_start = request.window && until != Time::max();
    periods.push_back({has_start ? start_of_span(*request.window, until, facts) : Time::min(), until});
    periods.push_back(valid);
  }
  return periods;
}

}  // namespace stratfold
