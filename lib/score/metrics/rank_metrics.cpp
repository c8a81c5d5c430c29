// The metrics that depend only on the order of the scores.
#include <array>

#include "score/metrics/families.hpp"
#include "score/metrics/rankings.hpp"
#include "score/statistics/counts.hpp"

namespace stratfold {
namespace {

struct RankMetric : Metric {
  Figure (*formula)(const Sides&);
  std::vector<Figure> (*without_each)(const Sides&, std::size_t blocks);
};

constexpr std::array rank_metrics{
    RankMetric{{.name = "auc",
                .reads = Reads::score,
                .undefined_when = "the actuals are all positive or all negative",
                .better = Better::higher,
                .range = {0, 1},
                .test = Test::delong,
                .counted = Counted::across_classes,
                .per_class = true},
               auc,
               auc_without_each},
    RankMetric{{.name = "average-precision",
                .reads = Reads::score,
                .undefined_when = "no actual is positive",
                .exactness = Exactness::digits,
                .better = Better::higher,
                .range = {0, 1},
                .counted = Counted::actual,
                .per_class = true,
                .jackknife_places = precision_places},
               average_precision,
               average_precision_without_each},
};

// One class's figure, and the rows of that class behind it.
struct ClassFigure {
  Figure figure;
  std::uint64_t rows;
  BigNumber weight;
};

Figure macro_average(const std::vector<ClassFigure>& by_class) {
  std::vector<Figure> figures;
  figures.reserve(by_class.size());
  for (const ClassFigure& one : by_class) figures.push_back(one.figure);
  return Figure::mean(std::move(figures));
}

Figure weighted_average(const Metric& metric, const std::vector<ClassFigure>& by_class) {
  std::vector<Fraction> terms;
  BigNumber total;
  for (const ClassFigure& one : by_class) {
    if (one.weight.units == 0) continue;
    if (!one.figure.defined()) return {};
    terms.push_back(one.figure.fraction() * one.weight.fraction());
    total = total + one.weight;
  }
  const Figure mean = Figure::ratio(sum(std::move(terms)), total.fraction());
  return mean.defined() && metric.exactness != Exactness::fraction ? Figure::guarded(mean.fraction()) : mean;
}

class RankScorer final : public Scorer {
 public:
  RankScorer(std::vector<const RankMetric*> metrics, const ScoreRequest& request, Statistics& statistics)
      : metrics_(std::move(metrics)), request_(request) {
    if (!request.has_class_columns()) {
      scores_ = keep_in(statistics, distribute_scores(request.weighted));
      return;
    }
    row_counts_ = keep_in(statistics, request.has_sets() ? count_all() : count_actuals("actuals"));
    scores_ = keep_in(statistics, distribute_probabilities(request.positive_column(), request.weighted));
  }

  void score(Segments segments, Sheet& sheet) override {
    const std::vector<Sides> classes = gather_sides(as_one_block(segments), sheet.classes());
    BigNumber weight;
    for (const Sides& sides : classes) weight = weight + sides.positive.weight + sides.negative.weight;
    if (request_.weighted && request_.average != Average::none && !sheet.has_weight(weight.units)) return;
    for (const RankMetric* metric : metrics_) {
      std::vector<ClassFigure> by_class;
      by_class.reserve(classes.size());
      for (const Sides& sides : classes)
        by_class.push_back({metric->formula(sides), sides.positive.rows, sides.positive.weight});
      put(*metric, by_class, sheet);
    }
  }

  void score_without_each(Segments /*segments*/, const Blocks& blocks, std::span<Sheet> sheets) override {
    const std::vector<Sides> classes = gather_sides(blocks, sheets.front().classes());
    for (const RankMetric* metric : metrics_) {
      std::vector<std::vector<ClassFigure>> by_block(blocks.size());
      for (const Sides& sides : classes) {
        std::vector<Figure> figures = metric->without_each(sides, blocks.size());
        for (std::size_t block = 0; block < figures.size(); ++block)
          by_block[block].push_back({std::move(figures[block]), sides.positive.rows, sides.positive.weight});
        for (const auto& [scores, is_positive, block] : sides.members) {
          if (is_positive) by_block[block].back().weight = by_block[block].back().weight - scores->weight();
        }
      }
      for (std::size_t block = 0; block < sheets.size(); ++block)
        put(*metric, by_block[block], sheets[block]);
    }
  }

  RowsByClass count_classes(Segments segments, const Classes& classes) override {
    std::uint64_t rows = 0;
    if (request_.has_sets())
      row_counts_->for_each_cell(segments, [&](std::size_t cell) { rows += row_counts_->rows(cell); });
    RowsByClass counts;
    std::size_t place = 0;
    for (const Sides& sides : gather_sides(as_one_block(segments), classes)) {
      const std::uint64_t known = sides.positive.rows + sides.negative.rows;
      counts[class_at(place++, classes)] = {.actual = sides.positive.rows,
                                            .masked = request_.has_sets() ? rows - known : 0};
    }
    return counts;
  }

 private:
  // The class at a place among those of gather_sides.
  static ClassId class_at(std::size_t place, const Classes& classes) {
    return classes.positive().value_or(classes.chosen().empty() ? static_cast<ClassId>(place)
                                                                : classes.chosen()[place]);
  }

  // For the positive class, for the chosen ones, or else for each.
  std::vector<Sides> gather_sides(const Blocks& blocks, const Classes& classes) {
    const std::optional<ClassId> only = classes.positive();
    const std::vector<ClassId>& chosen = classes.chosen();
    std::vector<Sides> by_class(only ? 1 : chosen.empty() ? classes.size() : chosen.size());
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      scores_->for_each_cell(blocks[block], [&](std::size_t cell) {
        const bool one_column = !request_.has_class_columns();
        const std::uint64_t id = one_column ? only.value_or(0) : scores_->number(cell, 0).value_or(0) - 1;
        const bool is_positive =
            one_column ? classes.of_actual(scores_->field(cell, 0)) == id : scores_->number(cell, 1) == 1U;
        const std::size_t place =
            only ? 0
            : chosen.empty()
                ? id
                : static_cast<std::size_t>(std::ranges::lower_bound(chosen, id) - chosen.begin());
        if (place < by_class.size() && class_at(place, classes) == id)
          by_class[place].add({&(*scores_)[cell], is_positive, block});
      });
    }
    return by_class;
  }

  void put(const Metric& metric, const std::vector<ClassFigure>& by_class, Sheet& sheet) const {
    if (sheet.classes().positive()) {
      sheet.put(metric, by_class.front().figure);
    } else if (request_.average == Average::none) {
      for (std::size_t place = 0; place < by_class.size(); ++place)
        sheet.put(class_at(place, sheet.classes()), by_class[place].rows, metric, by_class[place].figure);
    } else {
      sheet.put(metric, request_.average == Average::weighted ? weighted_average(metric, by_class)
                                                              : macro_average(by_class));
    }
  }

  std::vector<const RankMetric*> metrics_;
  const ScoreRequest& request_;
  CountedRows* row_counts_ = nullptr;  // only where each class has a column
  Distributions* scores_;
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
