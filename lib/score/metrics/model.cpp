#include "score/metrics/model.hpp"

#include <algorithm>

namespace stratfold {
namespace {

bool is_jackknifed(const Family& family, const ScoreRequest& request) {
  for (std::size_t i = 0; request.design && i < request.metrics.size(); ++i) {
    if (request.design->tests[i] == Test::block_jackknife &&
        std::ranges::count(family.metrics, request.metrics[i]) > 0)
      return true;
  }
  return false;
}

}  // namespace

Model::Model(const ScoreRequest& request) : request_(&request) {
  for (const Family& family : all_families()) {
    std::unique_ptr<Scorer> scorer = family.make_scorer(request, statistics_);
    if (!scorer) continue;
    if (is_jackknifed(family, request)) jackknifed_.push_back(scorer.get());
    scorers_.push_back(std::move(scorer));
  }
}

void Model::prepare(Classes classes) {
  if (request_->prediction != Prediction::score || request_->thresholds.empty())
    return classes_.push_back(std::move(classes));
  for (std::size_t threshold = 0; threshold < request_->thresholds.size(); ++threshold)
    classes_.emplace_back(classes).predict_positive_from(request_->rank_of_threshold(threshold));
}

Sheet Model::score(Segments segments, std::size_t threshold, UndefinedFigures& undefined) const {
  Sheet sheet(*request_, classes(threshold), undefined);
  const Statistic& row_counts = *statistics_.front();
  row_counts.for_each_cell(segments, [&](std::size_t cell) { sheet.whole.rows += row_counts.rows(cell); });
  if (sheet.whole.rows == 0) return sheet;
  for (const auto& scorer : scorers_) scorer->score(segments, sheet);
  return sheet;
}

std::vector<Sheet> Model::score_without_each(Segments segments, std::size_t threshold,
                                             UndefinedFigures& undefined) const {
  std::vector<Sheet> sheets(segments.size(), Sheet(*request_, classes(threshold), undefined));
  for (Scorer* scorer : jackknifed_) scorer->score_without_each(segments, sheets);
  return sheets;
}

}  // namespace stratfold
