#include "score/classes.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "exact/ordinal.hpp"
#include "text/missing.hpp"

namespace stratfold {
namespace {

// The loose forms of a column's two labels, the false one first.
using TruthForms = std::array<std::string_view, 2>;
constexpr TruthForms truth_words{"false", "true"};
constexpr TruthForms truth_digits{"0", "1"};

std::string label_in(std::string_view field) {
  return key_values(field).front();
}

bool holds_only(const LabelRows& labels, const TruthForms& forms, Spelling spelling) {
  return std::ranges::all_of(labels, [&](const auto& label) {
    return label.second == 0 || std::ranges::count(forms, spelling.loose_form(label.first)) > 0;
  });
}

// Under --loose, one column of true and false and another of 1 and 0 hold the same two labels. Returns the
// actuals' spelling for each loose form of the predictions, or nothing if the columns are not like that.
std::map<std::string, std::string> truth_aliases(const LabelsMet& met, const Respeller& respeller,
                                                 const ScoreRequest& request) {
  std::map<std::string, std::string> aliases;
  if (!request.spelling.loose || request.prediction != Prediction::label) return aliases;
  for (const auto& [actual, predicted] :
       {std::pair(truth_words, truth_digits), std::pair(truth_digits, truth_words)}) {
    if (!holds_only(met.actual, actual, request.spelling) ||
        !holds_only(met.predicted, predicted, request.spelling))
      continue;
    for (std::size_t truth = 0; truth < 2; ++truth)
      aliases[std::string(predicted[truth])] = label_in(respeller(actual[truth]));
  }
  return aliases;
}

}  // namespace

LabelsMet::LabelsMet(const Statistics& statistics, std::size_t block_fields) {
  std::array<bool, 2> counted{};  // a later statistic has the same rows again
  for (const auto& statistic : statistics) {
    const KeySchema& schema = statistic->schema();
    for (std::size_t index = 0; index < schema.size(); ++index) {
      const bool is_actual = schema[index] == KeyField::actual;
      if ((!is_actual && schema[index] != KeyField::predicted) || std::exchange(counted[is_actual], true))
        continue;
      std::unordered_map<std::string_view, std::uint64_t> rows;
      for (std::size_t cell = 0; cell < statistic->keys().size(); ++cell)
        rows[key_prefix(key_suffix(statistic->keys()[cell], block_fields + index), 1)] +=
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
    const auto alias = aliases.empty() ? aliases.end() : aliases.find(request.spelling.loose_form(field));
    return alias != aliases.end() ? alias->second : label_in(respeller(field));
  };
  std::set<std::string> occurring;
  for (const auto& [labels, spelt] :
       {std::pair(&met.actual, &actual_labels_), {&met.predicted, &predicted_labels_}}) {
    for (const auto& [field, rows] : *labels) {
      if (rows > 0) (*spelt)[*occurring.insert(spelling_of(field)).first] += rows;
    }
  }

  if (request.labels) names_ = request.labels->labels();
  listed_ = names_.size();
  std::map<std::string, ClassId> ids;
  for (const std::string& name : names_) ids.emplace(name, ids.size());
  for (const std::string& label : occurring) {
    if (ids.emplace(label, names_.size()).second) names_.push_back(label);
  }
  for (const auto& [labels, found] : {std::pair(&met.actual, &actual_), {&met.predicted, &predicted_}}) {
    for (const auto& [field, rows] : *labels) {
      if (rows > 0) found->emplace(field, ids.at(spelling_of(field)));
    }
  }

  if (request.positive) find_positive(request, spelling_of(make_key({*request.positive})), source);
  if (request.prediction == Prediction::score) keep_two_classes(request);
  if (std::ranges::any_of(request.metrics, &Metric::needs_order)) rank_classes(request, source);
}

ClassId Classes::find(const Ids& ids, std::string_view field) {
  const auto found = ids.find(field);
  return found == ids.end() ? none : found->second;
}

// A column of probabilities shows that its class exists. Any other label that never occurs may be a slip.
void Classes::find_positive(const ScoreRequest& request, const std::string& wanted,
                            const std::string& source) {
  const bool by_column = request.prediction == Prediction::probabilities;
  const std::string form = request.spelling.form(wanted);
  std::vector<std::string> others;
  for (ClassId id = 0; id < names_.size(); ++id) {
    if (!by_column && !actual_labels_.contains(names_[id]) && !predicted_labels_.contains(names_[id]))
      continue;
    if (request.spelling.form(names_[id]) == form) {
      positive_ = id;
      return;
    }
    others.push_back(names_[id]);
  }
  Cures cures;
  if (!request.labels && MissingMarks().in_text_column(wanted))
    cures.emplace_back("it means missing unless --labels lists it or --na leaves it out");
  if (!others.empty()) cures.emplace_back("pick one of " + quote_some(others, 8));
  throw Error(source, 0,
              concat("the positive label ", quote(*request.positive), " never occurs",
                     others.empty() ? ", since no row has a known actual" : ""),
              cures);
}

// A score sets one class against all others.
void Classes::keep_two_classes(const ScoreRequest& request) {
  const ClassId was_positive = positive_.value_or(0);
  const std::string positive = names_.at(was_positive);
  const std::string other = names_.size() == 2    ? names_[1 - was_positive]
                            : positive == "other" ? "not other"
                                                  : "other";
  const ClassId positive_id = (request.labels ? was_positive == 0 : positive < other) ? 0 : 1;
  listed_ = request.labels ? std::min<std::size_t>(names_.size(), 2) : 0;
  names_ = {positive, other};
  if (positive_id == 1) std::swap(names_[0], names_[1]);
  positive_ = positive_id;
  for (auto& [field, id] : actual_) id = id == was_positive ? positive_id : 1 - positive_id;
  predicted_ = {{"1", positive_id}, {"0", 1 - positive_id}};
}

void Classes::rank_classes(const ScoreRequest& request, const std::string& source) {
  if (request.labels || request.prediction == Prediction::score) {
    for (ClassId id = 0; id < names_.size(); ++id) ranks_.push_back(id);
    return;
  }
  std::vector<Ordinal> values;
  Decimal value;
  for (const std::string& name : names_) {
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
