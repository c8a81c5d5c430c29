#include "score/input/state_spellings.hpp"

#include <map>

#include "score/metrics/classes.hpp"

namespace stratfold {
namespace {

// Whether a field of a key is the positive label only because spellings of one value are merged.
bool is_positive_by_value(std::string_view field, const ScoreRequest& request) {
  return request.positive && !request.labels && is_positive_label(field, request) &&
         !request.spelling.with(SameValues::apart).same(key_values(field).front(), *request.positive);
}

}  // namespace

void spell_positive_as_given(Scores& scores, const ScoreRequest& request) {
  if (!request.positive || !scores.shape) return;
  for (const Model& model : scores.models) {
    for (const auto& statistic : model.statistics()) {
      const KeySchema& schema = statistic->schema();
      statistic->rekey([&](std::string_view key) {
        std::vector<std::string> values = key_values(key);
        for (std::size_t i = 0; i < schema.size(); ++i) {
          std::string& value = values[scores.shape->fields() + i];
          if ((schema[i] == KeyField::actual || schema[i] == KeyField::predicted) &&
              is_positive_by_value(make_key({value}), request))
            value = *request.positive;
        }
        return make_key(values);
      });
    }
  }
}

void doubt_spellings_of_states(const Scores& scores, ScoreRequest& request, Observer& observer) {
  if (!request.positive && request.prediction != Prediction::set) return;
  const auto doubt = [&](std::string_view a, std::string_view b) {
    observer.doubt(Doubt::spelling, {concat("the states spell one label as ", quote(a), " and as ", quote(b),
                                            ", and their sums may have kept the two apart"),
                                     {"run the shards again with --loose, and merge with it"},
                                     scores.source});
    request.spelling.values = SameValues::apart;
  };
  std::map<std::string, std::string_view> by_form;
  for (const Model& model : scores.models) {
    const LabelsMet met(model.statistics(), scores.shape->fields());
    for (const LabelRows* side : {&met.actual, &met.predicted}) {
      for (const auto& [label, rows] : *side) {
        if (is_positive_by_value(label, request)) return doubt(*request.positive, label);
        if (request.prediction != Prediction::set || request.labels) continue;
        const std::string_view first = by_form.try_emplace(request.spelling.form(label), label).first->second;
        if (!request.spelling.with(SameValues::apart).same(first, label)) return doubt(first, label);
      }
    }
  }
}

}  // namespace stratfold
