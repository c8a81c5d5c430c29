#include "score/metrics/classes.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/exact/ordinal.hpp"
#include "base/text/ascii.hpp"
#include "base/text/missing.hpp"

namespace stratfold {
namespace {

std::string label_in(std::string_view field) {
  return key_values(field).front();
}

// What a column holds, if that is only true and false, or only 1 and 0.
enum class Truths : std::uint8_t { none, words, digits, other };

Truths truths_of(const LabelRows& side, const ScoreRequest& request) {
  Truths all = Truths::none;
  for (const auto& [field, rows] : side) {
    if (rows == 0) continue;
    const std::string form = request.spelling.form(field);
    const Truths own = is_digits(form) ? Truths::digits : Truths::words;
    if (!request.spelling.merges_any() || !truth_twin(form) || (all != Truths::none && all != own))
      return Truths::other;
    all = own;
  }
  return all;
}

// A label that never occurs may be a slip, and only a list shows that it is not. `others` are the classes.
Diagnostic diagnose_absent_positive(const std::string& positive, const ScoreRequest& request,
                                    const std::vector<std::string>& others) {
  Cures cures;
  if (!request.labels) {
    cures.push_back(MissingMarks().in_text_column(positive)
                        ? Cure("it means missing unless --labels lists it or --na leaves it out")
                        : pass("--labels", " with it and the other classes if it is one"));
  }
  if (!others.empty()) cures.emplace_back("pick one of " + quote_some(others, 8));
  const bool no_actuals = others.empty() && request.prediction != Prediction::grade;
  return {concat("the positive label ", quote(positive), " never occurs",
                 no_actuals ? ", since no row has a known actual" : ""),
          cures};
}

}  // namespace

bool is_positive_label(std::string_view field, const ScoreRequest& request) {
  const std::string label = label_in(field);
  if (request.labels) return request.labels->find(label) == request.labels->find(*request.positive);
  const std::string form = request.spelling.form(label);
  const std::string positive = request.spelling.form(*request.positive);
  const bool takes_twin =
      request.spelling.values == SameValues::merged &&
      (request.prediction == Prediction::score || request.prediction == Prediction::grade);
  return form == positive || (takes_twin && truth_twin(form) == positive);
}

LabelsMet::LabelsMet(const Statistics& statistics, std::size_t segment_fields) {
  std::array<bool, 2> counted{};  // a later statistic has the same rows again
  for (const auto& statistic : statistics) {
    const KeySchema& schema = statistic->schema();
    for (std::size_t index = 0; index < schema.size(); ++index) {
      const bool is_actual = schema[index] == KeyField::actual;
      if ((!is_actual && schema[index] != KeyField::predicted) || std::exchange(counted[is_actual], true))
        continue;
      std::unordered_map<std::string_view, std::uint64_t> rows;
      for (std::size_t cell = 0; cell < statistic->keys().size(); ++cell)
        rows[key_prefix(key_suffix(statistic->keys()[cell], segment_fields + index), 1)] +=
            statistic->rows(cell);
      std::erase_if(rows, [](const auto& label) { return missing_mark(label.first).has_value(); });
      (is_actual ? actual : predicted).insert(rows.begin(), rows.end());
    }
  }
}

Classes::Classes(const LabelsMet& met, const Respeller& respeller, const ScoreRequest& request,
                 const std::string& source) {
  const Truths actual = truths_of(met.actual, request);
  const Truths predicted = truths_of(met.predicted, request);
  const bool only_truths =
      actual != Truths::other && predicted != Truths::other && !request.labels && !request.has_sets();
  const bool are_twins =
      only_truths && actual != predicted && actual != Truths::none && predicted != Truths::none;
  // Digits come first in byte order; but under --loose the actuals keep their names.
  const bool shows_digits = !request.spelling.is_loose() || actual == Truths::digits;
  const auto spelling_of = [&](std::string_view field) {
    if (request.labels) return label_in(field);
    const std::string form = are_twins ? request.spelling.form(field) : std::string();
    return label_in(respeller(is_digits(form) == shows_digits ? field : truth_twin(form).value_or(field)));
  };
  std::set<std::string> occurring;
  for (const auto& [labels, spelt] :
       {std::pair(&met.actual, &actual_labels_), {&met.predicted, &predicted_labels_}}) {
    for (const auto& [field, rows] : *labels) {
      if (rows > 0) (*spelt)[*occurring.insert(spelling_of(field)).first] += rows;
    }
  }

  if (request.labels) listed_names_ = &request.labels->labels();
  listed_ = size();
  if (request.prediction == Prediction::multi_hot) maskable_ = size();
  std::map<std::string, ClassId> ids;
  for (const std::string& label : occurring) {
    const std::optional<ClassId> id =
        request.labels ? find_label(label, request) : std::optional(static_cast<ClassId>(size()));
    if (!id) throw Error(source, 0, request.labels->describe_foreign(label), {"add it to the labels"});
    if (!request.labels) own_names_.push_back(label);
    ids.emplace(label, *id);
  }
  for (const auto& [labels, found] : {std::pair(&met.actual, &actual_), {&met.predicted, &predicted_}}) {
    for (const auto& [field, rows] : *labels) {
      if (rows > 0) found->emplace(field, ids.at(spelling_of(field)));
    }
  }

  for (const std::string& positive : request.positives()) {
    std::optional<ClassId> id = find_label(spelling_of(make_key({positive})), request);
    const std::optional<std::string_view> twin = truth_twin(request.spelling.form(positive));
    if (!id && only_truths && twin && request.spelling.values == SameValues::merged)
      id = find_label(*twin, request);
    found_positives_.push_back(id);
  }
}

std::vector<Classes> Classes::of_models(const std::vector<LabelsMet>& met, const Respeller& respeller,
                                        const ScoreRequest& request, const std::string& source) {
  std::vector<Classes> models;
  models.reserve(met.size());
  for (const LabelsMet& own : met) models.push_back(Classes(own, respeller, request, source));
  for (std::size_t i = 0; i < request.positives().size(); ++i) {
    std::optional<std::string> name;
    for (const Classes& classes : models) {
      if (const std::optional<ClassId> id = classes.found_positives_[i]) name = classes.name(*id);
    }
    if (!name)
      throw Error(
          diagnose_absent_positive(request.positives()[i], request, models.front().names()).at(source));
    for (Classes& classes : models) {
      const std::optional<ClassId> found = classes.found_positives_[i];
      const ClassId id = found ? *found : classes.find_or_add(*name, request);
      if (request.positive) {
        classes.positive_ = id;
      } else if (!classes.is_positive(id)) {
        classes.chosen_.insert(std::ranges::lower_bound(classes.chosen_, id), id);
      }
    }
  }
  for (Classes& classes : models) {
    if (request.prediction == Prediction::score) classes.keep_two_classes(request);
    if (std::ranges::any_of(request.metrics, &Metric::needs_order)) classes.rank_classes(request, source);
  }
  return models;
}

ClassId Classes::of_predicted(std::string_view field) const {
  if (!least_positive_verdict_) return find(predicted_, field);
  const std::optional<std::uint64_t> verdict = parse_count(field);
  if (!verdict) return none;
  return *verdict >= *least_positive_verdict_ ? *positive_ : 1 - *positive_;
}

ClassId Classes::of_masked(std::string_view field) const {
  const std::uint64_t column = parse_count(missing_mark(field).value_or("")).value_or(0);
  return column > 0 && column <= maskable_ ? static_cast<ClassId>(column - 1) : none;
}

ClassId Classes::find_or_add(const std::string& label, const ScoreRequest& request) {
  if (const std::optional<ClassId> id = find_label(label, request)) return *id;
  own_names_.push_back(label);
  return static_cast<ClassId>(size() - 1);
}

ClassId Classes::find(const Ids& ids, std::string_view field) {
  const auto found = ids.find(field);
  return found == ids.end() ? none : found->second;
}

std::optional<ClassId> Classes::find_label(std::string_view label, const ScoreRequest& request) const {
  if (request.labels) {
    const std::optional<std::size_t> listed = request.labels->index_of(label);
    return listed ? std::optional(static_cast<ClassId>(*listed)) : std::nullopt;
  }
  const std::string form = request.spelling.form(label);
  for (ClassId id = 0; id < size(); ++id) {
    if (request.spelling.form(own_names_[id]) == form) return id;
  }
  return std::nullopt;
}

// A score sets one class against all others.
void Classes::keep_two_classes(const ScoreRequest& request) {
  const ClassId was_positive = positive_.value_or(0);
  const std::string positive = names().at(was_positive);
  const std::string other = size() == 2           ? names()[1 - was_positive]
                            : positive == "other" ? "not other"
                                                  : "other";
  const ClassId positive_id = (request.labels ? was_positive == 0 : positive < other) ? 0 : 1;
  listed_ = request.labels ? std::min<std::size_t>(size(), 2) : 0;
  listed_names_ = nullptr;
  own_names_ = {positive, other};
  if (positive_id == 1) std::swap(own_names_[0], own_names_[1]);
  positive_ = positive_id;
  for (auto& [field, id] : actual_) id = id == was_positive ? positive_id : 1 - positive_id;
}

void Classes::rank_classes(const ScoreRequest& request, const std::string& source) {
  if (request.labels || request.prediction == Prediction::score) return;
  std::vector<Ordinal> values;
  Decimal value;
  for (const std::string& name : own_names_) {
    if (!request.spelling.parse_number(name, value)) {
      throw Error(source, 0,
                  concat("quadratic-kappa needs classes in order, and ", quote(name), " is not a number"),
                  {pass("--labels", " with all the classes, from first to last")});
    }
    values.push_back(Ordinal::of(to_number(value)));
  }
  std::vector<Ordinal> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  for (const Ordinal& own : values)
    ranks_.push_back(
        static_cast<std::uint32_t>(std::lower_bound(sorted.begin(), sorted.end(), own) - sorted.begin()));
}

}  // namespace stratfold
