#include "score/report/arrange.hpp"

#include <set>

#include "score/report/score_doubts.hpp"

namespace stratfold {
namespace {

Tally<Integer> count_segments(const Scores& scores, std::size_t fields) {
  const Statistic& row_counts = *scores.models.front().statistics().front();
  Tally<Integer> segments;
  for (std::size_t cell = 0; cell < row_counts.keys().size(); ++cell)
    segments.append(key_prefix(row_counts.keys()[cell], fields), row_counts.rows(cell));
  std::map<std::string, Integer> empty;
  for (const std::string& group : scores.empty_groups)
    empty[group + std::string(fields - scores.shape->names, field_separator)];
  segments.merge(Tally<Integer>(std::move(empty)));
  return segments;
}

// Each model's predictions are reviewed beside the actuals, and not beside those of the other models.
Respeller review_labels(const std::vector<LabelsMet>& met, const Scores& scores, const LabelChecks& checks,
                        Observer& observer) {
  std::set<std::string_view> distinct;
  for (const LabelsMet& own : met) {
    for (const LabelRows* side : {&own.actual, &own.predicted}) {
      for (const auto& [label, rows] : *side) distinct.insert(label);
    }
  }
  StringList all;
  for (const std::string_view label : distinct) all.push_back(label);
  Respeller respeller = find_spellings(all, {{NameKind::label, 0}}, checks, observer);

  for (std::size_t model = 0; model < scores.model_count() && !checks.are_listed; ++model) {
    const LabelsMet& own = met[scores.place_of(model, 0)];
    std::map<std::string, Integer> rows;
    std::set<std::string> actual;
    AnswerNames predicted{.prefix = scores.about_model(model)};
    for (const auto& [label, count] : own.actual) {
      if (count > 0) rows[*actual.insert(respeller(label)).first] += count;
    }
    for (const auto& [label, count] : own.predicted) {
      if (count > 0) rows[respeller(label)] += count;
      predicted.rows += count;
    }
    // Grades have no actuals, and a misspelt one changes the figure just as a misspelt actual would.
    for (const auto& [label, count] : rows)
      predicted.is_only_answered.push_back(!actual.empty() && !actual.contains(label));
    const Tally<Integer> labels(std::move(rows));
    doubt_odd_names(labels.keys(), labels.cells(), NameKind::label, checks, observer, predicted);
  }
  return respeller;
}

// The statistics and the estimators of all the models.
std::vector<Statistic*> all_statistics(const Scores& scores) {
  std::vector<Statistic*> all;
  for (const Model& model : scores.models) {
    for (const auto& statistic : model.statistics()) all.push_back(statistic.get());
  }
  for (const Estimators& estimators : scores.estimators) {
    for (const auto& estimator : estimators.statistics()) all.push_back(estimator.get());
  }
  return all;
}

// Returns the rows of each segment.
Tally<Integer> review_groups(Scores& scores, const ScoreRequest& request, const LabelChecks& checks,
                             Observer& observer) {
  const KeyShape shape = *scores.shape;
  Tally<Integer> segments = count_segments(scores, shape.fields());
  std::vector<NameSpace> spaces = separate_spaces(NameKind::group, 0, shape.names);
  std::erase_if(spaces, [&](const NameSpace& space) { return scores.file_fields.contains(space.field); });
  if (shape.fold && request.folding != Folding::pooled) spaces.push_back({NameKind::fold, shape.names});
  if (const Respeller respeller = find_spellings(segments.keys(), spaces, checks, observer);
      respeller.renames()) {
    for (Statistic* statistic : all_statistics(scores))
      statistic->rekey([&](std::string_view key) { return respeller(key); });
    segments = count_segments(scores, shape.fields());
  }
  if (!request.batch) doubt_keys(segments.keys(), segments.cells(), spaces, checks, observer);
  return request.has_blocks() ? count_segments(scores, shape.fields() + 1) : std::move(segments);
}

}  // namespace

Groups arrange_scores(Scores& scores, const ScoreRequest& request, const LabelChecks& checks,
                      Observer& observer) {
  if (!scores.shape || (scores.models.front().statistics().front()->keys().size() == 0 &&
                        scores.skipped == 0 && !request.batch))
    throw Error(scores.source, 0, "there are no rows to score", {"check the input"});
  Tally<Integer> segments = review_groups(scores, request, checks, observer);

  std::vector<LabelsMet> met;
  met.reserve(scores.models.size());
  for (const Model& model : scores.models)
    met.emplace_back(model.statistics(), scores.shape->fields() + request.has_blocks());
  const Respeller respeller = review_labels(met, scores, checks, observer);

  Groups groups(std::move(segments), *scores.shape, request, scores.source, scores.missing);
  std::vector<Classes> classes = Classes::of_models(met, respeller, request, scores.source);
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (const auto& statistic : scores.models[i].statistics()) groups.index(*statistic);
    scores.models[i].prepare(std::move(classes[i]));
  }
  review_scores(scores, request, observer);
  return groups;
}

}  // namespace stratfold
