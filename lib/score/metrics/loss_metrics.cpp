// The metrics that each need a sum of their own: of a loss, or a grade, that is computed from every row.
#include <array>

#include "score/metrics/families.hpp"
#include "score/statistics/errors.hpp"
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

void for_each_log_loss(const ScoredRows& batch, auto put) {
  const bool one_column = batch.predicted_values.size() == 1;
  batch.for_each_known([&](std::size_t row) {
    const std::uint32_t truth = batch.true_columns[row];
    const Number& probability = batch.predicted_values[one_column ? 0 : truth][row];
    const bool happened = !one_column | (truth == 0);
    const auto [units, clipped] = log_loss(probability, happened);
    if (clipped) [[unlikely]]
      batch.notes->clipped.note(happened ? Amount(probability) : Amount(1) - Amount(probability));
    put(row, units);
  });
}

RowTerm log_losses(const ScoreRequest& /*request*/) {
  return {.put =
              [](const ScoredRows& batch, RowAmounts& losses) {
                for_each_log_loss(batch, [&](std::size_t row, std::int64_t units) {
                  losses.put(row, Amount(units, logarithm_scale));
                });
              },
          .put_short =
              [](const ScoredRows& batch, ShortAmount* losses) {
                for_each_log_loss(batch, [&](std::size_t row, std::int64_t units) {
                  losses[row] = {units, logarithm_scale};
                });
                return true;
              }};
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

RowTerm predicted_value(const ScoreRequest& /*request*/) {
  const auto put = [](const ScoredRows& batch, RowAmounts& values) {
    batch.for_each_known([&](std::size_t row) { values.put(row, Amount(batch.predicted_values[0][row])); });
  };
  const auto put_short = [](const ScoredRows& batch, ShortAmount* values) {
    bool any_wide = false;
    batch.for_each_known([&, predicted = batch.predicted_values[0]](std::size_t row) {
      values[row] = {predicted[row].units, predicted[row].scale};
      any_wide |= predicted[row].wide;
    });
    return !any_wide;
  };
  return {put, true, put_short};
}

bool is_covered(const ScoredRows& batch, std::size_t row) {
  const Number& actual = batch.actual_values[row];
  const bool reaches_low = is_at_most(batch.predicted_values[0][row], actual);
  const bool within_high = is_at_most(actual, batch.predicted_values[1][row]);
  return reaches_low && within_high;
}

RowTerm covered_row(const ScoreRequest& /*request*/) {
  const auto put = [](const ScoredRows& batch, RowAmounts& hits) {
    batch.for_each_known([&](std::size_t row) { hits.put(row, Amount(Scaled{is_covered(batch, row)})); });
  };
  const auto put_short = [](const ScoredRows& batch, ShortAmount* hits) {
    batch.for_each_known([&](std::size_t row) { hits[row] = {is_covered(batch, row), 0}; });
    return true;
  };
  return {put, false, put_short};
}

// The width is the error of the high bound, were the low one its actual.
ScoredRows high_against_low(ScoredRows batch) {
  batch.actual_values = batch.predicted_values[0];
  batch.predicted_values = batch.predicted_values.subspan(1);
  return batch;
}

RowTerm width_of_row(const ScoreRequest& /*request*/) {
  static const RowTerm error = row_term(Term::error);
  return {[](const ScoredRows& batch, RowAmounts& widths) { error.put(high_against_low(batch), widths); },
          false,
          [](const ScoredRows& batch, ShortAmount* widths) {
            return error.put_short(high_against_low(batch), widths);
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
    LossMetric{{.name = "smape",
                .exactness = Exactness::digits,
                .range = {0, 2},
                .test = Test::paired_t,
                .row_loss = plain_loss<put_symmetric_errors>},
               Figure::guarded},
    LossMetric{{.name = "pinball", .test = Test::paired_t, .needs_quantile = true, .row_loss = pinball_loss}},
    LossMetric{{.name = "log-loss",
                .reads = Reads::score,
                .exactness = Exactness::logarithm,
                .domain = Domain::probability,
                .test = Test::paired_t,
                .row_loss = log_losses}},
    LossMetric{{.name = "brier",
                .reads = Reads::score,
                .domain = Domain::probability,
                .range = {0, 1, 2},
                .test = Test::paired_t,
                .row_loss = plain_loss<put_brier_losses>}},
    LossMetric{{.name = "mean",
                .better = Better::neither,
                .range = {std::nullopt},
                .test = Test::paired_t,
                .counted = Counted::zeros_and_ones,
                .needs_actual = false,
                .row_loss = predicted_value}},
    LossMetric{{.name = "coverage",
                .reads = Reads::bounds,
                .better = Better::neither,
                .range = {0, 1},
                .test = Test::paired_t,
                .counted = Counted::all_rows,
                .is_share = true,
                .row_loss = covered_row}},
    LossMetric{{.name = "width",
                .reads = Reads::bounds,
                .better = Better::neither,
                .test = Test::paired_t,
                .row_loss = width_of_row}},
};

// What the sums are kept by, besides their segment. Labels show whether the positive one occurs, and verdicts
// which grades are missing.
KeySchema schema_of_sums(const Metric& metric, const ScoreRequest& request) {
  if (metric.reads == Reads::score) return {KeyField::actual};
  if (request.positive) return {KeyField::predicted};
  return request.missing_wrong ? KeySchema{KeyField::verdict} : KeySchema();
}

class MeanLossScorer final : public SummedScorer {
 public:
  MeanLossScorer(Summed& sums, const LossMetric& metric) : SummedScorer(sums), metric_(metric) {}

 private:
  void put(const Summed::Totals& totals, Sheet& sheet) override {
    sheet.put(metric_, metric_.of_mean(totals.terms.front().fraction() / totals.weight.fraction()));
  }

  const LossMetric& metric_;
};

class LossScorer final : public Scorer {
 public:
  LossScorer(const std::vector<const LossMetric*>& metrics, const ScoreRequest& request,
             Statistics& statistics) {
    each_.reserve(metrics.size());
    for (const LossMetric* metric : metrics) {
      auto sums = std::make_unique<RowSums>(metric->name, schema_of_sums(*metric, request),
                                            std::vector{metric->summed(request)}, request.weighted);
      each_.emplace_back(*keep_in(statistics, std::move(sums)), *metric);
    }
  }

  void score(Segments segments, Sheet& sheet) override {
    for (MeanLossScorer& one : each_) one.score(segments, sheet);
  }

  void score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets) override {
    for (MeanLossScorer& one : each_) one.score_without_each(segments, blocks, sheets);
  }

 private:
  std::vector<MeanLossScorer> each_;
};

std::unique_ptr<Scorer> make_loss_scorer(const ScoreRequest& request, Statistics& statistics) {
  const auto asked = asked_of(loss_metrics, request);
  return asked.empty() ? nullptr : std::make_unique<LossScorer>(asked, request, statistics);
}

}  // namespace

Family loss_family() {
  return {metrics_in(loss_metrics), make_loss_scorer};
}

}  // namespace stratfold
