#include "score/report/score_doubts.hpp"

#include <algorithm>

#include "score/input/column_doubts.hpp"
#include "score/report/label_doubts.hpp"

namespace stratfold {
namespace {

// Under --missing-wrong the first statistic, which has every row once, keeps such rows under keys of their
// own.
std::optional<Diagnostic> count_missing_predictions(const Model& model, std::uint64_t absent_keys,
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
      const bool is_fraction = is_number && value.exponent < 0;
      if (is_fraction) fractions.push_back(label);
      has_other_label |= !is_fraction;
    }
  }
  const auto is_positive = [&](const std::string& label) {
    return classes.is_positive(classes.of_actual(make_key({label})));
  };
  const auto is_meant = [&](const std::string& label) {
    return is_positive(label) || std::ranges::any_of(scores.models, [&](const Model& model) {
             return model.classes().predicted_labels().contains(label);
           });
  };
  const std::string* mark = nullptr;
  if (!request.positives().empty() && has_flag[0] && has_flag[1] && !has_other_label && !fractions.empty() &&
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

// Beside scores or grades, true stands for a positive label 1 only where the column has no 1 of its own.
std::optional<Diagnostic> doubt_truth_values(const Classes& classes, const ScoreRequest& request) {
  const auto& labels =
      request.prediction == Prediction::grade ? classes.predicted_labels() : classes.actual_labels();
  if (!request.positive || request.prediction == Prediction::label || request.has_sets() ||
      !classes.positive())
    return std::nullopt;
  for (const auto& [label, rows] : labels) {
    if (label != classes.name(*classes.positive()) && is_positive_label(make_key({label}), request)) {
      return {{concat("the column holds both ", quote(label), " and the positive label ",
                      quote(*request.positive)),
               {"spell them alike if they are one"}}};
    }
  }
  return std::nullopt;
}

}  // namespace

void review_scores(const Scores& scores, const ScoreRequest& request, Observer& observer) {
  const std::uint64_t masked = scores.notes.masked;
  // Only a merge gets this far, since a shard does not know the average.
  if (masked > 0 && request.needs_whole_sets()) {
    throw Error(scores.source, 0,
                concat("--average samples needs each row's whole set, but the states lack ",
                       count_of(masked, "actual")),
                {"use another average"});
  }
  if (const auto doubt = doubt_marks_among_actuals(scores, request)) observer.doubt(Doubt::mark, *doubt);
  const auto about = [&](std::size_t model, Diagnostic what) {
    what.problem.insert(0, scores.about_model(model));
    return what;
  };
  for (std::size_t i = 0; i < scores.model_count(); ++i) {
    const Classes& classes = scores.models[scores.place_of(i, 0)].classes();
    if (const auto doubt = doubt_truth_values(classes, request))
      observer.doubt(Doubt::verbatim, about(i, *doubt));
    if (request.prediction != Prediction::label) continue;
    std::optional<Diagnostic> doubt =
        doubt_predicted_labels(classes.actual_labels(), classes.predicted_labels(), request.spelling);
    if (doubt && !scores.class_names.empty())
      doubt->cures.insert(doubt->cures.begin(),
                          "go by the names of the classes, with -a " + printable(scores.class_names, 60));
    if (doubt) observer.doubt(Doubt::kind, about(i, *doubt));
    if (doubt || request.labels) continue;
    doubt = doubt_mixed_truths(classes.actual_labels(), classes.predicted_labels(), request.spelling);
    if (doubt) observer.doubt(Doubt::spelling, about(i, *doubt));
  }
  observer.stop_if_in_doubt();

  warn_of_missing(scores.missing, observer);
  if (masked > 0) {
    observer.warn(concat(count_of(masked, "actual is", "actuals are"),
                         masked == 1 ? " missing, and leaves" : " missing, and each leaves",
                         " its row out of that label alone"));
  }
  for (std::size_t i = 0; i < scores.model_count() && request.missing_wrong; ++i) {
    const std::uint64_t absent_keys = scores.absent_keys.empty() ? 0 : scores.absent_keys[i];
    if (const auto missing =
            count_missing_predictions(scores.models[scores.place_of(i, 0)], absent_keys, request))
      observer.warn(about(i, *missing));
  }
  if (const auto& [count, least] = scores.notes.clipped; count > 0) {
    observer.warn(concat(count_of(count, "prediction gives", "predictions give"),
                         " the true class a probability under 2^-52, such as ", quote(short_text(least)),
                         ", and log-loss counts that as 2^-52"));
  }
}

}  // namespace stratfold
