// The pairings for a metric that is a mean of the rows' losses: sums of the rows' differences in loss.
#include "score/intervals/pairing.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold {
namespace {

// Those of one bundle.
struct LossTotal {
  void add(const Amount& difference) {
    ++count;
    difference.add_to(sum);
  }
  void merge(const LossTotal& other) {
    count += other.count;
    sum.merge(other.sum);
  }

  std::uint64_t count = 0;
  ExactSum sum;
};

StandardError error_of_losses(std::span<const Moments> whole_group) {
  return paired_t_error(whole_group.front());
}

StandardError error_of_losses(std::span<const LossTotal> bundles) {
  BundleSums sums;
  for (const LossTotal& bundle : bundles) sums.add(bundle.count, bundle.sum.value());
  return sums.clustered_t_error();
}

template <class Cell>
class LossPairs final : public UnitPairing<Cell> {
 public:
  explicit LossPairs(RowTerm loss) : loss_(std::move(loss)) {}

  void add(const PairedRows& rows) override {
    differences_.assign(rows.base.size, Amount());
    for (const Piece& piece : losses_of(rows.model))
      differences_[piece.row] = differences_[piece.row] + piece.amount;
    for (const Piece& piece : losses_of(rows.base))
      differences_[piece.row] = differences_[piece.row] - piece.amount;
    Cell* const cells = this->open_cells(rows);
    rows.base.for_each_known([&](std::size_t row) { cells[rows.units[row]].add(differences_[row]); });
  }

  StandardError error(const Contest& contest) override { return error_of_losses(this->cells_of(contest)); }

 private:
  using Piece = RowAmounts::Piece;

  const std::vector<Piece>& losses_of(ScoredRows batch) {
    batch.notes = &noted_again_;
    losses_.clear();
    loss_.put(batch, losses_);
    return losses_.pieces();
  }

  RowTerm loss_;
  RowAmounts losses_;
  std::vector<Amount> differences_;
  ProbabilityNotes noted_again_;  // each model's own statistics count these
};

}  // namespace

std::unique_ptr<Pairing> pair_losses(const Metric& metric, Test test, const ScoreRequest& request) {
  if (test == Test::clustered_t) return std::make_unique<LossPairs<LossTotal>>(metric.row_loss(request));
  return std::make_unique<LossPairs<Moments>>(metric.row_loss(request));
}

}  // namespace stratfold
