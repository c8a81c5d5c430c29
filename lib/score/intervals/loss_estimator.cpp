// The estimator for a metric that is a mean of the rows' losses, or of their grades.
#include <algorithm>
#include <iterator>

#include "score/intervals/estimator.hpp"
#include "score/statistics/row_sums.hpp"
#include "score/statistics/tallied.hpp"
#include "table/columns/identity.hpp"

namespace stratfold {
namespace {

// Those of one segment; beside a base, their differences.
struct SegmentLosses {
  std::uint64_t rows() const { return lone_rows.count() + clustered_rows; }
  void merge(SegmentLosses&& other) {
    lone_rows.merge(other.lone_rows);
    clustered_rows += other.clustered_rows;
    clusters.reserve(clusters.size() + other.clusters.size());
    std::ranges::move(other.clusters, std::back_inserter(clusters));
    all_zero_or_one &= other.all_zero_or_one;
  }

  Moments lone_rows;  // in no cluster
  std::uint64_t clustered_rows = 0;
  std::vector<ClusterLosses> clusters;
  bool all_zero_or_one = true;  // each model's own losses are
};

bool is_zero_or_one(const Amount& loss) {
  return loss.is_zero() || (loss - Amount(1)).is_zero();
}

class LossEstimator final : public Tallied<SegmentLosses, Estimator> {
 public:
  explicit LossEstimator(RowTerm loss) : Tallied(KeySchema()), loss_(std::move(loss)) {}

  void add(const ScoredRows& batch) override {
    SegmentLosses* const cells = cells_by_segment(batch);
    if (!batch.base && !batch.clusters && find_short_losses(batch)) return add_short_losses(batch, cells);

    find_losses(batch, losses_);
    if (batch.base) find_losses(*batch.base, base_losses_);
    batch.for_each_known([&](std::size_t row) {
      SegmentLosses& cell = cells[batch.segments[row]];
      cell.all_zero_or_one = cell.all_zero_or_one && is_zero_or_one(losses_[row]) &&
                             (!batch.base || is_zero_or_one(base_losses_[row]));
      const Amount value = batch.base ? losses_[row] - base_losses_[row] : losses_[row];
      if (!batch.clusters || batch.clusters[row].missing) return cell.lone_rows.add(value);
      ClusterLosses& cluster = finder_.find(batch.segments[row], batch.clusters[row].digest, cell.clusters);
      ++cell.clustered_rows;
      ++cluster.rows;
      value.add_to(cluster.sum);
    });
  }

  void seal(const IdNames& names) override {
    finder_ = {};
    Tallied::seal(names);
  }

  ErrorsByClass errors(const Query& query) override {
    SegmentLosses& cell = (*this)[cells_of(query.segment).begin];
    if (query.test == Test::clustered_t)
      return {{Classes::none, clustered_t_error(cell.clusters, cell.lone_rows)}};
    StandardError error = paired_t_error(cell.lone_rows);
    if (cell.all_zero_or_one) error.zero_one = ZeroOneCounts::of(cell.lone_rows);
    return {{Classes::none, std::move(error)}};
  }

 private:
  bool find_short_losses(const ScoredRows& batch) {
    short_losses_.resize(batch.size);
    return loss_.put_short && loss_.put_short(batch, short_losses_.data());
  }

  void add_short_losses(const ScoredRows& batch, SegmentLosses* cells) const {
    batch.for_each_known([&, losses = short_losses_.data(), segments = batch.segments](std::size_t row) {
      const auto [units, scale] = losses[row];
      SegmentLosses& cell = cells[segments[row]];
      cell.lone_rows.add_short(units, scale);
      if (cell.all_zero_or_one)
        cell.all_zero_or_one = units == (scale > max_short_power || units == 0 ? 0 : short_power(scale));
    });
  }

  void find_losses(ScoredRows batch, std::vector<Amount>& losses) {
    losses.assign(batch.size, Amount());
    if (find_short_losses(batch)) {
      return batch.for_each_known([&](std::size_t row) {
        losses[row] = Amount(Scaled{short_losses_[row].units, short_losses_[row].scale});
      });
    }
    batch.notes = &noted_again_;
    pieces_.clear();
    loss_.put(batch, pieces_);
    for (const auto& [amount, row] : pieces_.pieces())
      losses[row] = losses[row].is_zero() ? amount : losses[row] + amount;
  }

  RowTerm loss_;
  ClusterFinder finder_;
  RowAmounts pieces_;
  std::vector<ShortAmount> short_losses_;
  std::vector<Amount> losses_;
  std::vector<Amount> base_losses_;
  ProbabilityNotes noted_again_;  // each model's own statistics count these
};

}  // namespace

std::unique_ptr<Estimator> estimate_from_losses(const Metric& metric, const ScoreRequest& request) {
  return std::make_unique<LossEstimator>(metric.row_loss(request));
}

}  // namespace stratfold
