#include "score/input/score_reader.hpp"

#include <algorithm>

#include "score/metrics/classes.hpp"

namespace stratfold {
namespace {

// As NumberColumn::has_number.
bool is_given(const Number& value) {
  return value.scale >= 0;
}

bool is_whole_row_given(const ScoredRows& batch, std::size_t row) {
  for (std::size_t column = 0; column < batch.predicted_values.size(); ++column) {
    if (!is_given(batch.predicted_values[column][row]) && !batch.is_masked(row, column)) return false;
  }
  return true;
}

bool is_same_number(const Number& predicted, const Number& actual) {
  return is_given(predicted) && std::is_eq(compare_numbers(predicted, actual));
}

// The first of the largest.
std::uint32_t likeliest_column(std::span<const Number* const> columns, std::size_t row) {
  std::uint32_t best = 0;
  for (std::uint32_t column = 1; column < columns.size(); ++column) {
    if (std::is_gt(compare_numbers(columns[column][row], columns[best][row]))) best = column;
  }
  return best;
}

}  // namespace

ScoreReader::ScoreReader(const ScoreRequest& request, const ScoreUses& uses,
                         const std::vector<ModelColumns>& models)
    : request_(request),
      uses_(uses),
      models_(models),
      batches_(models.size()),
      predictions_(models.size()),
      thresholds_(request.thresholds) {
  if (request.prediction == Prediction::probabilities) {
    for (const std::string& label : request.labels->labels()) derived_labels_.push_back(make_key({label}));
  } else {
    for (std::size_t verdict = 0; verdict <= request.thresholds.size(); ++verdict)
      derived_labels_.push_back(std::to_string(verdict));
  }
  derived_labels_.push_back(missing_value(""));
  for (std::size_t model = 0; !request.thresholds.empty() && model < models.size(); ++model)
    predictions_[model].rank_of_threshold = request.rank_of_threshold(models[model].threshold);
  if (request.has_sets()) find_chosen_labels();
}

void ScoreReader::find_chosen_labels() {
  for (const std::string& label : request_.chosen) {
    if (request_.prediction == Prediction::set) {
      chosen_labels_.push_back(
          set_labels_.emplace(request_.spelling.form(label), set_labels_.size()).first->second);
    } else if (const std::optional<std::size_t> listed = request_.labels->index_of(label)) {
      chosen_labels_.push_back(static_cast<std::uint32_t>(*listed));
    }
  }
  std::ranges::sort(chosen_labels_);
}

std::span<const ScoredRows> ScoreReader::read(const Rows& rows) {
  known_.clear();
  unknown_.clear();
  for (std::uint32_t row = 0; !rows.all_full() && row < rows.size(); ++row) {
    if (rows.status(row) == RowStatus::full) known_.push_back(row);
    if (rows.status(row) == RowStatus::unknown) unknown_.push_back(row);
  }
  ScoredRows shared{rows.size(), rows.all_full(), known_, unknown_, rows.keys().ids(), rows.keys().size()};
  shared.notes = &notes_;
  shared.chosen_labels = chosen_labels_;
  if (uses_.weight) shared.weights = rows.column(*uses_.weight).numbers();
  if (uses_.cluster) shared.clusters = rows.column(*uses_.cluster).identities();
  if (uses_.actual) read_actuals(rows, shared);
  for (std::size_t model = 0; model < models_.size(); ++model) {
    read_predictions(rows, model, batches_[model] = shared);
    if (request_.design && request_.design->compares) shared.base = &batches_.front();
  }
  return batches_;
}

void ScoreReader::read_actuals(const Rows& rows, ScoredRows& batch) {
  if (request_.has_numeric_actuals()) {
    batch.actual_values = rows.column(uses_.actual->numbers()).numbers();
  } else if (request_.prediction == Prediction::set) {
    batch.actual_sets =
        &actual_sets_.read_lists(rows.column(uses_.actual->sets()), batch, request_.spelling, set_labels_);
  } else if (request_.prediction == Prediction::multi_hot) {
    read_hot_actuals(rows.column(uses_.actual->hot_labels()), batch);
  } else {
    const TextColumn& actual = rows.column(uses_.actual->labels());
    batch.actual_labels = actual.ids();
    if (request_.calibration_bins > 0 || request_.has_metric_of(Reads::score))
      find_true_columns(actual, batch);
  }
}

// Where only the positive label is scored, a row in which that is masked has no actual.
void ScoreReader::set_masked_rows_aside(const HotLabels& actuals, ScoredRows& batch) {
  const std::optional<std::size_t> column = request_.positive_column();
  if (!column) return;
  std::vector<std::uint32_t> known;
  batch.for_each_known([&](std::size_t row) {
    const bool is_masked = actuals.is_masked(row, *column);
    (is_masked ? unknown_ : known).push_back(static_cast<std::uint32_t>(row));
    notes_.masked += is_masked;
  });
  batch.all_known = false;
  batch.known = known_ = std::move(known);
  batch.unknown = unknown_;
}

void ScoreReader::read_hot_actuals(const HotLabels& actuals, ScoredRows& batch) {
  set_masked_rows_aside(actuals, batch);
  const auto columns = static_cast<std::uint32_t>(request_.labels->labels().size());
  truths_.assign(batch.size * columns, Truth::absent);
  batch.truths = truths_.data();
  batch.for_each_known([&](std::size_t row) {
    for (const std::uint32_t column : actuals.of(row)) truths_[column * batch.size + row] = Truth::present;
  });
  const auto truth_of = [&](std::size_t row, std::size_t column) {
    Truth& truth = truths_[column * batch.size + row];
    if (actuals.is_masked(row, column)) truth = Truth::masked;
    notes_.masked += truth == Truth::masked && !request_.positive;
    return truth;
  };
  batch.actual_sets = &actual_sets_.read_columns(
      batch, columns, [](std::size_t /*row*/) { return false; }, truth_of);
}

void ScoreReader::find_true_columns(const TextColumn& actual, ScoredRows& batch) {
  while (column_of_label_.size() < actual.values().size()) {
    const std::string_view field = actual.values()[column_of_label_.size()];
    if (request_.prediction == Prediction::score) {
      column_of_label_.push_back(is_positive_label(field, request_) ? 0 : 1);
    } else {
      // Only a row that is not scored has a label that is not listed.
      column_of_label_.push_back(
          static_cast<std::uint32_t>(request_.labels->index_of(key_values(field).front()).value_or(0)));
    }
  }
  true_columns_.resize(batch.size);
  for (std::size_t row = 0; row < batch.size; ++row)
    true_columns_[row] = column_of_label_[batch.actual_labels[row]];
  batch.true_columns = true_columns_.data();
}

void ScoreReader::read_predictions(const Rows& rows, std::size_t model, ScoredRows& batch) {
  const ModelColumns& source = models_[model];
  Predictions& own = predictions_[model];
  const Prediction kind = request_.prediction;
  if (kind == Prediction::label) {
    batch.predicted_labels = rows.column(uses_.predicted->labels(), source.first).ids();
    return;
  }
  if (kind == Prediction::set) {
    batch.predicted_sets = &own.sets.read_lists(rows.column(uses_.predicted->sets(), source.first), batch,
                                                request_.spelling, set_labels_);
    return;
  }

  own.columns.resize(source.count);
  batch.predicted_values = own.columns;
  if (kind == Prediction::grade && request_.positive)
    return grade_labels(rows.column(uses_.predicted->labels(), source.first), own, batch);
  for (std::size_t i = 0; i < source.count; ++i)
    own.columns[i] = rows.column(uses_.predicted->numbers(), source.first + i).numbers();
  if (kind == Prediction::grade && request_.missing_wrong) grade_missing(own, batch);
  if (kind == Prediction::probabilities) check_sums(batch);

  const bool needs_labels = request_.confusion() || request_.all_thresholds ||
                            request_.has_metric_of(Reads::label) ||
                            (request_.calibration_bins > 0 && !request_.positive_column());
  if (needs_labels) kind == Prediction::multi_hot ? cut_hot_scores(own, batch) : derive_labels(own, batch);
}

void ScoreReader::grade_labels(const TextColumn& column, Predictions& own, ScoredRows& batch) const {
  while (own.grade_of_label.size() < column.values().size()) {
    const std::string_view field = column.values()[own.grade_of_label.size()];
    own.grade_of_label.push_back({!missing_mark(field) && is_positive_label(field, request_) ? 1 : 0});
  }
  batch.predicted_labels = column.ids();
  own.grades.resize(batch.size);
  for (std::size_t row = 0; row < batch.size; ++row) own.grades[row] = own.grade_of_label[column.ids()[row]];
  own.columns.front() = own.grades.data();
}

// A missing grade is 0, and its verdict says that it was missing.
void ScoreReader::grade_missing(Predictions& own, ScoredRows& batch) const {
  own.grades.assign(own.columns.front(), own.columns.front() + batch.size);
  own.labels.assign(batch.size, 0);
  for (std::size_t row = 0; row < batch.size; ++row) {
    if (is_given(own.grades[row])) continue;
    own.grades[row] = {};
    own.labels[row] = missing_label();
  }
  own.columns.front() = own.grades.data();
  batch.predicted_labels = own.labels.data();
}

// Without a threshold the values are 0 and 1.
void ScoreReader::cut_hot_scores(Predictions& own, ScoredRows& batch) {
  const auto is_missing = [&](std::size_t row) { return !is_whole_row_given(batch, row); };
  const auto truth_of = [&](std::size_t row, std::size_t column) {
    if (batch.is_masked(row, column)) return Truth::absent;
    const Number& score = own.columns[column][row];
    const bool is_present = request_.thresholds.empty() ? score.wide || score.units != 0
                                                        : thresholds_.count(score) >= own.rank_of_threshold;
    return is_present ? Truth::present : Truth::absent;
  };
  batch.predicted_sets =
      &own.sets.read_columns(batch, static_cast<std::uint32_t>(own.columns.size()), is_missing, truth_of);
}

// Makes labels from the thresholds, or from the largest probability. Under --threshold all, the label says
// only whether the score is missing.
void ScoreReader::derive_labels(Predictions& own, ScoredRows& batch) {
  own.labels.assign(batch.size, missing_label());
  batch.predicted_labels = own.labels.data();
  if (request_.thresholds.empty()) {
    return batch.for_each_known([&](std::size_t row) {
      if (is_whole_row_given(batch, row)) own.labels[row] = likeliest_column(own.columns, row);
    });
  }
  batch.for_each_known([&, scores = own.columns.front(), verdicts = own.labels.data()](std::size_t row) {
    if (is_given(scores[row])) verdicts[row] = thresholds_.count(scores[row]);
  });
}

// Most rows pass on their first 18 places alone; the exact sum of tiny and large numbers would be long.
void ScoreReader::check_sums(const ScoredRows& batch) {
  constexpr Int128 one = short_power(max_short_power);
  const Amount least(99, 2);
  const Amount most(101, 2);
  batch.for_each_known([&, columns = batch.predicted_values](std::size_t row) {
    Int128 rough = 0;
    bool usual = true;
    for (const Number* column : columns) {
      const Number& value = column[row];
      if (!is_given(value)) return;
      const auto [units, scale] = value.huge ? Scaled{0, -1} : value.scaled();
      usual &= scale >= 0 &&
               (scale > max_short_power || (!value.wide && abs(Scaled{units}).units <= short_power(scale)));
      if (!usual) continue;
      rough += scale <= max_short_power
                   ? units * short_power(max_short_power - scale)
                   : units / long_power(std::min(scale - max_short_power, max_scaled_digits));
    }
    if (usual && abs(Scaled{rough - one}).units + std::ssize(columns) <= one / 100) return;
    Amount total;
    for (const Number* column : columns) {
      const Amount value(column[row]);
      has_logits_ |= value < Amount() || Amount(1, 0) < value;
      total = total + value;
    }
    if (total < least || most < total) notes_.unbalanced.note(total);
  });
}

bool ScoreReader::repeats_actuals(const Rows& rows, std::size_t model) const {
  const ScoredRows& batch = batches_[model];
  const ModelColumns& source = models_[model];
  const auto label_of = [&](const ScoredUse& use, std::size_t index, std::size_t row) {
    const TextColumn& column = rows.column(use.labels(), index);
    return column.values()[column.ids()[row]];
  };
  const auto is_same = [&](std::size_t row) {
    switch (request_.prediction) {
      case Prediction::value:
        return is_same_number(batch.predicted_values[0][row], batch.actual_values[row]);
      case Prediction::label:
        return request_.spelling.form(label_of(*uses_.predicted, source.first, row)) ==
               request_.spelling.form(label_of(*uses_.actual, 0, row));
      case Prediction::score:
        return request_.spelling.with(Merging::loose)
                   .form(rows.column(uses_.predicted->numbers(), source.first).value(row)) ==
               request_.spelling.with(Merging::loose).form(label_of(*uses_.actual, 0, row));
      case Prediction::set:
        return std::ranges::equal((*batch.predicted_sets)[row], (*batch.actual_sets)[row], {},
                                  &SetMember::label, &SetMember::label);
      case Prediction::multi_hot:
        for (std::size_t column = 0; column < source.count; ++column) {
          if (!batch.is_masked(row, column) &&
              !is_same_number(batch.predicted_values[column][row], {batch.is_positive(row, column)}))
            return false;
        }
        return true;
      default:
        return false;
    }
  };
  bool all_same = true;
  batch.for_each_known([&](std::size_t row) { all_same = all_same && is_same(row); });
  return all_same;
}

std::vector<IdNames> ScoreReader::names(const Rows& rows) {
  const Prediction kind = request_.prediction;
  IdNames shared{rows.keys().columns(),
                 [&rows](std::uint32_t segment, std::string& key) { rows.keys().append_key(segment, key); },
                 nullptr, &derived_labels_};
  if (kind == Prediction::multi_hot) {
    shared.actual = shared.predicted = &actual_sets_.spellings_of_columns(request_.labels->labels());
  } else if (kind == Prediction::set) {
    shared.actual = &actual_sets_.spellings_of_lists(rows.column(uses_.actual->sets()).labels());
  } else if (!request_.has_numeric_actuals() && kind != Prediction::grade) {
    shared.actual = &rows.column(uses_.actual->labels()).values();
  }

  std::vector<IdNames> all(models_.size(), shared);
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const ModelColumns& source = models_[model];
    if (kind == Prediction::label || (kind == Prediction::grade && request_.positive))
      all[model].predicted = &rows.column(uses_.predicted->labels(), source.first).values();
    if (kind == Prediction::set)
      all[model].predicted = &predictions_[model].sets.spellings_of_lists(
          rows.column(uses_.predicted->sets(), source.first).labels());
    if (batches_[model].base) all[model].base = all.front().predicted;
  }
  return all;
}

}  // namespace stratfold
