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
  return span.rows() ? facts.counts->nth_latest(rows_in_span(*span.rows(), facts), end)
                     : span.duration()->before(end);
}

Time start_of_gap(const std::optional<Span>& gap, const Time& cut, const TimeFacts& facts) {
  return gap && cut != Time::max() ? start_of_span(*gap, cut, facts) : cut;
}

}  // namespace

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
    cuts[i] = facts.counts->nth_latest(later_rows, Time::max());
  }
  return cuts;
}

std::vector<Period> split_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                  const TimeFacts& facts) {
  std::vector<Period> periods(1);
  for (const Time& cut : cuts) {
    periods.back().until = start_of_gap(gap, cut, facts);
    periods.push_back({.from = cut});
  }
  return periods;
}

std::vector<Period> fold_periods(const std::vector<Time>& cuts, const std::optional<Span>& gap,
                                 const std::optional<Span>& window, const TimeFacts& facts) {
  std::vector<Period> periods;
  for (std::size_t fold = 0; fold < cuts.size(); ++fold) {
    const Time until = start_of_gap(gap, cuts[fold], facts);
    periods.push_back(
        {window && until != Time::max() ? start_of_span(*window, until, facts) : Time::min(), until});
    periods.push_back({cuts[fold], fold + 1 < cuts.size() ? cuts[fold + 1] : Time::max()});
  }
  return periods;
}

}  // namespace stratfold
