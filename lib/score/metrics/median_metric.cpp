// The median of the absolute errors.
#include "score/metrics/families.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {
namespace {

// The jackknife makes the intervals of a median too short.
constexpr Metric median_ae{.name = "median-ae", .test = std::nullopt};

Fraction fraction_of_ordinal(const Ordinal& value) {
  const Decimal decimal = value.decimal();
  return to_big(to_number(decimal)).fraction();
}

class MedianScorer final : public Scorer {
 public:
  explicit MedianScorer(Distributions* errors) : errors_(errors) {}

  void score(Segments segments, Sheet& sheet) override {
    Pool pool;
    errors_->for_each_cell(segments, [&](std::size_t cell) { pool.add((*errors_)[cell]); });
    if (!sheet.has_weight(pool.weight.units)) return;
    const auto [lower, upper] = pool.middle_values();
    sheet.put(median_ae, (fraction_of_ordinal(lower) + fraction_of_ordinal(upper)) / Fraction{2});
  }

 private:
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
