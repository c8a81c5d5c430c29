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

// The loose forms of a column's two labels, the false one first.
using TruthForms = std::array<std::string_view, 2>;
constexpr std::array<TruthForms, 2> truth_forms{{{"false", "true"}, {"0", "1"}}};

// Which of truth_forms has all these labels, if the request lets one stand for the other.
std::optional<std::size_t> truth_form_of(const std::vector<std::string>& labels,
                                         const ScoreRequest& request) {
  if (!request.spelling.is_loose() || request.prediction != Prediction::label) return std::nullopt;
  for (std::size_t form = 0; form < truth_forms.size(); ++form) {
    const auto fits = [&](const std::string& label) {
      return std::ranges::count(truth_forms[form], request.spelling.with(Merging::loose).form(label)) > 0;
    };
    if (std::ranges::all_of(labels, fits)) return form;
  }
  return std::nullopt;
}

std::optional<std::size_t> truth_form_of(const LabelRows& side, const ScoreRequest& request) {
  std::vector<std::string> labels;
  for (const auto& [field, rows] : side) {
    if (rows > 0) labels.emplace_back(field);
  }
  return truth_form_of(labels, request);
}

// Where one column has only true and false, and the other only 1 and 0: for each loose form of one, its
// spelling in the other. The listed labels keep their names, or else the actuals do.
std::map<std::string, std::string> truth_aliases(const LabelsMet& met, const Respeller& respeller,
                                                 const ScoreRequest& request) {
  const std::optional<std::size_t> actual = truth_form_of(met.actual, request);
  const std::optional<std::size_t> predicted = truth_form_of(met.predicted, request);
  const std::optional<std::size_t> kept =
      request.labels ? truth_form_of(request.labels->labels(), request) : actual;
  std::map<std::string, std::string> aliases;
  if (!actual || !predicted || actual == predicted || !kept) return aliases;
  for (std::size_t truth = 0; truth < 2; ++truth) {
    const std::string_view form = truth_forms[*kept][truth];
    const std::string* const listed = request.labels ? request.labels->find(form) : nullptr;
    aliases[std::string(truth_forms[1 - *kept][truth])] = listed ? *listed : label_in(respeller(form));
  }
  return aliases;
}

// A label that never occurs may be a slip, and only a list shows that it is not. `others` are the classes.
Diagnostic diagnose_absent_positive(const ScoreRequest& request, const std::vector<std::string>& others) {
  Cures cures;
  if (!request.labels) {
    cures.push_back(MissingMarks().in_text_column(*request.positive)
                        ? Cure("it means missing unless --labels lists it or --na leaves it out")
                        : pass("--labels", " with it and the other classes if it is one"));
  }
  if (!others.empty()) cures.emplace_back("pick one of " + quote_some(others, 8));
  const bool no_actuals = others.empty() && request.prediction != Prediction::grade;
  return {concat("the positive label ", quote(*request.positive), " never occurs",
                 no_actuals ? ", since no row has a known actual" : ""),
          cures};
}

}  // namespace

std::optional<ListedLabels> labels_to_read(const ScoreRequest& request) {
  const std::optional<std::size_t> form =
      request.labels ? truth_form_of(request.labels->labels(), request) : std::nullopt;
  if (!form) return request.labels;
  std::vector<std::string> labels = request.labels->labels();
  labels.insert(labels.end(), truth_forms[1 - *form].begin(), truth_forms[1 - *form].end());
  return ListedLabels(std::move(labels), request.spelling);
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
  const std::map<std::string, std::string> aliases = truth_aliases(met, respeller, request);
  const auto spelling_of = [&](std::string_view field) {
    const auto alias =
        aliases.empty() ? aliases.end() : aliases.find(request.spelling.with(Merging::loose).form(field));
    return alias != aliases.end() ? alias->second : label_in(respeller(field));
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

  if (request.positive) positive_ = find_label(spelling_of(make_key({*request.positive})), request);
}

std::vector<Classes> Classes::of_models(const std::vector<LabelsMet>& met, const Respeller& respeller,
                                        const ScoreRequest& request, const std::string& source) {
  std::vector<Classes> models;
  std::optional<std::string> positive;
  for (const LabelsMet& own : met) {
    const Classes& classes = models.emplace_back(Classes(own, respeller, request, source));
    if (classes.positive_) positive = classes.name(*classes.positive_);
  }
  if (request.positive && !positive)
    throw Error(diagnose_absent_positive(request, models.front().names()).at(source));
  for (Classes& classes : models) {
    if (positive && !classes.positive_) classes.positive_ = classes.find_label(*positive, request);
    // Only other models predict it.
    if (positive && !classes.positive_) {
      classes.positive_ = classes.size();
      classes.own_names_.push_back(*positive);
    }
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

ClassId Classes::find(const Ids& ids, std::string_view field) {
  const auto found = ids.find(field);
  return found == ids.end() ? none : found->second;
}

std::optional<ClassId> Classes::find_label(std::string_view label, const ScoreRequest& request) const {
  if (request.labels) {
    const std::string* const listed = request.labels->find(label);
    return listed ? std::optional(static_cast<ClassId>(listed - listed_names_->data())) : std::nullopt;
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
