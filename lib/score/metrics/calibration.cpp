// The calibration table: the mean score and the share of positives in each bin. The bins are equal parts of 0
// to 1, or equal shares of the rows.
#include <algorithm>
#include <map>

#include "score/metrics/families.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {
namespace {

// From 0. A bin holds its upper edge, and the first also 0.
std::uint32_t bin_of(const Number& score, std::uint32_t bins) {
  if (score.wide || score.scale > max_short_power) [[unlikely]] {
    const Integer edge = round(to_big(score).fraction() * Fraction{bins}, Rounding::up);
    return static_cast<std::uint32_t>(std::max<std::uint64_t>(edge.to_count(), 1) - 1);
  }
  const Uint128 units = Uint128{static_cast<std::uint64_t>(score.units)} * bins;
  return static_cast<std::uint32_t>((units - (units > 0)) /
                                    static_cast<std::uint64_t>(short_power(score.scale)));
}

struct BinSums {
  std::uint64_t rows() const { return count; }
  void merge(const BinSums& other) {
    count += other.count;
    positives += other.positives;
    scores.merge(other.scores);
  }
  ScoreRow row() const {
    return {count, {scores.value().fraction() / Fraction{count}, Fraction{positives, count}}};
  }

  std::uint64_t count = 0;
  std::uint64_t positives = 0;
  ExactSum scores;
};

// Calls visit(row, score, whether the row is positive). Without a column, each row's largest value counts.
template <class Visit>
void for_each_score(const ScoredRows& batch, std::optional<std::size_t> only_column, Visit visit) {
  batch.for_each_known([&](std::size_t row) {
    const std::size_t column = only_column ? *only_column : batch.predicted_labels[row];
    visit(row, batch.predicted_values[column][row], batch.true_columns[row] == column);
  });
}

// By the actual label, which shows whether the positive one occurs, and by the bin.
class BinnedScores final : public Tallied<BinSums> {
 public:
  explicit BinnedScores(const ScoreRequest& request)
      : Tallied({KeyField::actual, KeyField::number}),
        bins_(request.calibration_bins),
        column_(request.positive_column()) {}

  void add(const ScoredRows& batch) override {
    for_each_score(batch, column_, [&](std::size_t row, const Number& score, bool is_positive) {
      BinSums& cell = open_cell(cell_id(batch.segments[row], batch.actual_labels[row], bin_of(score, bins_)));
      ++cell.count;
      cell.positives += is_positive;
      score.wide ? Amount(score).add_to(cell.scores) : cell.scores.add_short(score.units, score.scale);
    });
    for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], batch.actual_labels[row]);
  }

 private:
  std::uint32_t bins_;
  std::optional<std::size_t> column_;
};

class EqualWidthScorer final : public Scorer {
 public:
  EqualWidthScorer(BinnedScores* scores, std::uint32_t bins) : scores_(scores), bins_(bins) {}

  void score(Segments segments, Sheet& sheet) override {
    std::map<std::uint64_t, BinSums> bins;
    scores_->for_each_cell(
        segments, [&](std::size_t cell) { bins[scores_->number(cell, 1).value()].merge((*scores_)[cell]); });
    for (const auto& [bin, sums] : bins) sheet.bins.push_back({{bin, bins_}, {bin + 1, bins_}, sums.row()});
  }

 private:
  BinnedScores* scores_;
  std::uint32_t bins_;
};

// By the actual label, and then 1 for the positive rows and 0 for the others.
class SortedScores final : public Distributions {
 public:
  explicit SortedScores(const ScoreRequest& request)
      : Distributions("scores", {KeyField::actual, KeyField::number}, false),
        column_(request.positive_column()) {}

  void add(const ScoredRows& batch) override {
    for_each_score(batch, column_, [&](std::size_t row, const Number& score, bool is_positive) {
      open_cell(cell_id(batch.segments[row], batch.actual_labels[row], is_positive))
          .add(Ordinal::of(score), nullptr, row);
    });
    for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], batch.actual_labels[row]);
  }

 private:
  std::optional<std::size_t> column_;
};

// Equal scores share the bin that their middle falls in, as under a split's --bins.
class EqualShareScorer final : public Scorer {
 public:
  EqualShareScorer(SortedScores* scores, std::uint32_t bins) : scores_(scores), bins_(bins) {}

  void score(Segments segments, Sheet& sheet) override {
    Pool all;
    Pool positive;
    scores_->for_each_cell(segments, [&](std::size_t cell) {
      all.add((*scores_)[cell]);
      if (scores_->number(cell, 1) == 1U) positive.add((*scores_)[cell]);
    });
    Ascending values(all.members, 0);
    Ascending positives(positive.members, 0);
    std::uint64_t below = 0;
    const auto bin_in_hand = [&] {
      return Uint128{bins_} * (2 * below + values.weight().to_count()) / (Uint128{2} * all.rows);
    };
    while (!values.done()) {
      const Decimal least = values.value().decimal();
      Decimal most;
      BinSums sums;
      for (const Uint128 bin = bin_in_hand(); !values.done() && bin_in_hand() == bin; values.next()) {
        const std::uint64_t rows = values.weight().to_count();
        most = values.value().decimal();
        Amount(to_number(most)).add_to(sums.scores, Amount(rows));
        sums.count += rows;
        below += rows;
        if (positives.done() || positives.value() != values.value()) continue;
        sums.positives += positives.weight().to_count();
        positives.next();
      }
      sheet.bins.push_back(
          {to_big(to_number(least)).fraction(), to_big(to_number(most)).fraction(), sums.row()});
    }
  }

 private:
  SortedScores* scores_;
  std::uint32_t bins_;
};

std::unique_ptr<Scorer> make_calibration_scorer(const ScoreRequest& request, Statistics& statistics) {
  const std::uint32_t bins = request.calibration_bins;
  if (bins == 0) return nullptr;
  if (request.bins_are_shares)
    return std::make_unique<EqualShareScorer>(keep_in(statistics, std::make_unique<SortedScores>(request)),
                                              bins);
  return std::make_unique<EqualWidthScorer>(keep_in(statistics, std::make_unique<BinnedScores>(request)),
                                            bins);
}

}  // namespace

Family calibration_family() {
  return {{}, make_calibration_scorer};
}

}  // namespace stratfold
