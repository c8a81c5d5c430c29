#include "score/intervals/interval.hpp"

#include <algorithm>

#include "score/intervals/score_bounds.hpp"

namespace stratfold {
namespace {

// With fewer units, two models may well agree on them all by chance.
constexpr std::uint64_t fewest_units_of_a_tie = 30;

constexpr std::string_view constant_difference = "the difference does not vary";

Interval exact_tie() {
  return {Fraction{0}, Fraction{0}, Fraction{1}};
}

Fraction lesser_end(const Figure& a, const Figure& b) {
  return std::min(a.fraction(), b.fraction());
}

Fraction greater_end(const Figure& a, const Figure& b) {
  return std::max(a.fraction(), b.fraction());
}

// The m of the rule of unseen rows. Where nothing varies, nothing shows that a cluster is worth over one row.
Fraction trials_of(const Estimate& estimate, bool is_only_rule) {
  const Fraction& rows = estimate.counted_rows.value();
  return is_only_rule && estimate.clustered ? std::min(rows, Fraction{estimate.error.units}) : rows;
}

}  // namespace

const IntervalMaker::Distribution& IntervalMaker::distribution(DegreesOfFreedom degrees) {
  return distributions_.try_emplace(degrees, degrees, level_).first->second;
}

// For a standard error above 0.
Interval IntervalMaker::symmetric(const Fraction& value, const StandardError& error) {
  const Distribution& t = distribution(error.degrees_of_freedom());
  const Fraction margin = t.critical_value * approximate_root(error.square.value());
  return {value - margin, value + margin, t.curve.two_sided_p(value * value / error.square.value())};
}

// What the value would be with z^2 more rows, were they all worth `least`, or all worth 1.
Interval IntervalMaker::unseen_rows(const Fraction& value, const Fraction& rows, int least) {
  const Fraction more = normal().critical_value * normal().critical_value;
  return {(rows * value + more * Fraction{least}) / (rows + more), (rows * value + more) / (rows + more)};
}

Interval IntervalMaker::around_figure(const Estimate& figure) {
  const auto& [value, error, range, at_an_end, counted_rows, clustered] = figure;
  if (!error.square) return {.undefined_because = error.undefined_because};
  if (error.square->numerator == 0 || at_an_end) {
    if (counted_rows) return unseen_rows(value, trials_of(figure, true), range.least.value());
    return {.undefined_because =
                at_an_end ? "the figure is at an end of its range" : "the standard error is 0"};
  }
  const Fraction& t = distribution(error.degrees_of_freedom()).critical_value;
  const auto [down, up] = wilson_offsets(
      t * t * *error.square, range.least ? std::optional(value - Fraction{*range.least}) : std::nullopt,
      range.most ? std::optional(Fraction{*range.most} - value) : std::nullopt);
  Interval shaped{value + down, value + up};
  if (!counted_rows) return shaped;
  const Interval unseen = unseen_rows(value, *counted_rows, range.least.value());
  return {lesser_end(shaped.low, unseen.low), greater_end(shaped.high, unseen.high)};
}

Interval IntervalMaker::around_difference(const Estimate& difference) {
  const auto& [value, error, range, at_an_end, counted_rows, clustered] = difference;
  if (!error.square) return {.undefined_because = error.undefined_because};
  const bool varies = error.square->numerator > 0;
  if (!varies && !counted_rows) {
    if (value.numerator != 0) return {.undefined_because = constant_difference};
    if (error.units >= fewest_units_of_a_tie) return exact_tie();
    return {.undefined_because = "the models tie on each of fewer than 30 rows or clusters"};
  }

  Interval interval = varies ? symmetric(value, error) : Interval{value, value, Fraction{0}};
  if (counted_rows) {
    const Fraction rows = trials_of(difference, !varies);
    const Interval unseen = unseen_rows(value, rows, -1);
    // An end that excludes 0 stays, so that p agrees with it, unless nothing varies or a figure is at an end.
    const bool may_overrule = !varies || at_an_end;
    if (may_overrule || interval.low.fraction().numerator <= 0)
      interval.low = lesser_end(interval.low, unseen.low);
    if (may_overrule || interval.high.fraction().numerator >= 0)
      interval.high = greater_end(interval.high, unseen.high);
    if (may_overrule) {
      const Fraction size{abs(value.numerator), value.denominator};
      interval.p = std::max(interval.p.fraction(), normal().curve.two_sided_p(rows * size));
    }
  }
  if (!range.least || !range.most) return interval;
  const int span = *range.most - *range.least;
  return {greater_end(interval.low, Fraction{-span}), lesser_end(interval.high, Fraction{span}), interval.p};
}

Interval IntervalMaker::around_mean_of_folds(const Fraction& difference, const StandardError& error) {
  if (!error.square) return {.undefined_because = error.undefined_because};
  if (error.square->numerator > 0) return symmetric(difference, error);
  return difference.numerator == 0 ? exact_tie() : Interval{.undefined_because = constant_difference};
}

Interval IntervalMaker::around_share(const Integer& part, const Integer& rows) {
  const Fraction& z = normal().critical_value;
  const Fraction middle = Fraction{part * 2} + z * z;
  const Fraction margin = z * approximate_root(z * z + Fraction{part * (rows - part) * 4, rows});
  const Fraction whole = (Fraction{rows} + z * z) * Fraction{2};
  // The ends 0 and 1 are exact, which the root is not.
  return {part == 0 ? Fraction{0} : (middle - margin) / whole,
          part == rows ? Fraction{1} : (middle + margin) / whole};
}

Interval IntervalMaker::around_paired_shares(const ZeroOneCounts& counts) {
  const auto low_of = [&](std::uint64_t ahead, std::uint64_t behind) {
    const auto [entry, is_new] = tango_lows_.try_emplace({ahead, behind, counts.rows});
    if (is_new) entry->second = tango_low(ahead, behind, counts.rows, normal().critical_value);
    return entry->second;
  };
  const auto [rows, wins, losses] = counts;
  const Fraction lead{abs(Integer(wins) - losses) * 2 - 1, 2};
  return {low_of(wins, losses), Fraction{} - low_of(losses, wins),
          wins == losses ? Fraction{1} : normal().curve.two_sided_p(lead * lead / Fraction{wins + losses})};
}

std::uint64_t IntervalMaker::rank_for_median(std::uint64_t rows) {
  const auto [entry, is_new] = median_ranks_.try_emplace(rows);
  if (is_new) entry->second = rank_around_median(rows, level_);
  return entry->second;
}

}  // namespace stratfold
