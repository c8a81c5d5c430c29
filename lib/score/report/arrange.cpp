#include "score/report/arrange.hpp"

#include <unordered_map>

#include "score/report/score_doubts.hpp"

namespace stratfold {
namespace {

Tally<Integer> count_segments(const Statistic& row_counts, std::size_t fields) {
  Tally<Integer> segments;
  for (std::size_t cell = 0; cell < row_counts.keys().size(); ++cell)
    segments.append(key_prefix(row_counts.keys()[cell], fields), row_counts.rows(cell));
  return segments;
}

// A field at a time, since a list of all the segments' values would take more memory than the segments do.
void review_segments(const Tally<Integer>& segments, const NameSpace& space, const LabelChecks& checks,
                     Observer& observer) {
  StringList names;
  std::vector<Integer> rows;
  std::unordered_map<std::string_view, std::size_t> places;
  const bool sorted = space.fields.front() == 0;
  for (std::size_t segment = 0; segment < segments.size(); ++segment) {
    const std::string_view name = key_prefix(key_suffix(segments.keys()[segment], space.fields.front()), 1);
    const bool is_last = !rows.empty() && names.back() == name;
    const std::size_t place = is_last  ? rows.size() - 1
                              : sorted ? rows.size()
                                       : places.try_emplace(name, rows.size()).first->second;
    if (place == rows.size()) {
      names.push_back(name);
      rows.emplace_back();
    }
    rows[place] += segments.cells()[segment];
  }
  const Tally<Integer> distinct(names, std::move(rows));
  warn_of_odd_names(distinct.keys(), distinct.cells(), {{space.noun, {0}}}, checks, observer);
}

Respeller review_labels(const std::vector<LabelsMet>& met, const LabelChecks& checks, Observer& observer) {
  std::map<std::string, Integer> rows;
  for (const LabelsMet& own : met) {
    for (const auto& [label, count] : own.predicted) rows[std::string(label)] += count;
  }
  for (const auto& [label, count] : met.front().actual) rows[std::string(label)] += count;
  Tally<Integer> labels(std::move(rows));
  return review_names(labels, {{"label", {0}}}, checks, observer);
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
  const Statistic& row_counts = *scores.models.front().statistics().front();
  Tally<Integer> segments = count_segments(row_counts, shape.fields());
  std::vector<NameSpace> spaces = separate_spaces("group", 0, shape.names);
  if (shape.fold && request.folding != Folding::pooled) spaces.push_back({"fold", {shape.names}});
  if (checks.spelling.loose && !spaces.empty()) {
    const Respeller respeller(segments.keys(), spaces, checks.spelling);
    warn_of_merged_lists(respeller, observer);
    for (Statistic* statistic : all_statistics(scores))
      statistic->rekey([&](std::string_view key) { return respeller(key); });
    segments = count_segments(row_counts, shape.fields());
  }
  for (const NameSpace& space : spaces) {
    if (request.batch) break;
    shape.fields() == 1 ? warn_of_odd_names(segments.keys(), segments.cells(), spaces, checks, observer)
                        : review_segments(segments, space, checks, observer);
  }
  return request.has_blocks() ? count_segments(row_counts, shape.fields() + 1) : std::move(segments);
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
  const Respeller respeller = review_labels(met, checks, observer);

  Groups groups(std::move(segments), *scores.shape, request, scores.source, scores.missing);
  std::vector<Classes> classes = Classes::of_models(met, respeller, request, scores.source);
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (const auto& statistic : scores.models[i].statistics()) groups.index(*statistic);
    scores.models[i].prepare(std::move(classes[i]));
  }
  warn_of_missing(scores.missing, observer);
  warn_of_doubtful_scores(scores, request, observer);
  return groups;
}

}  // namespace stratfold
