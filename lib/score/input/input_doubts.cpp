#include "score/input/input_doubts.hpp"

#include <algorithm>
#include <set>

#include "score/input/column_doubts.hpp"
#include "score/metrics/classes.hpp"

namespace stratfold {

InputDoubts::InputDoubts(const ScoreRequest& request, const ScoreUses& uses,
                         const std::vector<ModelColumns>& models)
    : request_(request), uses_(uses), columns_(models) {
  for (const ModelColumns& model : models) models_.push_back({model.extra_column.has_value()});
}

void InputDoubts::Grades::add(const Number& grade) {
  if (grade.wide || grade.units < 0) {
    const bool is_minus_one = std::is_eq(compare_numbers(grade, {-1}));
    minus_ones += is_minus_one;
    has_other_negative |= !is_minus_one && std::is_lt(compare_numbers(grade, {}));
    if (is_minus_one) return;
  }
  if (others.size() < 2) add_other(Amount(grade));
}

void InputDoubts::Grades::add_other(const Amount& grade) {
  if (others.empty() || (others.size() == 1 && (others[0] < grade || grade < others[0])))
    others.push_back(grade);
}

void InputDoubts::add(const Rows& rows, const ScoreReader& reader, std::span<const ScoredRows> batches) {
  const ScoredRows& first = batches.front();
  if (!first.all_known && first.known.empty()) return;
  has_scored_row_ = true;
  has_logits_ = reader.has_logits();

  for (std::size_t i = 0; i < batches.size(); ++i) {
    ModelSigns& model = models_[i];
    model.may_be_actuals = model.may_be_actuals && reader.repeats_actuals(rows, i);
    if (request_.prediction != Prediction::grade || request_.positive || model.grades.has_other_negative)
      continue;
    const NumberColumn& grades = rows.column(uses_.predicted->numbers(), columns_[i].first);
    first.for_each_known([&](std::size_t row) {
      if (grades.has_number(row)) model.grades.add(grades.numbers()[row]);
    });
  }
}

void InputDoubts::merge(const InputDoubts& other) {
  for (std::size_t i = 0; i < models_.size(); ++i) {
    const auto& [may_be_actuals, grades] = other.models_[i];
    models_[i].may_be_actuals &= may_be_actuals;
    models_[i].grades.minus_ones += grades.minus_ones;
    models_[i].grades.has_other_negative |= grades.has_other_negative;
    for (const Amount& grade : grades.others) models_[i].grades.add_other(grade);
  }
  has_scored_row_ |= other.has_scored_row_;
  has_logits_ |= other.has_logits_;
}

void InputDoubts::report(const Table& table, const Scores& scores, Observer& observer) const {
  for (std::size_t model = 0; model < scores.model_count() && has_scored_row_; ++model)
    report_model(scores.place_of(model, 0), scores, scores.about_model(model), observer);

  if (const auto& [count, least] = scores.notes.unbalanced; count > 0 && !has_logits_) {
    observer.doubt(Doubt::column,
                   {concat("the probabilities of ", count_of(count, "prediction"),
                           " do not add up to 1, but for example to ", quote(short_text(least))),
                    {"give --probs a column for every class"}});
  }
  if (const Occurrences& skipped = table.notes().skipped_for_judged; uses_.is_gated && skipped.count > 0) {
    Diagnostic doubt{
        concat("--require would not see the ", count_of(skipped.count, "row"),
               " that --skip-bad leaves out for a prediction, such as this: ", skipped.what.problem),
        {"run the model on those rows again"},
        skipped.what.file,
        skipped.what.line};
    std::ranges::copy_if(skipped.what.cures, std::back_inserter(doubt.cures),
                         [](const Cure& cure) { return cure.flag == "--missing-wrong"; });
    observer.doubt(Doubt::unscored, doubt.file.empty() ? table.at(doubt, skipped.first) : doubt);
  }
}

void InputDoubts::report_model(std::size_t index, const Scores& scores, const std::string& prefix,
                               Observer& observer) const {
  const BoundField& field = columns_[index].first_field;
  const auto& [may_be_actuals, grades] = models_[index];
  if (may_be_actuals) {
    observer.doubt(
        Doubt::column,
        {concat("every prediction equals its actual, so ", field.describe(), " of ",
                place(field.layout->file), " may be a copy of the actuals"),
         {concat("name the predictions with -p, such as ", quote(*columns_[index].extra_column))}});
  }
  if (grades.minus_ones > 0 && !grades.has_other_negative && grades.others.size() == 2) {
    observer.doubt(Doubt::mark, {concat(prefix, "the grade -1, in ", count_of(grades.minus_ones, "row"),
                                        ", is the only one below 0, and may mark a missing value"),
                                 {"list it in --na=-1 with any other marks in use if it does"}});
  }
  if (request_.prediction != Prediction::score || !request_.positive || !field.layout->has_names()) return;

  std::vector<std::string> labels = request_.labels ? request_.labels->labels() : std::vector<std::string>();
  std::string positive = *request_.positive;
  if (!request_.labels) {
    const LabelsMet met(scores.models[index].statistics(), scores.shape->fields() + request_.has_blocks());
    std::set<std::string> forms;
    for (const auto& [label, rows] : met.actual) {
      if (rows > 0 && forms.insert(request_.spelling.form(label)).second) labels.emplace_back(label);
    }
  }
  for (const std::string& label : labels) {
    if (is_positive_label(label, request_)) positive = label;
  }
  if (std::optional<Diagnostic> doubt = doubt_positive_class(field.name(), positive, labels)) {
    doubt->problem.insert(0, prefix);
    observer.doubt(Doubt::column, *doubt);
  }
}

}  // namespace stratfold
