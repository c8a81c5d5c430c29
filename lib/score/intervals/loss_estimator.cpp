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
  std::uint64_t rows() const { return count; }
  void merge(SegmentLosses&& other) {
    count += other.count;
    lone_rows.merge(other.lone_rows);
    clusters.reserve(clusters.size() + other.clusters.size());
    std::ranges::move(other.clusters, std::back_inserter(clusters));
    if (!other.zero_one) zero_one.reset();
    if (zero_one) zero_one->merge(*other.zero_one);
  }

  std::uint64_t count = 0;
  Moments lone_rows;  // in no cluster
  std::vector<ClusterLosses> clusters;
  std::optional<ZeroOneCounts> zero_one = ZeroOneCounts();  // until some model's own loss is neither
};

bool is_zero_or_one(const Amount& loss) {
  return loss.is_zero() || (loss - Amount(1)).is_zero();
}

class LossEstimator final : public Tallied<SegmentLosses, Estimator> {
 public:
  // The paired t of two models is the textbook's, whose degrees of freedom need no fourth powers.
  LossEstimator(RowTerm loss, const Design& design)
      : Tallied(KeySchema()),
        loss_(std::move(loss)),
        powers_(design.compares && !design.clustered ? Moments::UpTo::squares
                                                     : Moments::UpTo::fourth_powers) {}

  void add(const ScoredRows& batch) override {
    SegmentLosses* const cells = cells_by_segment(batch);
    if (!batch.base && !batch.clusters && !batch.weights && find_short_losses(batch))
      return add_short_losses(batch, cells);

    find_row_amounts(loss_, batch, losses_);
    if (batch.base) find_row_amounts(loss_, *batch.base, base_losses_);
    batch.for_each_known([&](std::size_t row) {
      SegmentLosses& cell = cells[batch.segments[row]];
      ++cell.count;
      if (cell.zero_one && batch.has_weight(row))
        count_one(losses_[row], batch.base ? base_losses_[row] : Amount(), cell);
      if (batch.weights) return;
      const Amount value = batch.base ? losses_[row] - base_losses_[row] : losses_[row];
      if (!batch.clusters || batch.clusters[row].missing) return cell.lone_rows.add(value, powers_);
      ClusterLosses& cluster = finder_.find(batch.segments[row], batch.clusters[row].digest, cell.clusters);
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
    const PowerSums lone_rows = cell.lone_rows.power_sums();
    if (query.test == Test::clustered_t)
      return {{Classes::none, clustered_t_error(cell.clusters, lone_rows)}};
    StandardError error = paired_t_error(lone_rows);
    if (powers_ == Moments::UpTo::squares) error.fourth_powers.reset();
    return {{Classes::none, std::move(error)}};
  }

  std::optional<ZeroOneCounts> count_ones(const Query& query) override {
    return (*this)[cells_of(query.segment).begin].zero_one;
  }

 private:
  static void count_one(const Amount& loss, const Amount& base_loss, SegmentLosses& cell) {
    if (!is_zero_or_one(loss) || !is_zero_or_one(base_loss)) return cell.zero_one.reset();
    cell.zero_one->add(!loss.is_zero(), !base_loss.is_zero());
  }

  bool find_short_losses(const ScoredRows& batch) {
    short_losses_.resize(batch.size);
    return loss_.put_short && loss_.put_short(batch, short_losses_.data());
  }

  void add_short_losses(const ScoredRows& batch, SegmentLosses* cells) const {
    batch.for_each_known([&, losses = short_losses_.data(), segments = batch.segments](std::size_t row) {
      const auto [units, scale] = losses[row];
      SegmentLosses& cell = cells[segments[row]];
      ++cell.count;
      cell.lone_rows.add_short(units, scale);
      if (!cell.zero_one) return;
      cell.zero_one->add(units != 0, false);
      if (units != (scale > max_short_power || units == 0 ? 0 : short_power(scale))) cell.zero_one.reset();
    });
  }

  RowTerm loss_;
  Moments::UpTo powers_;
  ClusterFinder finder_;
  std::vector<ShortAmount> short_losses_;
  std::vector<Amount> losses_;
  std::vector<Amount> base_losses_;
};

}  // namespace

std::unique_ptr<Estimator> estimate_from_losses(const Metric& metric, const ScoreRequest& request) {
  return std::make_unique<LossEstimator>(metric.row_loss(request), request.design.value());
}

}  // namespace stratfold
