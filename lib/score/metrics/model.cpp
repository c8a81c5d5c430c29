#include "score/metrics/model.hpp"

#include "score/statistics/errors.hpp"

namespace stratfold {

Model::Model(const ScoreRequest& request) : request_(&request) {
  for (const Family& family : all_families()) {
    if (auto scorer = family.make_scorer(request, statistics_)) scorers_.push_back(std::move(scorer));
  }
}

void Model::prepare(Classes classes) {
  classes_ = std::make_unique<Classes>(std::move(classes));
  for (const auto& scorer : scorers_) scorer->prepare(*classes_);
}

Sheet Model::score(Segments segments, UndefinedFigures& undefined) const {
  Sheet sheet(*request_, undefined);
  const Statistic& row_counts = *statistics_.front();
  row_counts.for_each_cell(segments, [&](std::size_t cell) { sheet.whole.rows += row_counts.rows(cell); });
  if (sheet.whole.rows == 0) return sheet;
  for (const auto& scorer : scorers_) scorer->score(segments, sheet);
  return sheet;
}

Scores scores_of_errors(Summary<ErrorSums> errors, const ScoreRequest& request) {
  Scores scores;
  dynamic_cast<Errors&>(*scores.models.emplace_back(request).statistics().front())
      .assign(std::move(errors.tally));
  scores.shape = errors.shape;
  scores.source = std::move(errors.source);
  return scores;
}

}  // namespace stratfold
