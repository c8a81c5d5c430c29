// The calibration table: in each of some equal bins of 0 to 1, the mean score and the share of positives.
#include <algorithm>
#include <map>

#include "score/metrics/families.hpp"
#include "score/statistics/tallied.hpp"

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

  std::uint64_t count = 0;
  std::uint64_t positives = 0;
  ExactSum scores;
};

// By the actual label, which shows whether the positive one occurs, and by the bin.
class BinnedScores final : public Tallied<BinSums> {
 public:
  explicit BinnedScores(const ScoreRequest& request)
      : Tallied({KeyField::actual, KeyField::number}),
        bins_(request.calibration_bins),
        column_(request.positive_column()) {}

  void add(const ScoredRows& batch) override {
    batch.for_each_known([&](std::size_t row) {
      const std::size_t column = column_ ? *column_ : batch.predicted_labels[row];
      const Number& score = batch.predicted_values[column][row];
      BinSums& cell = open_cell(cell_id(batch.segments[row], batch.actual_labels[row], bin_of(score, bins_)));
      ++cell.count;
      cell.positives += batch.true_columns[row] == column;
      score.wide ? Amount(score).add_to(cell.scores) : cell.scores.add_short(score.units, score.scale);
    });
    for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], batch.actual_labels[row]);
  }

 private:
  std::uint32_t bins_;
  std::optional<std::size_t> column_;  // or else that of each row's largest value
};

class CalibrationScorer final : public Scorer {
 public:
  explicit CalibrationScorer(BinnedScores* scores) : scores_(scores) {}

  void score(Segments segments, Sheet& sheet) override {
    std::map<std::uint64_t, BinSums> bins;
    scores_->for_each_cell(
        segments, [&](std::size_t cell) { bins[scores_->number(cell, 1).value()].merge((*scores_)[cell]); });
    for (const auto& [bin, sums] : bins) {
      sheet.bins[bin] = {
          sums.count,
          {sums.scores.value().fraction() / Fraction{sums.count}, Fraction{sums.positives, sums.count}}};
    }
  }

 private:
  BinnedScores* scores_;
};

std::unique_ptr<Scorer> make_calibration_scorer(const ScoreRequest& request, Statistics& statistics) {
  if (request.calibration_bins == 0) return nullptr;
  return std::make_unique<CalibrationScorer>(keep_in(statistics, std::make_unique<BinnedScores>(request)));
}

}  // namespace

Family calibration_family() {
  return {{}, make_calibration_scorer};
}

}  // namespace stratfold
