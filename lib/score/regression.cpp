#include "score/scorer.hpp"

namespace stratfold {
namespace {

class RegressionScorer : public Scorer {
 public:
  RegressionScorer(const Tally<ErrorSums>& tally, const ScoreRequest& request)
      : Scorer(request), tally_(tally) {}

  std::vector<ScoreRow> score(Cells cells, Cells /*classes_from*/) override {
    ErrorSums pooled;
    if (cells.size() > 1) {
      for (const std::size_t cell : cells) pooled.merge(tally_.cells()[cell]);
    }
    const ErrorSums& sums = cells.size() == 1 ? tally_.cells()[cells.front()] : pooled;
    std::vector<ScoreRow> rows(1);
    rows.front().rows = sums.rows();
    for (const Metric* metric : request().metrics) {
      rows.front().figures.push_back(
          cells.empty() ? Figure() : noted(*metric, std::get<Metric::OfErrors>(metric->compute)(sums)));
    }
    return rows;
  }

 private:
  const Tally<ErrorSums>& tally_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(Summary<ErrorSums>& summary, const ScoreRequest& request,
                                    Observer& /*observer*/) {
  return std::make_unique<RegressionScorer>(summary.tally, request);
}

}  // namespace stratfold
