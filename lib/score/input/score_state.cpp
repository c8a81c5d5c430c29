#include "score/input/score_state.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/state/envelope_reader.hpp"
#include "base/state/table_lines.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

// In the order of Prediction.
constexpr std::array<std::string_view, 8> prediction_words{"value", "label", "score",     "probabilities",
                                                           "set",   "grade", "multi-hot", "bounds"};
constexpr std::string_view weighted_suffix = "+weight";

// A request that may be sharded has no other kind.
StoredStatistic& stored(const std::unique_ptr<Statistic>& statistic) {
  return dynamic_cast<StoredStatistic&>(*statistic);
}

// What decides which statistics there are. Every cell repeats it, since it may be the first line read.
std::string form_word(Prediction prediction, bool weighted) {
  return concat(prediction_words[static_cast<std::size_t>(prediction)], weighted ? weighted_suffix : "");
}

void append_escaped(std::vector<std::string>& fields, const std::vector<std::string>& values) {
  for (const std::string& value : values) fields.push_back(escape_field(value));
}

void write_heading(const Scores& scores, const ScoreRequest& request, StateWriter& writer) {
  std::vector<std::string> fields{"scored", form_word(request.prediction, request.weighted),
                                  std::to_string(scores.names.size())};
  append_escaped(fields, scores.names);
  if (request.has_class_columns()) append_escaped(fields, request.labels->labels());
  writer.write(fields);
  for (const auto& [kind, note] :
       {std::pair("clipped", &scores.notes.clipped), {"unbalanced", &scores.notes.unbalanced}}) {
    if (note->count > 0) writer.write({kind, std::to_string(note->count), state_text(note->least.big())});
  }
  if (scores.notes.masked > 0) writer.write({"masked", std::to_string(scores.notes.masked)});
}

void write_cells(StoredStatistic& statistic, std::size_t segment_fields, std::vector<std::string> fields,
                 StateWriter& writer) {
  const std::size_t start = fields.size();
  for (std::size_t cell = 0; cell < statistic.keys().size(); ++cell) {
    fields.resize(start);
    if (segment_fields + statistic.schema().size() > 0)
      append_escaped(fields, key_values(statistic.keys()[cell]));
    statistic.encode(cell, [&, end = fields.size()](const std::vector<std::string>& values) {
      fields.resize(end);
      fields.insert(fields.end(), values.begin(), values.end());
      writer.write(fields);
    });
  }
}

std::optional<std::vector<std::string>> unescape_all(StoredStatistic::Fields fields) {
  std::vector<std::string> values;
  for (const std::string_view field : fields) {
    std::optional<std::string> value = unescape_field(field);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

class ScoreMerger {
 public:
  explicit ScoreMerger(ScoreRequest& request)
      : request_(request), plain_form_(form_word(request.plain_prediction(), false)) {}

  bool take(const StateLine& line) {
    const StoredStatistic::Fields fields = line.subspan(1);
    if (line[0] == "group") return take_empty_group(fields);
    // Version 1 holds one model that has one statistic.
    if (line.version == StateVersion::one) {
      if (line[0] != "cell" && line[0] != "shape") return table_.take(line);
      if (!take_heading(plain_form_, {}, {}) || model(1).statistics().size() > 1) return !agree_;
      return line[0] == "shape" ? table_.take(line)
                                : take_cell(stored(model(1).statistics().front()), fields);
    }
    if (line[0] == "cell") return take_named_cell(fields);
    if (line[0] == "scored") return take_scored(fields);
    if (line[0] == "clipped") return take_note(fields, scores_.notes.clipped);
    if (line[0] == "unbalanced") return take_note(fields, scores_.notes.unbalanced);
    if (line[0] == "masked") return take_masked(fields);
    return table_.take(line);
  }

  Scores finish(const std::string& source, Observer& observer) {
    const std::size_t count = scores_.model_count();
    for (const std::string& group : scores_.empty_groups)
      agree_ = agree_ && (!table_.shape || key_values(group).size() == table_.shape->names);
    if (!agree_ || has_heading_ != table_.shape.has_value() ||
        (!models_.empty() && models_.rbegin()->first > count)) {
      throw Error(
          source, 0,
          "the states do not fit together: their models, classes, weights or kinds of prediction differ",
          {"make them all with the same flags"});
    }
    table_.finish(source, observer);
    if (!classes_.empty()) take_classes(source);
    for (std::size_t number = 1; has_heading_ && number <= count; ++number) {
      for (const auto& statistic : model(number).statistics()) stored(statistic).seal_decoded();
      scores_.models.push_back(std::move(model(number)));
    }
    scores_.shape = table_.shape;
    scores_.missing = std::move(table_.missing);
    scores_.skipped = table_.skipped;
    scores_.source = source;
    return std::move(scores_);
  }

 private:
  Model& model(std::size_t number) { return models_.try_emplace(number, request_).first->second; }

  // False if the form is unknown, or is not the one that the other lines have.
  bool take_form(std::string_view word) {
    if (!form_.empty()) return (agree_ = agree_ && word == form_);
    request_.weighted = word.ends_with(weighted_suffix);
    const auto* const kind = std::ranges::find(
        prediction_words, word.substr(0, word.size() - (request_.weighted ? weighted_suffix.size() : 0)));
    if (kind == prediction_words.end()) return false;
    request_.prediction = static_cast<Prediction>(kind - prediction_words.begin());
    if (find_conflict(request_, false)) return false;
    form_ = word;
    return true;
  }

  bool take_heading(std::string_view form, std::vector<std::string> names, std::vector<std::string> classes) {
    if (!take_form(form)) return false;
    if (std::exchange(has_heading_, true))
      return (agree_ = agree_ && names == scores_.names && classes == classes_);
    scores_.names = std::move(names);
    classes_ = std::move(classes);
    return true;
  }

  bool take_scored(StoredStatistic::Fields fields) {
    const std::optional<std::uint64_t> count = fields.size() < 2 ? std::nullopt : parse_count(fields[1]);
    if (!count || *count == 1 || *count > fields.size() - 2) return false;
    auto names = unescape_all(fields.subspan(2, *count));
    auto classes = unescape_all(fields.subspan(2 + *count));
    if (!names || !classes) return false;
    const auto is_of = [&](Prediction kind) { return fields[0].starts_with(form_word(kind, false)); };
    const std::size_t fewest_classes = is_of(Prediction::probabilities) ? 2
                                       : is_of(Prediction::multi_hot)   ? 1
                                                                        : 0;
    if (fewest_classes > 0 ? classes->size() < fewest_classes : !classes->empty()) return false;
    return take_heading(fields[0], std::move(*names), std::move(*classes)) || !agree_;
  }

  bool take_empty_group(StoredStatistic::Fields fields) {
    const std::optional<std::vector<std::string>> values = unescape_all(fields);
    if (values && !values->empty()) scores_.empty_groups.insert(make_key(*values));
    return values && !values->empty();
  }

  bool take_note(StoredStatistic::Fields fields, CountWithExample& note) {
    if (fields.size() != 2) return false;
    const std::optional<std::uint64_t> count = values_.rows(fields[0]);
    const std::optional<BigNumber> least = values_.sum(fields[1], true);
    if (count && least) note.note(Amount(*least), *count);
    return count && least;
  }

  bool take_masked(StoredStatistic::Fields fields) {
    const std::optional<std::uint64_t> count = fields.size() == 1 ? values_.rows(fields[0]) : std::nullopt;
    scores_.notes.masked += count.value_or(0);
    return count.has_value();
  }

  bool take_named_cell(StoredStatistic::Fields fields) {
    const std::uint64_t number = fields.size() < 3 ? 0 : parse_count(fields[1]).value_or(0);
    if (number == 0) return false;
    if (!take_form(fields[0])) return !agree_;
    for (const auto& statistic : model(number).statistics()) {
      if (stored(statistic).name() == fields[2]) return take_cell(stored(statistic), fields.subspan(3));
    }
    return false;
  }

  bool take_cell(StoredStatistic& statistic, StoredStatistic::Fields fields) {
    if (fields.size() < statistic.schema().size() + statistic.value_count()) return false;
    const auto key = unescape_all(fields.first(fields.size() - statistic.value_count()));
    if (!key) return false;
    table_.note_key_fields(key->size() - statistic.schema().size());
    return statistic.decode(make_key(*key), fields.last(statistic.value_count()), values_);
  }

  void take_classes(const std::string& source) {
    if (request_.labels && request_.labels->labels() != classes_) {
      throw Error(source, 0,
                  concat("the classes of the states are ", quote_some(classes_, 8), ", and not those listed"),
                  {"drop the list, since the states have their own"});
    }
    try {
      request_.labels.emplace(classes_, Spelling{request_.spelling.merging, request_.spelling.values,
                                                 table_.shape->decimal_comma});
      if (!request_.has_sets()) request_.labels->accept_truth_values();
    } catch (const UsageError& twice) {
      throw Error(source, 0, twice.diagnostic.problem, {"run the shards again"});
    }
  }

  ScoreRequest& request_;
  const std::string plain_form_;  // which is all that version 1 has
  std::string form_;
  bool has_heading_ = false;
  bool agree_ = true;
  std::vector<std::string> classes_;
  std::map<std::size_t, Model> models_;  // from 1
  Scores scores_;
  TableLines table_;
  StateValues values_;
};

}  // namespace

void write_scores(const Scores& scores, const ScoreRequest& request, StateWriter& writer) {
  write_table_lines(scores.shape, scores.missing, scores.skipped, writer);
  if (scores.shape) write_heading(scores, request, writer);
  for (const std::string& group : scores.empty_groups) {
    std::vector<std::string> fields{"group"};
    append_escaped(fields, key_values(group));
    writer.write(fields);
  }
  for (std::size_t model = 0; model < scores.models.size(); ++model) {
    for (const auto& statistic : scores.models[model].statistics()) {
      std::vector<std::string> start{"cell", form_word(request.prediction, request.weighted),
                                     std::to_string(model + 1), std::string(stored(statistic).name())};
      write_cells(stored(statistic), scores.shape->fields(), std::move(start), writer);
    }
  }
  writer.close();
}

Scores merge_scores(const std::vector<std::string>& files, const std::vector<Signature>& signatures,
                    ScoreRequest& request, Observer& observer) {
  ScoreMerger merger(request);
  const StatesRead read =
      read_states(files, {signatures, [&](const StateLine& line) { return merger.take(line); }}, observer);
  if (signatures.size() > 1 && read.signed_as.back() && !request.has_class_columns()) {
    throw Error(read.name, 0, "the state is from a run without --labels, but --merge here has them",
                {"merge with the options that made it"});
  }
  return merger.finish(read.name, observer);
}

void doubt_empty_states(const Scores& scores, Observer& observer) {
  for (const Model& model : scores.models) {
    const Statistic& row_counts = *model.statistics().front();
    for (std::size_t cell = 0; cell < row_counts.keys().size(); ++cell) {
      if (row_counts.rows(cell) > 0) return;
    }
  }
  observer.doubt(
      Doubt::empty,
      {"no state has a scored row", {"check the columns that the shards were given"}, scores.source});
}

}  // namespace stratfold
