#include "score/report/score_doubts.hpp"

#include <algorithm>

#include "score/input/column_doubts.hpp"
#include "table/lint/predictions.hpp"

namespace stratfold {
namespace {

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

// Under --missing-wrong the first statistic, which has every row once, keeps such rows under keys of their
// own.
std::optional<Diagnostic> doubt_missing_predictions(const Model& model, std::uint64_t absent_keys,
                                                    const ScoreRequest& request) {
  const Statistic& counts = *model.statistics().front();
  std::uint64_t rows = 0;
  std::uint64_t missing = 0;
  for (std::size_t cell = 0; cell < counts.keys().size(); ++cell) {
    rows += counts.rows(cell);
    if (request.has_sets() ? !counts.number(cell, 1)
                           : missing_mark(counts.field(cell, counts.schema().size() - 1)).has_value())
      missing += counts.rows(cell);
  }
  if (missing == 0) return std::nullopt;
  Diagnostic doubt{concat(missing, " of ", count_of(rows, "prediction"),
                          missing == 1 ? " is missing, and counts as " : " are missing, and count as ",
                          request.prediction == Prediction::grade ? "0" : "wrong")};
  if (absent_keys == 0) return doubt;
  doubt.problem += concat(": ", count_of(absent_keys, "key is", "keys are"), " absent, and ",
                          count_of(missing - absent_keys, "answer is", "answers are"), " empty");
  doubt.cures = {"check that its run was not cut short"};
  return doubt;
}

// Data sets often write -1 for a row that has no label yet, or 0.5 for one whose class is unsure.
std::optional<Diagnostic> doubt_marks_among_actuals(const Scores& scores, const ScoreRequest& request) {
  if (request.labels) return std::nullopt;
  const Classes& classes = scores.models.front().classes();
  std::vector<std::string> minus_ones;
  std::vector<std::string> fractions;
  std::array<bool, 2> has_flag{};  // 0 and 1
  bool has_other_negative = false;
  bool has_other_label = false;
  for (const auto& [label, rows] : classes.actual_labels()) {
    Decimal value;
    const bool is_number = request.spelling.parse_number(label, value);
    const bool is_unit = is_number && value.digits == "1" && value.exponent == 0;
    if (is_unit && value.negative) {
      minus_ones.push_back(label);
    } else if (is_unit || (is_number && value.digits.empty())) {
      has_flag[is_unit] = true;
    } else {
      has_other_negative |= is_number && value.negative;
      is_number&& value.exponent < 0 ? fractions.push_back(label) : void(has_other_label = true);
    }
  }
  const auto is_positive = [&](const std::string& label) {
    return classes.positive() && classes.name(*classes.positive()) == label;
  };
  const auto is_meant = [&](const std::string& label) {
    return is_positive(label) || std::ranges::any_of(scores.models, [&](const Model& model) {
             return model.classes().predicted_labels().contains(label);
           });
  };
  const std::string* mark = nullptr;
  if (request.positive && has_flag[0] && has_flag[1] && !has_other_label && !fractions.empty() &&
      std::ranges::none_of(fractions, is_positive))
    mark = &fractions.front();
  if (!minus_ones.empty() && !has_other_negative && classes.actual_labels().size() >= minus_ones.size() + 2 &&
      std::ranges::none_of(minus_ones, is_meant))
    mark = &minus_ones.front();
  if (!mark) return std::nullopt;
  return {{concat("the actual ", quote(*mark), ", in ", count_of(classes.actual_labels().at(*mark), "row"),
                  ", is scored as a class, but may mark a missing value"),
           {"list it in --na with any other marks in use if it does", "in --labels if not"}}};
}

std::optional<Diagnostic> doubt_predictions(const Classes& classes, std::string_view column,
                                            const ScoreRequest& request) {
  if (request.prediction == Prediction::label)
    return doubt_predicted_labels(classes.actual_labels(), classes.predicted_labels(), request.spelling);
  if (request.prediction != Prediction::score || !classes.positive()) return std::nullopt;
  std::vector<std::string> labels;
  for (const auto& [label, rows] : classes.actual_labels()) labels.push_back(label);
  return doubt_positive_class(column, classes.name(*classes.positive()),
                              request.labels ? request.labels->labels() : labels);
}

}  // namespace

void warn_of_doubtful_scores(const Scores& scores, const ScoreRequest& request, Observer& observer) {
  if (const auto doubt = doubt_marks_among_actuals(scores, request)) observer.warn(*doubt);
  for (std::size_t i = 0; i < scores.model_count(); ++i) {
    const auto warn = [&](std::optional<Diagnostic> doubt) {
      if (doubt && !scores.names.empty())
        doubt->problem.insert(0, concat("for the model ", quote(scores.names[i]), ", "));
      if (doubt) observer.warn(*doubt);
    };
    const Model& model = scores.models[scores.place_of(i, 0)];
    warn(doubt_predictions(model.classes(), scores.column_names.empty() ? "" : scores.column_names[i],
                           request));
    if (request.missing_wrong)
      warn(doubt_missing_predictions(model, scores.absent_keys.empty() ? 0 : scores.absent_keys[i], request));
  }
  warn_of_probabilities(scores.notes, observer);
}

}  // namespace stratfold
