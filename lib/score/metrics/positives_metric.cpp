// The number of rows that are of the positive class, on which the figures beside it rest.
#include "score/metrics/families.hpp"
#include "score/statistics/counts.hpp"

namespace stratfold {
namespace {

constexpr Metric positives_metric{.name = "positives",
                                  .reads = Reads::nothing,
                                  .better = Better::neither,
                                  .takes_sets = true,
                                  .is_count = true};

class PositivesScorer final : public Scorer {
 public:
  explicit PositivesScorer(CountedRows* actuals) : actuals_(actuals) {}

  void score(Segments segments, Sheet& sheet) override {
    const Classes& classes = sheet.classes();
    std::uint64_t rows = 0;
    actuals_->for_each_cell(segments, [&](std::size_t cell) {
      const ClassId id = classes.of_actual(actuals_->field(cell, 0));
      if (classes.is_positive(id)) rows += actuals_->rows(cell);
    });
    sheet.put(positives_metric, Figure::count(rows));
  }

 private:
  CountedRows* actuals_;
};

std::unique_ptr<Scorer> make_positives_scorer(const ScoreRequest& request, Statistics& statistics) {
  if (!request.has(positives_metric)) return nullptr;
  if (request.has_sets() && statistics.empty()) statistics.push_back(count_all());
  return std::make_unique<PositivesScorer>(keep_in(statistics, count_actuals("classes")));
}

}  // namespace

Family positives_family() {
  return {{&positives_metric}, make_positives_scorer};
}

}  // namespace stratfold
