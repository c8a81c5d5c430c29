#include "score/report/arrange.hpp"

#include <unordered_map>

#include "table/lint/predictions.hpp"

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

std::string text_of_amount(const Amount& value) {
  const Decimal decimal = to_decimal(value.big());
  const auto exponent = decimal.exponent + std::ssize(decimal.digits) - 1;
  if (exponent >= -4 && exponent <= 20) return terminating_text(value.big().fraction()).value();
  const std::string& digits = decimal.digits;
  return concat(decimal.negative ? "-" : "", digits[0], digits.size() > 1 ? "." : "", digits.substr(1), 'e',
                exponent);
}

void warn_of_probabilities(const ProbabilityNotes& notes, Observer& observer) {
  if (const auto& [count, least] = notes.clipped; count > 0) {
    observer.warn(concat(count_of(count, "prediction gives", "predictions give"),
                         " the true class a probability under 2^-52, such as ", quote(text_of_amount(least)),
                         ", and log-loss counts that as 2^-52"));
  }
  if (const auto& [count, least] = notes.unbalanced; count > 0) {
    observer.warn(concat("the probabilities of ", count_of(count, "prediction"),
                         " do not add up to 1, but for example to ", quote(text_of_amount(least)),
                         ", and are not rescaled"),
                  {"check that --probs lists every class"});
  }
}

}  // namespace

Groups arrange_scores(Scores& scores, const ScoreRequest& request, const LabelChecks& checks,
                      Observer& observer) {
  if (!scores.shape || (scores.models.front().statistics().front()->keys().size() == 0 &&
                        scores.skipped == 0 && !request.batch))
    throw Error(scores.source, 0, "there are no rows to score", {"check the input"});
  const KeyShape shape = *scores.shape;
  std::vector<Statistic*> statistics;
  for (const Model& model : scores.models) {
    for (const auto& statistic : model.statistics()) statistics.push_back(statistic.get());
  }

  Tally<Integer> segments = count_segments(*statistics.front(), shape.fields());
  std::vector<NameSpace> spaces = separate_spaces("group", 0, shape.names);
  if (shape.fold && request.folding != Folding::pooled) spaces.push_back({"fold", {shape.names}});
  if (checks.spelling.loose && !spaces.empty()) {
    const Respeller respeller(segments.keys(), spaces, checks.spelling);
    warn_of_merged_lists(respeller, observer);
    for (Statistic* statistic : statistics)
      statistic->rekey([&](std::string_view key) { return respeller(key); });
    segments = count_segments(*statistics.front(), shape.fields());
  }
  for (const NameSpace& space : spaces) {
    if (request.batch) break;
    shape.fields() == 1 ? warn_of_odd_names(segments.keys(), segments.cells(), spaces, checks, observer)
                        : review_segments(segments, space, checks, observer);
  }
  std::vector<LabelsMet> met;
  met.reserve(scores.models.size());
  for (const Model& model : scores.models) met.emplace_back(model.statistics(), shape.fields());
  const Respeller respeller = review_labels(met, checks, observer);

  Groups groups(std::move(segments), shape, request, scores.source, scores.missing);
  for (Statistic* statistic : statistics) groups.index(*statistic);
  for (std::size_t i = 0; i < met.size(); ++i) {
    Model& model = scores.models[i];
    model.prepare(Classes(met[i], respeller, request, scores.source));
    if (request.prediction != Prediction::label) continue;
    if (auto doubt = doubt_predicted_labels(model.classes().actual_labels(),
                                            model.classes().predicted_labels(), request.spelling)) {
      if (!scores.names.empty())
        doubt->problem.insert(0, concat("for the model ", quote(scores.names[i]), ", "));
      observer.warn(*doubt);
    }
  }
  warn_of_missing(scores.missing, observer);
  warn_of_probabilities(scores.notes, observer);
  return groups;
}

}  // namespace stratfold
