#include "score/metrics/model.hpp"

#include <algorithm>
#include <set>

namespace stratfold {

Model::Model(const ScoreRequest& request) : request_(&request), by_metric_(request.metrics.size()) {
  for (const Family& family : all_families()) {
    std::unique_ptr<Scorer> scorer = family.make_scorer(request, statistics_);
    if (!scorer) continue;
    for (std::size_t i = 0; i < by_metric_.size(); ++i) {
      if (std::ranges::count(family.metrics, request.metrics[i]) > 0) by_metric_[i] = scorer.get();
    }
    scorers_.push_back(std::move(scorer));
  }
}

void Model::prepare(Classes classes) {
  if (request_->prediction != Prediction::score || request_->thresholds.empty())
    return classes_.push_back(std::move(classes));
  for (std::size_t threshold = 0; threshold < request_->thresholds.size(); ++threshold)
    classes_.emplace_back(classes).predict_positive_from(request_->rank_of_threshold(threshold));
}

std::uint64_t Model::rows(Segments segments) const {
  const Statistic& row_counts = *statistics_.front();
  std::uint64_t total = 0;
  row_counts.for_each_cell(segments, [&](std::size_t cell) { total += row_counts.rows(cell); });
  return total;
}

Sheet Model::score(Segments segments, std::size_t threshold, UndefinedFigures& undefined) const {
  Sheet sheet(*request_, classes(threshold), undefined);
  sheet.whole.rows = rows(segments);
  if (sheet.whole.rows == 0) return sheet;
  for (const auto& scorer : scorers_) scorer->score(segments, sheet);
  return sheet;
}

void Model::score_each_threshold(Segments segments, UndefinedFigures& undefined,
                                 const VisitThreshold& visit) const {
  Sheet sheet = score(segments, 0, undefined);
  for (const auto& scorer : scorers_) scorer->score_each_threshold(segments, sheet, visit);
}

std::vector<Sheet> Model::score_without_each(Segments segments, const Blocks& blocks, std::size_t threshold,
                                             UndefinedFigures& undefined) const {
  std::vector<Sheet> sheets(blocks.size(), Sheet(*request_, classes(threshold), undefined));
  std::set<const Scorer*> done;
  for (std::size_t i = 0; i < by_metric_.size(); ++i) {
    if (request_->design->tests[i] == Test::block_jackknife && done.insert(by_metric_[i]).second)
      by_metric_[i]->score_without_each(segments, blocks, sheets);
  }
  return sheets;
}

}  // namespace stratfold
