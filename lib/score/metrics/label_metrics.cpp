// The metrics of labels and of sets of labels, and the confusion table.
#include <algorithm>
#include <array>

#include "score/metrics/confusion.hpp"
#include "score/metrics/families.hpp"
#include "score/statistics/counts.hpp"

namespace stratfold {
namespace {

Figure precision(const ClassTotals& totals) {
  return Figure::ratio({totals.correct}, {totals.predicted});
}

Figure recall(const ClassTotals& totals) {
  return Figure::ratio({totals.correct}, {totals.actual});
}

Figure f1(const ClassTotals& totals) {
  return Figure::ratio({totals.correct * 2}, {totals.actual + totals.predicted});
}

Figure accuracy(const LabelSums& sums) {
  return Figure::ratio({sums.correct}, {sums.weight});
}

Figure kappa(const LabelSums& sums) {
  const Integer& chance = sums.actual_times_predicted;
  return Figure::ratio({sums.correct * sums.weight - chance}, {sums.weight * sums.weight - chance});
}

// The squared distances of all pairs of an actual and a prediction are summed by expanding the square.
Figure quadratic_kappa(const LabelSums& sums) {
  const Integer chance = sums.squared_places * sums.weight - sums.actual_places * sums.predicted_places * 2;
  return Figure::ratio({chance - sums.squared_distance * sums.weight}, {chance});
}

Figure mcc(const LabelSums& sums) {
  const Integer all = sums.weight * sums.weight;
  const Integer covariance = sums.correct * sums.weight - sums.actual_times_predicted;
  const Integer spreads =
      (all - sums.squared_actual) * (all - sums.squared_predicted - sums.unanswered * sums.unanswered);
  return spreads == 0 ? Figure() : Figure::root({covariance * abs(covariance), spreads});
}

constexpr LabelMetric class_metric(std::string_view name, std::string_view undefined_when,
                                   Figure (*formula)(const ClassTotals&)) {
  return {{.name = name,
           .reads = Reads::label,
           .undefined_when = undefined_when,
           .in_version_one = true,
           .per_class = true,
           .takes_sets = true},
          nullptr,
          formula};
}

constexpr std::array label_metrics{
    LabelMetric{{.name = "accuracy", .reads = Reads::label, .in_version_one = true, .takes_sets = true},
                accuracy},
    LabelMetric{
        {.name = "balanced-accuracy", .reads = Reads::label, .in_version_one = true}, nullptr, recall},
    LabelMetric{{.name = "kappa",
                 .reads = Reads::label,
                 .undefined_when = "actuals and predictions are all one class",
                 .in_version_one = true},
                kappa},
    LabelMetric{{.name = "quadratic-kappa",
                 .reads = Reads::label,
                 .undefined_when = "actuals and predictions are all one class",
                 .needs_order = true},
                quadratic_kappa},
    LabelMetric{{.name = "mcc",
                 .reads = Reads::label,
                 .undefined_when = "the actuals or the predictions are all one class",
                 .exactness = Exactness::digits,
                 .in_version_one = true},
                mcc},
    class_metric("precision", "a class is never predicted", precision),
    class_metric("recall", "a class is never actual", recall),
    class_metric("f1", "a class is neither actual nor predicted", f1),
};

Figure mean_of_actual_classes(const LabelMetric& metric, const ConfusionTotals& totals) {
  std::vector<Figure> figures;
  for (const ClassTotals& one : totals.classes) {
    if (one.actual > 0) figures.push_back(metric.of_class(one));
  }
  return Figure::mean(std::move(figures));
}

Figure average_of_classes(const LabelMetric& metric, const ConfusionTotals& totals, Average average,
                          Sheet& sheet) {
  ClassTotals pooled;
  for (const ClassTotals& one : totals.classes) {
    pooled.actual += one.actual;
    pooled.predicted += one.predicted;
    pooled.correct += one.correct;
  }
  if (average == Average::micro) return metric.of_class(pooled);
  const bool weighted = average == Average::weighted;
  std::vector<Fraction> terms;
  for (const ClassTotals& one : totals.classes) {
    if (weighted && one.actual == 0) continue;
    terms.push_back(sheet.or_zero(metric, metric.of_class(one)).fraction() *
                    Fraction{weighted ? one.actual : 1});
  }
  if (!weighted && totals.absent > 0) sheet.or_zero(metric, {});
  return Figure::ratio(sum(std::move(terms)),
                       {weighted ? pooled.actual : totals.classes.size() + totals.absent});
}

// Under the request's --positive, or any --average of classes but none. The totals have some weight.
Figure label_figure(const LabelMetric& metric, const ConfusionTotals& totals, const Classes& classes,
                    const ScoreRequest& request, Sheet& sheet) {
  if (metric.of_sums) return metric.of_sums(totals);
  if (!metric.per_class) return mean_of_actual_classes(metric, totals);
  if (request.average) return average_of_classes(metric, totals, *request.average, sheet);
  const ClassTotals* const positive = totals.find(classes.positive().value());
  return positive ? metric.of_class(*positive) : Figure();
}

// The cells of some segments that have rows, and their weights in a common unit.
struct WeighedCells {
  WeighedCells(CountedRows& counts, Segments segments) {
    int scale = 0;
    std::vector<BigNumber> own;
    counts.for_each_cell(segments, [&](std::size_t cell) {
      cells.push_back(cell);
      own.push_back(counts.weighted() ? counts[cell].weight() : BigNumber{counts.rows(cell)});
      scale = std::max(scale, own.back().scale);
    });
    for (const BigNumber& weight : own) total += weights.emplace_back(units_at(weight, scale));
  }

  std::vector<std::size_t> cells;
  std::vector<Integer> weights;
  Integer total;
};

class LabelScorer final : public Scorer {
 public:
  LabelScorer(std::vector<const LabelMetric*> metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)), request_(request) {
    if (request.prediction == Prediction::set) {
      sizes_ = keep_in(statistics, count_set_sizes(request.weighted));
      pairs_ = keep_in(statistics, count_set_members(request.weighted));
    } else {
      pairs_ = keep_in(statistics, count_pairs(request.threshold ? KeyField::verdict : KeyField::predicted,
                                               request.weighted));
    }
  }

  void prepare(const Classes& classes) override { classes_ = &classes; }

  void score(Segments segments, Sheet& sheet) override {
    const std::vector<ConfusionCell> cells = confusion_cells(segments);
    if (request_.confusion()) {
      for (const ConfusionCell& cell : cells) sheet.confusion[{cell.actual, cell.predicted}] += cell.rows;
      return;
    }
    const ConfusionTotals totals(cells, *classes_, request_);
    const std::optional<WeighedCells> sets =
        sizes_ ? std::optional(WeighedCells(*sizes_, segments)) : std::nullopt;
    if (request_.average != Average::none && !sheet.has_weight(sets ? sets->total : totals.weight)) return;
    for (const LabelMetric* metric : metrics_) {
      if (request_.average == Average::none) {
        for (const ClassTotals& one : totals.classes)
          sheet.put(one.id, one.rows, *metric, metric->of_class(one));
      } else if (sets && (!metric->per_class || request_.average == Average::samples)) {
        sheet.put(*metric, mean_of_sets(*metric, *sets, sheet));
      } else {
        sheet.put(*metric, label_figure(*metric, totals, *classes_, request_, sheet));
      }
    }
  }

 private:
  std::vector<ConfusionCell> confusion_cells(Segments segments) const {
    WeighedCells weighed(*pairs_, segments);
    std::vector<ConfusionCell> cells;
    cells.reserve(weighed.cells.size());
    for (const std::size_t cell : weighed.cells) {
      cells.push_back({classes_->of_actual(pairs_->field(cell, 0)),
                       classes_->of_predicted(pairs_->field(cell, 1)), pairs_->rows(cell),
                       std::move(weighed.weights[cells.size()])});
    }
    return cells;
  }

  // Each row has a figure of its own, from the sizes of its sets: for accuracy, 1 if they are the same.
  Figure mean_of_sets(const LabelMetric& metric, const WeighedCells& sets, Sheet& sheet) const {
    std::vector<Fraction> terms;
    for (const std::size_t cell : sets.cells) {
      const std::optional<std::uint64_t> predicted = sizes_->number(cell, 1);
      const ClassTotals row{sizes_->number(cell, 0).value_or(0), predicted.value_or(0),
                            sizes_->number(cell, 2).value_or(0)};
      const bool same = predicted && row.actual == row.correct && row.predicted == row.correct;
      const Fraction own =
          metric.per_class ? sheet.or_zero(metric, metric.of_class(row)).fraction() : Fraction{same ? 1 : 0};
      terms.push_back(own * Fraction{sets.weights[terms.size()]});
    }
    return sum(std::move(terms)) / Fraction{sets.total};
  }

  std::vector<const LabelMetric*> metrics_;
  const ScoreRequest& request_;
  CountedRows* sizes_ = nullptr;  // only for sets
  CountedRows* pairs_;
  const Classes* classes_ = nullptr;
};

std::unique_ptr<Scorer> make_label_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(label_metrics, request);
  if (asked.empty() && !request.confusion()) return nullptr;
  return std::make_unique<LabelScorer>(std::move(asked), request, statistics);
}

}  // namespace

Family label_family() {
  return {metrics_in(label_metrics), make_label_scorer};
}

}  // namespace stratfold
