#include "score/intervals/uncertainty.hpp"

#include <algorithm>

#include "score/input/blocks.hpp"
#include "score/intervals/design.hpp"

namespace stratfold {
namespace {

bool needs_estimator(const Metric& metric, Test test) {
  if (test == Test::block_jackknife) return metric.counted == Counted::zeros_and_ones;
  return test != Test::corrected_t && test != Test::wilson && test != Test::order_statistics &&
         test != Test::none;
}

StandardError without_noise(StandardError error, const Fraction& noise) {
  if (error.square && *error.square <= noise * noise) error.square = Fraction{};
  return error;
}

bool is_at_an_end(const Figure& figure, const FigureRange& range) {
  return (range.least && std::is_lteq(figure.compare({*range.least}))) ||
         (range.most && std::is_gteq(figure.compare({*range.most})));
}

}  // namespace

Fraction rounding_noise(const Metric& metric, Test test) {
  const bool leaves_out = test == Test::jackknife || test == Test::block_jackknife;
  if (metric.exactness == Exactness::fraction && !leaves_out) return {};
  // A few places more than are ever printed.
  constexpr int fewest_places = most_logarithm_digits + 3;
  const int places = metric.exactness == Exactness::logarithm ? 0
                     : leaves_out                             ? metric.jackknife_places
                                                              : guard_places;
  return {1, Integer::power_of_ten(std::max(places - 12, fewest_places))};
}

Fraction round_to_noise(const Fraction& value, const Fraction& noise) {
  return noise.numerator > 0 ? Fraction{round(value / noise, Rounding::nearest)} * noise : value;
}

Estimators::Estimators(const ScoreRequest& request) {
  Estimator* of_labels = nullptr;  // one serves them all
  const auto keep = [&](std::unique_ptr<Estimator> estimator) {
    Estimator* const kept = estimator.get();
    statistics_.push_back(std::move(estimator));
    return kept;
  };
  for (std::size_t i = 0; request.design && i < request.metrics.size(); ++i) {
    const Metric& metric = *request.metrics[i];
    const Test test = request.design->tests[i];
    if (!needs_estimator(metric, test)) {
      by_metric_.push_back(nullptr);
    } else if (metric.reads == Reads::label) {
      if (!of_labels) of_labels = keep(estimate_from_labels(request));
      by_metric_.push_back(of_labels);
    } else {
      by_metric_.push_back(
          keep(test == Test::delong ? estimate_from_ranks(request) : estimate_from_losses(metric, request)));
    }
  }
}

Interval Uncertainty::around(std::size_t metric, ClassId id, const Figure& figure) {
  const Test test = request_.design->tests[metric];
  if (test == Test::order_statistics) return between_order_statistics(metric);
  const Fraction value = figure.fraction();
  if (test == Test::wilson) return maker_.around_share(value.numerator, value.denominator);
  const std::optional<ZeroOneCounts> ones = count_ones(metric, nullptr);
  if (ones && test == Test::paired_t) return maker_.around_share(ones->wins, ones->rows);
  Estimate own = estimate(metric, id, value, nullptr, ones.has_value());
  own.at_an_end = is_at_an_end(figure, own.range);
  return maker_.around_figure(own);
}

Comparison Uncertainty::compare(std::size_t metric, const std::vector<Figure>& figures, Uncertainty& base,
                                const std::vector<Figure>& base_figures) {
  Comparison result{Figure::mean(base_figures), Figure::mean(figures), request_.design->tests[metric]};
  if (!result.base.defined() || !result.value.defined()) return result;

  std::vector<Figure> differences;
  differences.reserve(figures.size());
  for (std::size_t i = 0; i < figures.size(); ++i)
    differences.emplace_back(figures[i].fraction() - base_figures[i].fraction());
  const std::vector<Fraction> terms = summable_terms(differences);
  const Fraction noise = rounding_noise(*request_.metrics[metric], result.test);
  const Fraction difference = round_to_noise(sum(terms) / Fraction{terms.size()}, noise);
  result.difference = difference;
  if (result.test == Test::corrected_t) {
    const StandardError error = corrected_t_error(terms, request_.design->folds_per_repeat);
    result.interval = maker_.around_mean_of_folds(difference, without_noise(error, noise));
    return result;
  }

  const std::optional<ZeroOneCounts> ones = count_ones(metric, &base);
  if (ones && result.test == Test::paired_t) result.test = Test::tango;
  if (result.test == Test::tango) {
    result.interval = maker_.around_paired_shares(ones.value());
    return result;
  }
  Estimate both = estimate(metric, Classes::none, difference, &base, ones.has_value());
  both.at_an_end = is_at_an_end(result.base, both.range) || is_at_an_end(result.value, both.range);
  result.interval = maker_.around_difference(both);
  return result;
}

Estimator::Query Uncertainty::query(std::size_t metric, const Uncertainty* base) const {
  return {*request_.metrics[metric], request_.design->tests[metric], sample_.key,
          model_.classes(sample_.threshold), base ? &base->model_.classes(sample_.threshold) : nullptr};
}

// For Tango's test, and for a metric that only its rows show to be a share.
std::optional<ZeroOneCounts> Uncertainty::count_ones(std::size_t metric, const Uncertainty* base) const {
  const Estimator::Query asked = query(metric, base);
  if (asked.test != Test::tango && asked.metric.counted != Counted::zeros_and_ones) return std::nullopt;
  return estimators_.of_metric(metric).count_ones(asked);
}

// `is_share` says that count_ones found one.
Estimate Uncertainty::estimate(std::size_t metric, ClassId id, Fraction value, Uncertainty* base,
                               bool is_share) {
  const Metric& kind = *request_.metrics[metric];
  const Fraction noise = rounding_noise(kind, request_.design->tests[metric]);
  Estimate result{std::move(value), without_noise(standard_error(metric, id, base), noise),
                  is_share ? FigureRange{0, 1} : request_.range_of(kind)};
  result.clustered = request_.design->clustered;
  const bool is_counted = kind.counted == Counted::zeros_and_ones ? is_share : kind.counted != Counted::no;
  if (is_counted && result.error.square) {
    const Fraction rows = rows_behind(metric, id);
    result.counted_rows = base ? std::min(rows, base->rows_behind(metric, id)) : rows;
  }
  return result;
}

Interval Uncertainty::between_order_statistics(std::size_t metric) {
  const std::uint64_t rows = model_.rows(sample_.segments);
  const std::uint64_t rank = maker_.rank_for_median(rows);
  if (rank == 0) return {.undefined_because = "there are too few rows to bound a median at this level"};
  auto [low, high] = model_.scorer_of(metric).values_at(sample_.segments, rank, rows + 1 - rank);
  return {std::move(low), std::move(high)};
}

Fraction Uncertainty::rows_behind(std::size_t metric, ClassId id) {
  const Classes& classes = model_.classes(sample_.threshold);
  Scorer& scorer = model_.scorer_of(metric);
  const auto [entry, is_new] = counted_.try_emplace(&scorer);
  if (is_new) {
    std::vector<std::size_t> in_blocks;
    if (request_.weighted) {
      for (const auto& block : blocks()) in_blocks.insert(in_blocks.end(), block.begin(), block.end());
    }
    const Segments counted = request_.weighted ? in_blocks : sample_.segments;
    entry->second = {model_.rows(counted), scorer.count_classes(counted, classes)};
  }
  const Metric& kind = *request_.metrics[metric];
  const std::optional<ClassId> only = !is_for_one_class(kind, request_) ? std::nullopt
                                      : id == Classes::none             ? classes.positive()
                                                                        : id;
  return counted_rows(kind, request_, entry->second.rows, entry->second.classes, only, classes.chosen());
}

StandardError Uncertainty::standard_error(std::size_t metric, ClassId id, Uncertainty* base) {
  if (request_.design->tests[metric] == Test::block_jackknife) return block_jackknife(metric, id, base);
  if (!estimated_[metric]) estimated_[metric] = estimators_.of_metric(metric).errors(query(metric, base));
  return estimated_[metric]->at(id);
}

const Blocks& Uncertainty::blocks() {
  if (!blocks_) blocks_ = blocks_of(sample_.segments, *model_.statistics().front());
  return *blocks_;
}

StandardError Uncertainty::block_jackknife(std::size_t metric, ClassId id, Uncertainty* base) {
  if (blocks().size() < 2) return StandardError::undefined("the rows fall in fewer than two blocks");
  const Figure zero = Fraction{};
  PowerSums figures;
  for (std::size_t block = 0; block < blocks().size(); ++block) {
    const Figure& own = figure_without(block, metric, id);
    const Figure& other = base ? base->figure_without(block, metric, id) : zero;
    if (!own.defined() || !other.defined())
      return StandardError::undefined("a figure is undefined without one of the blocks");
    figures.add(guarded_quotient(base ? own.fraction() - other.fraction() : own.fraction()));
  }
  return jackknife_error(figures);
}

const Figure& Uncertainty::figure_without(std::size_t block, std::size_t metric, ClassId id) {
  if (without_each_.empty())
    without_each_ = model_.score_without_each(sample_.segments, blocks(), sample_.threshold, unreported_);
  const Sheet& sheet = without_each_[block];
  return (id == Classes::none ? sheet.whole : sheet.by_class.at(id)).figures[metric];
}

}  // namespace stratfold
