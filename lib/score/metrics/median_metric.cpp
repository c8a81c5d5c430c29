// The median of the absolute errors.
#include "score/metrics/families.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {
namespace {

// The jackknife makes the intervals of a median too short.
constexpr Metric median_ae{.name = "median-ae", .test = Test::order_statistics};

Fraction fraction_of_ordinal(const Ordinal& value) {
  const Decimal decimal = value.decimal();
  return to_big(to_number(decimal)).fraction();
}

class MedianScorer final : public Scorer {
 public:
  explicit MedianScorer(Distributions* errors) : errors_(errors) {}

  void score(Segments segments, Sheet& sheet) override {
    const Pool pool = pool_of(segments);
    const Integer& weight = pool.weight.units;
    if (!sheet.has_weight(weight)) return;
    const auto [lower, upper] = pool.values_at(divide_up(weight, 2), weight / 2 + 1);
    sheet.put(median_ae, (fraction_of_ordinal(lower) + fraction_of_ordinal(upper)) / Fraction{2});
  }

  std::pair<Figure, Figure> values_at(Segments segments, std::uint64_t low, std::uint64_t high) override {
    const auto [lower, upper] = pool_of(segments).values_at(low, high);
    return {fraction_of_ordinal(lower), fraction_of_ordinal(upper)};
  }

 private:
  Pool pool_of(Segments segments) const {
    Pool pool;
    errors_->for_each_cell(segments, [&](std::size_t cell) { pool.add((*errors_)[cell]); });
    return pool;
  }

  Distributions* errors_;
};

std::unique_ptr<Scorer> make_median_scorer(const ScoreRequest& request, Statistics& statistics) {
  if (!request.has(median_ae)) return nullptr;
  return std::make_unique<MedianScorer>(keep_in(statistics, distribute_errors(request.weighted)));
}

}  // namespace

Family median_family() {
  return {{&median_ae}, make_median_scorer};
}

}  // namespace stratfold
