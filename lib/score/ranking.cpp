#include "score/scorer.hpp"

namespace stratfold {
namespace {

class RankingScorer : public Scorer {
 public:
  RankingScorer(Summary<Histogram>& summary, const ScoreRequest& request)
      : Scorer(request), tally_(summary.tally) {
    std::set<std::string> labels;
    bool occurs = false;
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const std::string label = key_values(tally_.keys()[cell]).back();
      const bool known = tally_.cells()[cell].rows() > 0;
      positive_.push_back(known && is_positive(label));
      occurs |= positive_.back();
      if (known) labels.insert(label);
    }
    if (!occurs) throw_no_positive(summary.source, labels);
  }

  std::vector<ScoreRow> score(Cells cells, Cells /*classes_from*/) override {
    const RankTotals totals = rank(cells);
    ScoreRow row{{}, totals.positives + totals.negatives, {}};
    for (const Metric* metric : request().metrics) {
      row.figures.push_back(
          cells.empty() ? Figure() : noted(*metric, std::get<Metric::OfRanks>(metric->compute)(totals)));
    }
    return {row};
  }

 private:
  RankTotals rank(Cells cells) {
    std::vector<Histogram::Cursor> cursors;
    for (const std::size_t cell : cells) cursors.emplace_back(tally_.cells()[cell]);
    RankTotals totals;
    visit_together(cursors, [&](const Ordinal& /*score*/, const std::vector<std::size_t>& here) {
      Integer positives;
      Integer negatives;
      for (const std::size_t i : here) (positive_[cells[i]] ? positives : negatives) += cursors[i].rows();
      totals.doubled_wins += positives * (totals.negatives * 2 + negatives);
      totals.positives += positives;
      totals.negatives += negatives;
    });
    return totals;
  }

  Tally<Histogram>& tally_;
  std::vector<bool> positive_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(Summary<Histogram>& summary, const ScoreRequest& request,
                                    Observer& /*observer*/) {
  return std::make_unique<RankingScorer>(summary, request);
}

}  // namespace stratfold
