#include "score/input/score_reader.hpp"

#include <algorithm>

#include "table/columns/label_sets.hpp"

namespace stratfold {
namespace {

// As NumberColumn::has_number.
bool is_given(const Number& value) {
  return value.scale >= 0;
}

void list_spellings(const LabelSets& column, StringList& spellings) {
  spellings.push_back(missing_value(""));
  for (const std::string& label : column.labels()) spellings.push_back(make_key({label}));
}

}  // namespace

ScoreReader::ScoreReader(const ScoreRequest& request, const ScoreUses& uses,
                         const std::vector<ModelColumns>& models)
    : request_(request), uses_(uses), models_(models), batches_(models.size()), predictions_(models.size()) {
  const std::vector<std::string> verdicts{"0", "1"};
  for (const std::string& label :
       request.prediction == Prediction::probabilities ? request.labels->labels() : verdicts)
    derived_labels_.push_back(make_key({label}));
  derived_labels_.push_back(missing_value(""));
}

std::span<const ScoredRows> ScoreReader::read(const Rows& rows) {
  known_.clear();
  unknown_.clear();
  for (std::uint32_t row = 0; !rows.all_full() && row < rows.size(); ++row) {
    if (rows.use(row) == Use::full) known_.push_back(row);
    if (rows.use(row) == Use::unknown) unknown_.push_back(row);
  }
  ScoredRows shared{rows.size(), rows.all_full(), known_, unknown_, rows.keys().ids(), rows.keys().size()};
  shared.notes = &notes_;
  if (uses_.weight) shared.weights = rows.column(*uses_.weight).numbers();
  read_actuals(rows, shared);
  for (std::size_t model = 0; model < models_.size(); ++model)
    read_predictions(rows, model, batches_[model] = shared);
  return batches_;
}

void ScoreReader::read_actuals(const Rows& rows, ScoredRows& batch) {
  if (request_.prediction == Prediction::value) {
    batch.actual_values = rows.column(Handle<NumberColumn>{uses_.actual}).numbers();
  } else if (request_.prediction == Prediction::set) {
    read_sets(rows.column(Handle<LabelSets>{uses_.actual}), batch, actual_side_);
    batch.actual_sets = &actual_side_.sets;
  } else {
    const TextColumn& actual = rows.column(Handle<TextColumn>{uses_.actual});
    batch.actual_labels = actual.ids();
    if (request_.prediction != Prediction::label) find_true_columns(actual, batch);
  }
}

void ScoreReader::read_predictions(const Rows& rows, std::size_t model, ScoredRows& batch) {
  const auto& [name, use, first, count] = models_[model];
  Predictions& own = predictions_[model];
  if (request_.prediction == Prediction::label) {
    batch.predicted_labels = rows.column(Handle<TextColumn>{use}, first).ids();
    return;
  }
  if (request_.prediction == Prediction::set) {
    read_sets(rows.column(Handle<LabelSets>{use}, first), batch, own.side);
    batch.predicted_sets = &own.side.sets;
    return;
  }
  own.columns.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    own.columns[i] = rows.column(Handle<NumberColumn>{use}, first + i).numbers();
  batch.predicted_values = own.columns;
  if (request_.prediction == Prediction::probabilities) check_sums(batch);
  if (!request_.confusion() && !request_.has_metric_of(Reads::label)) return;
  own.labels.assign(batch.size, static_cast<std::uint32_t>(derived_labels_.size() - 1));
  request_.threshold ? apply_threshold(batch, own.labels) : pick_likeliest(batch, own.labels);
  batch.predicted_labels = own.labels.data();
}

void ScoreReader::find_true_columns(const TextColumn& actual, ScoredRows& batch) {
  while (column_of_label_.size() < actual.values().size()) {
    const std::string label = key_values(actual.values()[column_of_label_.size()]).front();
    if (request_.prediction == Prediction::score) {
      column_of_label_.push_back(
          request_.spelling.form(label) == request_.spelling.form(*request_.positive) ? 0 : 1);
    } else {
      const std::string* const listed =
          request_.labels->find(label);  // null only for a row that is not scored
      column_of_label_.push_back(
          listed ? static_cast<std::uint32_t>(listed - request_.labels->labels().data()) : 0);
    }
  }
  true_columns_.resize(batch.size);
  for (std::size_t row = 0; row < batch.size; ++row)
    true_columns_[row] = column_of_label_[batch.actual_labels[row]];
  batch.true_columns = true_columns_.data();
}

void ScoreReader::apply_threshold(const ScoredRows& batch, std::vector<std::uint32_t>& verdicts) const {
  const Number threshold = to_number(*request_.threshold);
  batch.for_each_known([&, scores = batch.predicted_values[0]](std::size_t row) {
    if (is_given(scores[row])) verdicts[row] = std::is_gteq(compare_numbers(scores[row], threshold));
  });
}

void ScoreReader::pick_likeliest(const ScoredRows& batch, std::vector<std::uint32_t>& classes) const {
  batch.for_each_known([&, columns = batch.predicted_values](std::size_t row) {
    std::uint32_t best = 0;
    for (std::uint32_t column = 0; column < columns.size(); ++column) {
      if (!is_given(columns[column][row])) return;
      if (column > 0 && std::is_gt(compare_numbers(columns[column][row], columns[best][row]))) best = column;
    }
    classes[row] = best;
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
    for (const Number* column : columns) total = total + Amount(column[row]);
    if (total < least || most < total) notes_.unbalanced.note(total);
  });
}

// Of two spellings of one label in a row, the first in byte order stays.
void ScoreReader::read_sets(const LabelSets& column, const ScoredRows& batch, SetSide& side) {
  const std::vector<std::string>& spellings = column.labels();
  while (side.labels.size() < spellings.size())
    side.labels.push_back(
        set_labels_.emplace(request_.spelling.form(spellings[side.labels.size()]), set_labels_.size())
            .first->second);
  auto& [members, ends, missing] = side.sets;
  members.clear();
  ends.assign(batch.size, 0);
  missing.assign(batch.size, 0);
  batch.for_each_known([&, &all = members, &row_ends = ends, &absent = missing](std::size_t row) {
    const std::ptrdiff_t begin = std::ssize(all);
    for (const std::uint32_t id : column.of(row)) all.push_back({side.labels[id], id + 1});
    std::sort(all.begin() + begin, all.end(), [&](const SetMember& a, const SetMember& b) {
      return a.label != b.label ? a.label < b.label : spellings[a.spelling - 1] < spellings[b.spelling - 1];
    });
    all.erase(std::unique(all.begin() + begin, all.end(),
                          [](const SetMember& a, const SetMember& b) { return a.label == b.label; }),
              all.end());
    row_ends[row] = static_cast<std::uint32_t>(all.size());
    absent[row] = column.is_missing(row);
  });
  for (std::size_t row = 1; row < batch.size; ++row) ends[row] = std::max(ends[row], ends[row - 1]);
}

std::vector<IdNames> ScoreReader::names(const Rows& rows) {
  IdNames shared{rows.keys().columns(),
                 [&rows](std::uint32_t segment, std::string& key) { rows.keys().append_key(segment, key); },
                 &actual_side_.spellings, &derived_labels_};
  if (request_.prediction == Prediction::set) {
    list_spellings(rows.column(Handle<LabelSets>{uses_.actual}), actual_side_.spellings);
  } else if (request_.prediction != Prediction::value) {
    shared.actual = &rows.column(Handle<TextColumn>{uses_.actual}).values();
  }
  std::vector<IdNames> all(models_.size(), shared);
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const auto& [name, use, first, count] = models_[model];
    if (request_.prediction == Prediction::label)
      all[model].predicted = &rows.column(Handle<TextColumn>{use}, first).values();
    if (request_.prediction != Prediction::set) continue;
    list_spellings(rows.column(Handle<LabelSets>{use}, first), predictions_[model].side.spellings);
    all[model].predicted = &predictions_[model].side.spellings;
  }
  return all;
}

}  // namespace stratfold
