// From an estimate and its standard error to a confidence interval and a p-value. TESTS in fold-compare(1)
// has the rules.
#pragma once

#include <array>
#include <map>
#include <string_view>

#include "base/exact/figure.hpp"
#include "score/intervals/distribution.hpp"
#include "score/intervals/standard_error.hpp"
#include "score/metrics/metric.hpp"

namespace stratfold {

// Either both ends are defined or neither is.
struct Interval {
  Figure low = {};
  Figure high = {};
  Figure p = {};  // only for a difference
  std::string_view undefined_because = {};
};

// All that an interval follows from.
struct Estimate {
  Fraction value;                             // a model's figure, or its difference from the base's
  StandardError error;                        // exactly 0 if it is within rounding
  FigureRange range = {};                     // of a model's figure
  bool at_an_end = false;                     // a model's figure is at an end of that range
  std::optional<Fraction> counted_rows = {};  // for a counted metric
  bool clustered = false;
};

// Of rows whose value is 0 or 1 for each model. A model on its own is counted as if beside a base of all 0.
struct ZeroOneCounts {
  void add(bool own, bool base, std::uint64_t times = 1) {
    merge({times, own > base ? times : 0, own < base ? times : 0});
  }
  void merge(const ZeroOneCounts& other) {
    rows += other.rows;
    wins += other.wins;
    losses += other.losses;
  }

  std::uint64_t rows = 0;
  std::uint64_t wins = 0;    // the model has 1 and the base 0
  std::uint64_t losses = 0;  // the other way round
};

class IntervalMaker {
 public:
  // The level is strictly between 0 and 1.
  explicit IntervalMaker(Fraction level) : level_(std::move(level)) {}

  Interval around_figure(const Estimate& figure);
  Interval around_difference(const Estimate& difference);
  // The plain t interval, for corrected_t.
  Interval around_mean_of_folds(const Fraction& difference, const StandardError& error);
  // Wilson's score interval for `part` out of `rows`, of which there is at least one.
  Interval around_share(const Integer& part, const Integer& rows);
  // Tango's, for at least one row.
  Interval around_paired_shares(const ZeroOneCounts& counts);
  // The result of rank_around_median at this level.
  std::uint64_t rank_for_median(std::uint64_t rows);

 private:
  struct Distribution {
    Distribution(DegreesOfFreedom degrees, const Fraction& level)
        : curve(degrees), critical_value(curve.critical_value(level)) {}

    StudentT curve;
    Fraction critical_value;
  };

  const Distribution& distribution(DegreesOfFreedom degrees);
  const Distribution& normal() { return distribution(std::nullopt); }
  Interval symmetric(const Fraction& value, const StandardError& error);
  Interval unseen_rows(const Fraction& value, const Fraction& rows, int least);

  Fraction level_;
  std::map<DegreesOfFreedom, Distribution> distributions_;
  // Many models, or many small groups, ask for the same again and again.
  std::map<std::array<std::uint64_t, 3>, Fraction> tango_lows_;
  std::map<std::uint64_t, std::uint64_t> median_ranks_;  // by the rows
};

}  // namespace stratfold
