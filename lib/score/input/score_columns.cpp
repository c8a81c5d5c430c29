#include "score/input/score_columns.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "score/metrics/classes.hpp"
#include "table/columns/label_sets.hpp"
#include "table/columns/text_column.hpp"

namespace stratfold {
namespace {

bool is_not_negative(const Number& value) {
  return value.wide ? std::is_gteq(compare_numbers(value, {})) : value.units >= 0;
}

bool is_above_minus_one(const Number& value) {
  return (!value.wide && value.units >= 0) || std::is_gt(compare_numbers(value, {-1}));
}

bool is_probability(const Number& value) {
  if (value.wide || value.scale > max_short_power)
    return is_not_negative(value) && std::is_lteq(compare_numbers(value, {1}));
  return value.units >= 0 && value.units <= short_power(value.scale);
}

NumberRule rule_of_metrics(const ScoreRequest& request) {
  for (const Metric* metric : request.metrics) {
    if (metric->domain == Domain::above_minus_one) {
      return {is_above_minus_one,
              concat("is -1 or less, where ", metric->name, " is not defined"),
              {"use another metric"}};
    }
    if (metric->domain == Domain::probability) {
      return {is_probability,
              concat("is outside 0 to 1, and ", metric->name, " needs probabilities"),
              {"if these are logits or percentages, turn them into probabilities"}};
    }
  }
  return {};
}

enum class Holds : std::uint8_t { numbers, labels, sets };

std::size_t declare_scored(TableRequest& reading, ColumnUse use, Holds holds, const ScoreRequest& request) {
  if (holds == Holds::numbers)
    return declare<NumberColumn>(reading, std::move(use), rule_of_metrics(request)).use;
  use.listed = true;
  if (holds == Holds::labels) return declare<TextColumn>(reading, std::move(use)).use;
  // A cell's key must hold its own rows' spellings, so they are merged only when the counting is over.
  return declare<SeparatedLabels>(reading, std::move(use), SeparatedLabels::Spellings::apart).use;
}

std::vector<std::string> names_of_classes(const std::vector<BoundField>& fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const BoundField& field : fields) names.push_back(to_nfc(trim(field.name())));
  return names;
}

LabelSet classes_of_columns(const std::vector<BoundField>& fields, const std::optional<LabelSet>& listed,
                            Spelling spelling) {
  const Layout& layout = *fields.front().layout;
  const auto error = [&](std::string problem, Cure cure) {
    return Error(layout.file, layout.first_line, std::move(problem), {std::move(cure)});
  };
  if (fields.size() < 2)
    throw error("--probs names one column", "give one for each class, or use -p with --positive");
  if (listed && listed->labels().size() != fields.size()) {
    throw error(concat("--probs names ", fields.size(), " columns, but there are ",
                       count_of(listed->labels().size(), "label")),
                "list one label for each column, in the same order");
  }
  if (listed) return *listed;
  if (!layout.has_names())
    throw error("the columns of --probs have no names to take the classes from",
                pass("--labels", " in the same order"));
  try {
    return {names_of_classes(fields), spelling};
  } catch (const UsageError&) {
    throw error("two columns of --probs have one name", "give each class one column");
  }
}

void warn_of_swapped_names(const std::vector<BoundField>& fields, const LabelSet& classes,
                           Observer& observer) {
  for (std::size_t i = 0; i < fields.size() && fields[i].layout->has_names(); ++i) {
    if (const std::string* named = classes.find(fields[i].name()); named && *named != classes.labels()[i]) {
      return observer.warn(
          concat(fields[i].describe(), " is taken for the probability of ", quote(classes.labels()[i])),
          {"list the labels and the columns of --probs in one order"});
    }
  }
}

void take_classes(Table& table, const ScoreUses& uses, ScoreRequest& request, Observer& observer) {
  std::optional<LabelSet> classes;
  for (const std::size_t use : uses.predicted) {
    const std::vector<BoundField> fields = table.fields(Handle<Column>{use});
    LabelSet own = classes_of_columns(fields, request.labels, request.spelling);
    if (classes && own.labels() != classes->labels()) {
      throw Error(fields.front().layout->file, fields.front().layout->first_line,
                  concat("the classes here are ", quote_some(own.labels(), 8),
                         ", unlike the first prediction file's"),
                  {"give --probs the columns by name"});
    }
    if (!classes) warn_of_swapped_names(fields, own, observer);
    if (!classes) classes = std::move(own);
  }
  request.labels = classes;
  table.set_labels(std::move(classes).value());
}

}  // namespace

ScoreUses declare_scores(TableRequest& reading, const ScoreColumns& columns, const ScoreRequest& request) {
  const bool joined = !reading.joined_files.empty();
  if (!columns.groups.empty())
    declare<TextColumn>(reading, {.columns = columns.groups, .in_key = true, .or_joined = joined});
  if (!columns.fold.empty())
    declare<TextColumn>(
        reading,
        {.columns = columns.fold, .if_missing = IfMissing::keep, .in_key = true, .or_joined = joined});

  if (!reading.skip_bad) reading.labels = labels_to_read(request);
  const Prediction kind = request.prediction;
  const Holds classes = kind == Prediction::set ? Holds::sets : Holds::labels;
  ScoreUses uses;
  ColumnUse actual{
      .columns = columns.actual, .if_missing = IfMissing::unknown, .noun = "actual", .flag = "-a"};
  if (kind == Prediction::probabilities) {
    actual.foreign_cures = {pass("--labels", " with the classes of the columns of --probs, in their order"),
                            "give --probs a column for each class"};
  }
  uses.actual =
      declare_scored(reading, actual, kind == Prediction::value ? Holds::numbers : classes, request);

  ColumnUse predicted{.columns = columns.predicted,
                      .if_missing = request.missing_wrong ? IfMissing::keep : IfMissing::bad,
                      .noun = "prediction",
                      .flag = "-p"};
  if (std::ranges::all_of(request.metrics, [](const Metric* metric) {
        return metric->reads == Reads::label && !metric->needs_order;
      }))
    predicted.missing_cures = {pass("--missing-wrong", " to count it as a wrong answer")};
  predicted.inherited = columns.predicted_is_inherited;
  if (predicted.inherited)
    predicted.name_cures = {pass("--pred", " if this file calls the column otherwise")};
  for (predicted.file = joined ? 1 : 0; predicted.file <= reading.joined_files.size(); ++predicted.file) {
    uses.predicted.push_back(declare_scored(
        reading, predicted, kind == Prediction::label || kind == Prediction::set ? classes : Holds::numbers,
        request));
  }

  if (!columns.weight.empty()) {
    uses.weight = declare<NumberColumn>(
        reading,
        {.columns = columns.weight,
         .if_missing = IfMissing::bad,
         .noun = "weight",
         .flag = "-w",
         .or_joined = joined},
        NumberRule{is_not_negative, "is negative", {"give every row a weight of 0 or more"}});
  }
  return uses;
}

std::vector<ModelColumns> find_models(Table& table, const ScoreUses& uses, ScoreRequest& request,
                                      Observer& observer) {
  const bool whole_use = request.prediction == Prediction::probabilities;
  if (whole_use) take_classes(table, uses, request, observer);
  const std::vector<std::string>& files = table.request().joined_files;
  const BoundField actual = table.fields(Handle<Column>{uses.actual}).front();
  std::vector<ModelColumns> models;
  for (std::size_t i = 0; i < uses.predicted.size(); ++i) {
    const std::vector<BoundField> fields = table.fields(Handle<Column>{uses.predicted[i]});
    const std::size_t each = whole_use ? fields.size() : 1;
    for (std::size_t first = 0; first < fields.size(); first += each)
      models.push_back({files.size() > 1 ? files[i] : fields[first].name(), uses.predicted[i], first, each});
    if (std::ranges::find(fields, actual) != fields.end()) {
      observer.warn(concat("the predictions and the actuals are both ", actual.describe(),
                           ", so the score is bound to be perfect"),
                    {pass("--pred-file", " FILE if the predictions are in another file")});
    }
  }
  return models;
}

}  // namespace stratfold
