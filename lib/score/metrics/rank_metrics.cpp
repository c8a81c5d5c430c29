// The metrics that depend only on the order of the scores.
#include <algorithm>
#include <array>

#include "score/metrics/families.hpp"
#include "score/statistics/counts.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {
namespace {

// The scores of one class's rows, and of all the others'.
struct Sides {
  Pool positive;
  Pool negative;

  int scale() const { return std::max(positive.weight.scale, negative.weight.scale); }
};

// Calls visit(its weight, the positives' below, the negatives' below, the negatives' at) for each distinct
// score of a positive row.
template <class Visit>
void walk_positives(const Sides& sides, Visit visit) {
  Ascending negatives(sides.negative.members, sides.scale());
  Integer positives_below;
  Integer negatives_below;
  const Integer nothing;
  for (Ascending positives(sides.positive.members, sides.scale()); !positives.done(); positives.next()) {
    std::strong_ordering order = std::strong_ordering::less;
    for (; !negatives.done() && std::is_lt(order = negatives.value() <=> positives.value()); negatives.next())
      negatives_below += negatives.weight();
    visit(positives.weight(), positives_below, negatives_below,
          std::is_eq(order) ? negatives.weight() : nothing);
    positives_below += positives.weight();
  }
}

Figure auc(const Sides& sides) {
  Integer doubled_wins;
  walk_positives(sides, [&](const Integer& weight, const Integer& /*positives*/, const Integer& beaten,
                            const Integer& tied) { doubled_wins += weight * (beaten * 2 + tied); });
  return Figure::ratio({doubled_wins}, {units_at(sides.positive.weight, sides.scale()) *
                                        units_at(sides.negative.weight, sides.scale()) * 2});
}

Figure average_precision(const Sides& sides) {
  const Integer positives = units_at(sides.positive.weight, sides.scale());
  const Integer negatives = units_at(sides.negative.weight, sides.scale());
  if (positives == 0) return {};
  GuardedSum precisions;
  walk_positives(sides, [&](const Integer& weight, const Integer& positives_below,
                            const Integer& negatives_below, const Integer& /*tied*/) {
    const Integer found = positives - positives_below;
    precisions.add(weight, found, found + negatives - negatives_below);
  });
  return Figure::guarded(precisions.value().fraction() / Fraction{positives});
}

struct RankMetric : Metric {
  Figure (*formula)(const Sides&);
};

constexpr std::array rank_metrics{
    RankMetric{{.name = "auc",
                .reads = Reads::score,
                .undefined_when = "the actuals are all positive or all negative",
                .in_version_one = true,
                .per_class = true},
               auc},
    RankMetric{{.name = "average-precision",
                .reads = Reads::score,
                .undefined_when = "no actual is positive",
                .exactness = Exactness::digits,
                .per_class = true},
               average_precision},
};

class RankScorer final : public Scorer {
 public:
  RankScorer(std::vector<const RankMetric*> metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)), request_(request) {
    if (request.prediction == Prediction::score) {
      scores_ = keep_in(statistics, distribute_scores(request.weighted));
      return;
    }
    statistics.push_back(count_actuals());
    std::optional<std::size_t> only_column;
    if (const std::string* label =
            request.positive && request.labels ? request.labels->find(*request.positive) : nullptr)
      only_column = label - request.labels->labels().data();
    scores_ = keep_in(statistics, distribute_probabilities(only_column, request.weighted));
  }

  void prepare(const Classes& classes) override { classes_ = &classes; }

  void score(Segments segments, Sheet& sheet) override {
    const std::vector<Sides> by_class = gather_sides(segments);
    const Sides& first = by_class[classes_->positive().value_or(0)];
    if (request_.average != Average::none &&
        !sheet.has_weight((first.positive.weight + first.negative.weight).units))
      return;
    for (const RankMetric* metric : metrics_) {
      if (classes_->positive()) {
        sheet.put(*metric, metric->formula(first));
      } else if (request_.average == Average::none) {
        for (ClassId id = 0; id < by_class.size(); ++id)
          sheet.put(id, by_class[id].positive.rows, *metric, metric->formula(by_class[id]));
      } else {
        sheet.put(*metric, request_.average == Average::weighted ? weighted(*metric, by_class)
                                                                 : macro(*metric, by_class));
      }
    }
  }

 private:
  std::vector<Sides> gather_sides(Segments segments) {
    std::vector<Sides> by_class(classes_->size());
    scores_->for_each_cell(segments, [&](std::size_t cell) {
      const bool one_column = request_.prediction == Prediction::score;
      const std::uint64_t id =
          one_column ? classes_->positive().value_or(0) : scores_->number(cell, 0).value_or(0) - 1;
      const bool positive =
          one_column ? classes_->of_actual(scores_->field(cell, 0)) == id : scores_->number(cell, 1) == 1U;
      if (id < by_class.size())
        (positive ? by_class[id].positive : by_class[id].negative).add((*scores_)[cell]);
    });
    return by_class;
  }

  static Figure macro(const RankMetric& metric, const std::vector<Sides>& by_class) {
    std::vector<Figure> figures;
    figures.reserve(by_class.size());
    for (const Sides& sides : by_class) figures.push_back(metric.formula(sides));
    return Figure::mean(std::move(figures));
  }

  static Figure weighted(const RankMetric& metric, const std::vector<Sides>& by_class) {
    std::vector<Fraction> terms;
    BigNumber total;
    for (const Sides& sides : by_class) {
      if (sides.positive.weight.units == 0) continue;
      const Figure figure = metric.formula(sides);
      if (!figure.defined()) return {};
      terms.push_back(figure.fraction() * sides.positive.weight.fraction());
      total = total + sides.positive.weight;
    }
    const Figure mean = Figure::ratio(sum(std::move(terms)), total.fraction());
    return mean.defined() && metric.exactness != Exactness::fraction ? Figure::guarded(mean.fraction())
                                                                     : mean;
  }

  std::vector<const RankMetric*> metrics_;
  const ScoreRequest& request_;
  Distributions* scores_;
  const Classes* classes_ = nullptr;
};

std::unique_ptr<Scorer> make_rank_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(rank_metrics, request);
  if (asked.empty()) return nullptr;
  return std::make_unique<RankScorer>(std::move(asked), request, statistics);
}

}  // namespace

Family rank_family() {
  return {metrics_in(rank_metrics), make_rank_scorer};
}

}  // namespace stratfold
