// The metrics that each need a sum of their own: of a loss that is computed from every row.
#include <array>

#include "score/metrics/families.hpp"
#include "score/statistics/logarithm.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold {
namespace {

void put_squared_log_errors(const ScoredRows& batch, RowAmounts& losses) {
  batch.for_each_known([&](std::size_t row) {
    const Amount error(logarithm_of_one_plus(batch.predicted_values[0][row]) -
                           logarithm_of_one_plus(batch.actual_values[row]),
                       logarithm_scale);
    losses.put(row, error * error);
  });
}

void put_symmetric_errors(const ScoredRows& batch, RowAmounts& losses) {
  batch.for_each_known([&](std::size_t row) {
    const Amount predicted(batch.predicted_values[0][row]);
    const Amount actual(batch.actual_values[row]);
    const Amount error = abs(predicted - actual);
    if (!error.is_zero()) losses.put_quotient(row, error + error, abs(predicted) + abs(actual));
  });
}

void put_log_losses(const ScoredRows& batch, RowAmounts& losses) {
  const bool one_column = batch.predicted_values.size() == 1;
  batch.for_each_known([&](std::size_t row) {
    const std::uint32_t truth = batch.true_columns[row];
    const Number& probability = batch.predicted_values[one_column ? 0 : truth][row];
    const bool happened = !one_column | (truth == 0);
    const auto [units, clipped] = log_loss(probability, happened);
    if (clipped) [[unlikely]]
      batch.notes->clipped.note(happened ? Amount(probability) : Amount(1) - Amount(probability));
    losses.put(row, Amount(units, logarithm_scale));
  });
}

// (p - 1)^2 is taken as p^2 - 2p + 1, whose pieces are short even if p is tiny.
void put_brier_losses(const ScoredRows& batch, RowAmounts& losses) {
  const std::size_t columns = batch.predicted_values.size();
  const Amount share = columns == 2 ? Amount(5, 1) : Amount(1);
  batch.for_each_known([&](std::size_t row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const Amount probability(batch.predicted_values[column][row]);
      const Amount part = probability * share;
      losses.put(row, part * probability);
      if (column != batch.true_columns[row]) continue;
      losses.put(row, -(part + part));
      losses.put(row, share);
    }
  });
}

RowTerm pinball_loss(const ScoreRequest& request) {
  const Amount under(to_number(request.quantile.value()));
  return {[under, over = under - Amount(1)](const ScoredRows& batch, RowAmounts& losses) {
    batch.for_each_known([&](std::size_t row) {
      const Amount shortfall = Amount(batch.actual_values[row]) - Amount(batch.predicted_values[0][row]);
      losses.put(row, shortfall * (shortfall.is_negative() ? over : under));
    });
  }};
}

template <void (*put)(const ScoredRows&, RowAmounts&)>
RowTerm plain_loss(const ScoreRequest& /*request*/) {
  return {put};
}

Figure exact_mean(Fraction mean) {
  return mean;
}

struct LossMetric : Metric {
  Figure (*of_mean)(Fraction) = exact_mean;
  RowTerm (*summed)(const ScoreRequest&) = row_loss;
};

constexpr std::array loss_metrics{
    LossMetric{{.name = "rmsle", .exactness = Exactness::logarithm, .domain = Domain::above_minus_one},
               Figure::root,
               plain_loss<put_squared_log_errors>},
    LossMetric{
        {.name = "smape", .exactness = Exactness::digits, .row_loss = plain_loss<put_symmetric_errors>},
        Figure::guarded},
    LossMetric{{.name = "pinball", .needs_quantile = true, .row_loss = pinball_loss}},
    LossMetric{{.name = "log-loss",
                .reads = Reads::score,
                .exactness = Exactness::logarithm,
                .domain = Domain::probability,
                .row_loss = plain_loss<put_log_losses>}},
    LossMetric{{.name = "brier",
                .reads = Reads::score,
                .domain = Domain::probability,
                .row_loss = plain_loss<put_brier_losses>}},
};

class LossScorer final : public Scorer {
 public:
  LossScorer(std::vector<const LossMetric*> metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)) {
    for (const LossMetric* metric : metrics_) {
      // The actual labels show whether the positive one occurs.
      const KeySchema schema(metric->reads == Reads::score ? 1 : 0, KeyField::actual);
      sums_.push_back(keep_in(
          statistics, std::make_unique<RowSums>(metric->name, schema, std::vector{metric->summed(request)},
                                                request.weighted)));
    }
  }

  void score(Segments segments, Sheet& sheet) override {
    for (std::size_t i = 0; i < metrics_.size(); ++i) {
      sums_[i]->total(segments, totals_);
      if (sheet.has_weight(totals_.weight.units))
        sheet.put(*metrics_[i],
                  metrics_[i]->of_mean(totals_.terms.front().fraction() / totals_.weight.fraction()));
    }
  }

 private:
  std::vector<const LossMetric*> metrics_;
  std::vector<RowSums*> sums_;
  Summed::Totals totals_;
};

std::unique_ptr<Scorer> make_loss_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(loss_metrics, request);
  if (asked.empty()) return nullptr;
  return std::make_unique<LossScorer>(std::move(asked), request, statistics);
}

}  // namespace

Family loss_family() {
  return {metrics_in(loss_metrics), make_loss_scorer};
}

}  // namespace stratfold
