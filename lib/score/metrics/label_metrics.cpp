// The metrics of labels and of sets of labels, and the confusion table.
#include <algorithm>
#include <array>

#include "score/metrics/confusion.hpp"
#include "score/metrics/curve.hpp"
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

Figure specificity(const ClassTotals& totals) {
  const Integer outside = totals.all - totals.actual;
  return Figure::ratio({outside - (totals.predicted - totals.correct)}, {outside});
}

Figure npv(const ClassTotals& totals) {
  const Integer outside = totals.all - totals.predicted;
  return Figure::ratio({outside - (totals.actual - totals.correct)}, {outside});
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

// What most metrics of labels have in common.
constexpr Metric of_labels(Metric metric, int least = 0) {
  metric.reads = Reads::label;
  metric.better = Better::higher;
  metric.range = {least, 1};
  if (metric.test == Test::block_jackknife) metric.test = Test::jackknife;
  if (metric.counted == Counted::no) metric.counted = Counted::across_classes;
  return metric;
}

constexpr LabelMetric class_metric(Metric metric, Figure (*formula)(const ClassTotals&)) {
  metric.per_class = true;
  metric.takes_sets = true;
  return {of_labels(metric), nullptr, formula};
}

constexpr std::string_view all_one_class = "actuals and predictions are all one class";

constexpr std::array label_metrics{
    LabelMetric{of_labels({.name = "accuracy",
                           .test = Test::paired_t,
                           .counted = Counted::all_rows,
                           .takes_sets = true,
                           .is_share = true}),
                accuracy},
    LabelMetric{of_labels({.name = "balanced-accuracy"}), nullptr, recall},
    LabelMetric{of_labels({.name = "kappa", .undefined_when = all_one_class}, -1), kappa},
    LabelMetric{
        of_labels({.name = "quadratic-kappa", .undefined_when = all_one_class, .needs_order = true}, -1),
        quadratic_kappa},
    LabelMetric{of_labels({.name = "mcc",
                           .undefined_when = "the actuals or the predictions are all one class",
                           .exactness = Exactness::digits},
                          -1),
                mcc},
    class_metric({.name = "precision",
                  .undefined_when = "a class is never predicted",
                  .counted = Counted::predicted,
                  .is_share = true},
                 precision),
    class_metric({.name = "recall",
                  .undefined_when = "a class is never actual",
                  .counted = Counted::actual,
                  .is_share = true},
                 recall),
    class_metric({.name = "specificity",
                  .undefined_when = "a class is always actual",
                  .counted = Counted::not_actual,
                  .counts_negatives = true,
                  .is_share = true},
                 specificity),
    class_metric({.name = "npv",
                  .undefined_when = "a class is always predicted",
                  .counted = Counted::not_predicted,
                  .counts_negatives = true,
                  .is_share = true},
                 npv),
    class_metric({.name = "f1",
                  .undefined_when = "a class is neither actual nor predicted",
                  .counted = Counted::actual},
                 f1),
};

Figure mean_of_actual_classes(const LabelMetric& metric, const ConfusionTotals& totals, Sheet& sheet) {
  std::vector<Figure> figures;
  for (const ClassTotals& one : totals.classes) {
    if (one.is_actual) figures.push_back(sheet.or_zero(metric, metric.of_class(one)));
  }
  return Figure::mean(std::move(figures));
}

Figure average_of_classes(const LabelMetric& metric, const ConfusionTotals& totals, Average average,
                          Sheet& sheet) {
  std::size_t class_count = totals.absent;
  ClassTotals pooled{0, 0, 0, totals.all_rows * totals.absent};
  for (const ClassTotals& one : totals.classes) {
    if (!one.is_averaged) continue;
    ++class_count;
    pooled.add(one, 1);
  }
  if (average == Average::micro) return metric.of_class(pooled);

  const bool weighted = average == Average::weighted;
  std::vector<Fraction> terms;
  const auto add_term = [&](const ClassTotals& one, const Integer& weight) {
    if (weight > 0)
      terms.push_back(sheet.or_zero(metric, metric.of_class(one)).fraction() * Fraction{weight});
  };
  for (const ClassTotals& one : totals.classes) {
    if (one.is_averaged) add_term(one, weighted ? one.actual : 1);
  }
  add_term(totals.of_absent_class(), weighted ? 0 : totals.absent);
  return Figure::ratio(sum(std::move(terms)), {weighted ? pooled.actual : class_count});
}

// Under the request's --positive, or any --average of classes but none. The totals have some weight.
Figure label_figure(const LabelMetric& metric, const ConfusionTotals& totals, const ScoreRequest& request,
                    Sheet& sheet) {
  if (metric.of_sums) return metric.of_sums(totals);
  if (!metric.per_class) return mean_of_actual_classes(metric, totals, sheet);
  if (request.average) return average_of_classes(metric, totals, *request.average, sheet);
  const ClassTotals* const positive = totals.find(sheet.classes().positive().value());
  return metric.of_class(positive ? *positive : totals.of_absent_class());
}

using LabelMetrics = std::vector<const LabelMetric*>;

// A confusion table takes no weights, so each is a number of rows.
void put_confusion(const std::vector<ConfusionCell>& cells, Sheet& sheet) {
  for (const ConfusionCell& cell : cells)
    sheet.confusion[{cell.actual, cell.predicted}] += cell.weight.to_count();
}

void put_each_class(const LabelMetrics& metrics, const ConfusionTotals& totals, Sheet& sheet) {
  const Classes& classes = sheet.classes();
  for (const LabelMetric* metric : metrics) {
    for (const ClassTotals& one : totals.classes) {
      if (one.is_averaged) sheet.put(one.id, one.rows, *metric, metric->of_class(one));
    }
  }
  // The report shows the other listed classes as NA, unless they have a figure all the same.
  if (std::ranges::none_of(metrics, &Metric::counts_negatives)) return;
  for (ClassId id = 0; id < classes.listed(); ++id) {
    if (totals.find(id) || !classes.is_averaged(id)) continue;
    for (const LabelMetric* metric : metrics)
      sheet.put(id, 0, *metric, metric->of_class(totals.of_absent_class()));
  }
}

// What the scorer reads of some segments. Weights are units of one decimal place, which `scale` gives.
struct LabelCounts {
  int scale = 0;
  Integer weight = {};  // of the rows
  std::vector<ConfusionCell> pairs = {};
  // For each metric that is a mean of the rows' own figures for their sets: the weighted sum of those.
  std::vector<Fraction> sums_of_sets = {};
};

class LabelScorer final : public Scorer {
 public:
  LabelScorer(LabelMetrics metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)), request_(request) {
    if (request.has_sets()) {
      chosen_sizes_ = sizes_ = keep_in(statistics, count_set_sizes(LabelsCounted::all, request.weighted));
      pairs_ = keep_in(statistics, count_set_members(request.weighted));
      if (!request.chosen.empty())
        chosen_sizes_ = keep_in(statistics, count_set_sizes(LabelsCounted::chosen, request.weighted));
    } else {
      const KeyField prediction = request.thresholds.empty() ? KeyField::predicted : KeyField::verdict;
      pairs_ = keep_in(statistics, count_pairs(prediction, request.weighted));
    }
  }

  void score(Segments segments, Sheet& sheet) override {
    const LabelCounts counts = count(segments, finest_scale(segments), sheet);
    if (!request_.confusion())
      return put({counts.pairs, counts.weight, sheet.classes(), request_}, counts.sums_of_sets, sheet);
    put_confusion(counts.pairs, sheet);
  }

  void score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets) override {
    const LabelCounts all = count(segments, finest_scale(segments), sheets.front());
    const ConfusionTotals whole(all.pairs, all.weight, sheets.front().classes(), request_);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      LabelCounts own = count(blocks[i], all.scale, sheets[i]);
      ConfusionTotals rest = whole;
      rest.remove(own.pairs, own.weight);
      for (std::size_t metric = 0; metric < own.sums_of_sets.size(); ++metric)
        own.sums_of_sets[metric] = all.sums_of_sets[metric] - own.sums_of_sets[metric];
      put(rest, own.sums_of_sets, sheets[i]);
    }
  }

  RowsByClass count_classes(Segments segments, const Classes& classes) override {
    RowsByClass counts;
    pairs_->for_each_cell(segments, [&](std::size_t cell) {
      const auto [actual, predicted] = pair_of(cell, classes);
      if (actual == Classes::masked) {
        counts[predicted].masked += pairs_->rows(cell);
        return;
      }
      counts[actual].actual += pairs_->rows(cell);
      counts[predicted].predicted += pairs_->rows(cell);
    });
    counts.erase(Classes::none);
    return counts;
  }

 private:
  Sheet::ClassPair pair_of(std::size_t cell, const Classes& classes) const {
    const std::string_view actual = pairs_->field(cell, 0);
    if (const ClassId id = classes.of_masked(actual); id != Classes::none) return {Classes::masked, id};
    return {classes.of_actual(actual), classes.of_predicted(pairs_->field(cell, 1))};
  }

  bool is_mean_of_sets(const LabelMetric& metric) const {
    return sizes_ && (!metric.per_class || request_.average == Average::samples);
  }

  int finest_scale(Segments segments) const {
    int scale = 0;
    for (CountedRows* counts : {pairs_, sizes_, chosen_sizes_}) {
      if (!counts || !request_.weighted) continue;
      counts->for_each_cell(
          segments, [&](std::size_t cell) { scale = std::max(scale, (*counts)[cell].weight().scale); });
    }
    return scale;
  }

  Integer weight_of(CountedRows& counts, std::size_t cell, int scale) const {
    return request_.weighted ? units_at(counts[cell].weight(), scale) : counts.rows(cell);
  }

  LabelCounts count(Segments segments, int scale, Sheet& sheet) const {
    LabelCounts counts{scale};
    pairs_->for_each_cell(segments, [&](std::size_t cell) {
      const auto [actual, predicted] = pair_of(cell, sheet.classes());
      counts.pairs.push_back({actual, predicted, pairs_->rows(cell), weight_of(*pairs_, cell, scale)});
      if (!sizes_) counts.weight += counts.pairs.back().weight;
    });
    if (!sizes_) return counts;

    sizes_->for_each_cell(segments,
                          [&](std::size_t cell) { counts.weight += weight_of(*sizes_, cell, scale); });
    for (const LabelMetric* metric : metrics_) {
      const bool is_needed = is_mean_of_sets(*metric) && counts.weight > 0;
      counts.sums_of_sets.push_back(is_needed ? sum_of_sets(*metric, segments, scale, sheet) : Fraction{});
    }
    return counts;
  }

  // Each row has a figure of its own, from the sizes of its sets: for accuracy, 1 if they are the same.
  Fraction sum_of_sets(const LabelMetric& metric, Segments segments, int scale, Sheet& sheet) const {
    CountedRows& sizes = metric.per_class ? *chosen_sizes_ : *sizes_;
    std::vector<Fraction> terms;
    sizes.for_each_cell(segments, [&](std::size_t cell) {
      const std::optional<std::uint64_t> predicted = sizes.number(cell, 1);
      const ClassTotals row{sizes.number(cell, 0).value_or(0), predicted.value_or(0),
                            sizes.number(cell, 2).value_or(0)};
      const bool same = predicted && row.actual == row.correct && row.predicted == row.correct;
      const Fraction own =
          metric.per_class ? sheet.or_zero(metric, metric.of_class(row)).fraction() : Fraction{same ? 1 : 0};
      terms.push_back(own * Fraction{weight_of(sizes, cell, scale)});
    });
    return sum(std::move(terms));
  }

  void put(const ConfusionTotals& totals, const std::vector<Fraction>& sums_of_sets, Sheet& sheet) const {
    if (request_.average == Average::none) return put_each_class(metrics_, totals, sheet);
    if (!sheet.has_weight(totals.all_rows)) return;
    for (std::size_t i = 0; i < metrics_.size(); ++i) {
      const LabelMetric& metric = *metrics_[i];
      sheet.put(metric, is_mean_of_sets(metric) ? sums_of_sets[i] / Fraction{totals.all_rows}
                                                : label_figure(metric, totals, request_, sheet));
    }
  }

  LabelMetrics metrics_;
  const ScoreRequest& request_;
  CountedRows* sizes_ = nullptr;         // only for sets
  CountedRows* chosen_sizes_ = nullptr;  // the same, unless some labels are chosen
  CountedRows* pairs_;
};

// For --threshold all.
class CurveScorer final : public Scorer {
 public:
  CurveScorer(LabelMetrics metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)),
        request_(request),
        scores_(keep_in(statistics, std::make_unique<CurveScores>())) {}

  void score(Segments /*segments*/, Sheet& /*sheet*/) override {}

  void score_each_threshold(Segments segments, Sheet& sheet, const VisitThreshold& visit) override {
    const bool of_positive_alone =
        !request_.average && !request_.confusion() && std::ranges::all_of(metrics_, &Metric::per_class);
    for (Curve curve(*scores_, segments, sheet.classes()); curve.next(); visit(curve.threshold(), sheet)) {
      if (!of_positive_alone) {
        put_all_classes(curve, sheet);
      } else if (sheet.has_weight(curve.positive().all)) {
        for (const LabelMetric* metric : metrics_) sheet.put(*metric, metric->of_class(curve.positive()));
      }
    }
  }

 private:
  void put_all_classes(const Curve& curve, Sheet& sheet) const {
    sheet.confusion.clear();
    sheet.by_class.clear();
    const std::vector<ConfusionCell> cells = curve.cells();
    if (request_.confusion()) return put_confusion(cells, sheet);
    const ConfusionTotals totals(cells, curve.positive().all, sheet.classes(), request_);
    if (request_.average == Average::none) return put_each_class(metrics_, totals, sheet);
    if (!sheet.has_weight(totals.all_rows)) return;
    for (const LabelMetric* metric : metrics_)
      sheet.put(*metric, label_figure(*metric, totals, request_, sheet));
  }

  LabelMetrics metrics_;
  const ScoreRequest& request_;
  CurveScores* scores_;
};

std::unique_ptr<Scorer> make_label_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(label_metrics, request);
  if (request.all_thresholds) return std::make_unique<CurveScorer>(std::move(asked), request, statistics);
  if (asked.empty() && !request.confusion()) return nullptr;
  return std::make_unique<LabelScorer>(std::move(asked), request, statistics);
}

}  // namespace

Family label_family() {
  return {metrics_in(label_metrics), make_label_scorer};
}

}  // namespace stratfold
