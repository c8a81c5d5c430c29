#include "score/input/gather.hpp"

#include "base/text/unicode.hpp"
#include "score/input/blocks.hpp"
#include "score/input/input_doubts.hpp"
#include "score/input/score_reader.hpp"
#include "table/parquet/meanings.hpp"
#include "table/rows/key_watch.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {
namespace {

void merge_statistics(const Statistics& into, const Statistics& from) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i]->merge(*from[i]);
}

// What one thread keeps.
struct ScoreWorker {
  ScoreWorker(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& columns)
      : reader(request, uses, columns), doubts(request, uses, columns) {
    if (request.has_blocks()) blocks.emplace();
    while (models.size() < columns.size()) {
      const bool needs_none =
          request.design && (request.design->ranks || (request.design->compares && models.empty()));
      models.emplace_back(request);
      estimators.push_back(needs_none ? Estimators() : Estimators(request));
    }
  }

  void add(const Rows& rows) {
    const std::span<const ScoredRows> batches = reader.read(rows);
    doubts.add(rows, reader, batches);
    const ScoredRows& first = batches.front();
    if (first.all_known || first.known.size() + first.unknown.size() > 0) files_with_rows.insert(rows.file());
    if (blocks) blocks->deal(rows, first);
    for (std::size_t i = 0; i < batches.size(); ++i) {
      const ScoredRows divided = blocks ? blocks->divided(batches[i]) : batches[i];
      for (const auto& statistic : models[i].statistics()) statistic->add(divided);
      for (const auto& estimator : estimators[i].statistics()) estimator->add(batches[i]);
    }
  }

  void finish(const Rows& rows) {
    const std::vector<IdNames> names = reader.names(rows);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const IdNames divided = blocks ? blocks->divided(names[i]) : names[i];
      for (const auto& statistic : models[i].statistics()) statistic->seal(divided);
      for (const auto& estimator : estimators[i].statistics()) estimator->seal(names[i]);
    }
    blocks.reset();
    notes = reader.notes();
  }

  void merge(ScoreWorker&& other) {
    for (std::size_t i = 0; i < models.size(); ++i) {
      merge_statistics(models[i].statistics(), other.models[i].statistics());
      merge_statistics(estimators[i].statistics(), other.estimators[i].statistics());
    }
    doubts.merge(other.doubts);
    files_with_rows.merge(other.files_with_rows);
    notes.merge(other.notes);
  }

  ScoreReader reader;
  InputDoubts doubts;
  std::optional<BlockDealer> blocks;
  std::vector<Model> models;
  std::vector<Estimators> estimators;
  ProbabilityNotes notes;
  std::set<std::size_t> files_with_rows;
};

// What one thread keeps in gather_estimators.
struct EstimatorWorker {
  EstimatorWorker(const ScoreRequest& request, const ScoreUses& uses,
                  const std::vector<ModelColumns>& columns, std::size_t base_model)
      : reader(request, uses, columns), base(base_model) {
    while (estimators.size() < columns.size())
      estimators.push_back(estimators.size() == base ? Estimators() : Estimators(request));
  }

  void add(const Rows& rows) {
    const std::span<const ScoredRows> batches = reader.read(rows);
    for (std::size_t i = 0; i < batches.size(); ++i) {
      ScoredRows batch = batches[i];
      batch.base = &batches[base];
      for (const auto& estimator : estimators[i].statistics()) estimator->add(batch);
    }
  }

  void finish(const Rows& rows) {
    std::vector<IdNames> names = reader.names(rows);
    for (std::size_t i = 0; i < names.size(); ++i) {
      names[i].base = names[base].predicted;
      for (const auto& estimator : estimators[i].statistics()) estimator->seal(names[i]);
    }
  }

  void merge(EstimatorWorker&& other) {
    for (std::size_t i = 0; i < estimators.size(); ++i)
      merge_statistics(estimators[i].statistics(), other.estimators[i].statistics());
  }

  ScoreReader reader;
  std::size_t base;
  std::vector<Estimators> estimators;
};

// Under -g @file, a file without rows is a group too. Its other columns of -g are empty.
void add_file_groups(const Pairing& pairing, const ScoreUses& uses,
                     const std::set<std::size_t>& files_with_rows, Scores& scores) {
  const Table& table = pairing.table();
  const std::vector<BoundField> fields = pairing.fields(*uses.groups);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (fields[field].is_file_name()) scores.file_fields.insert(field);
  }
  if (!table.layout() && uses.groups_are_files) scores.file_fields = {0};
  if (scores.file_fields.empty() || !pairing.sources().model_column.empty()) return;

  const std::vector<std::string>& paths = table.request().files;
  std::vector<bool> has_rows(paths.size());
  for (const std::size_t file : files_with_rows) has_rows[table.files()[file].source] = true;
  for (std::size_t file = 0; file < paths.size(); ++file) {
    if (has_rows[file]) continue;
    std::vector<std::string> values(std::max<std::size_t>(fields.size(), 1));
    values[*scores.file_fields.begin()] = to_nfc(paths[file]);
    scores.empty_groups.insert(make_key(values));
  }
}

}  // namespace

Scores gather_scores(Pairing& pairing, const ScoreUses& uses, ScoreRequest& request, Observer& observer) {
  const Table& table = pairing.table();
  Scores scores;
  scores.source = table.name();
  if (!table.layout()) {
    if (uses.groups) add_file_groups(pairing, uses, {}, scores);
    return scores;
  }
  const std::vector<ModelColumns>& columns = scores.columns = find_models(pairing, uses, request, observer);
  if (uses.is_compared && columns.size() < 2) {
    throw Error(table.layout()->file, 0, "-p finds only one column, and so one model",
                {"name the base and then the others"});
  }
  Workers<ScoreWorker> workers(table, [&] { return ScoreWorker(request, uses, columns); });
  Pass pass;
  // A thread may meet none of the base's rows, and is then spared a worker for what may be thousands of
  // models.
  std::vector<std::uint8_t> has_rows(table.threads());
  pass.add = [&](std::size_t thread, const Rows& rows) {
    has_rows[thread] = 1;
    workers[thread].add(rows);
  };
  pass.finish = [&](std::size_t thread, const Rows& rows) {
    if (has_rows[thread]) workers[thread].finish(rows);
  };
  std::optional<KeyWatch> clusters;
  if (uses.cluster) clusters.emplace(table, *uses.cluster, KeyWatch::sample_size(observer));
  pairing.read(clusters ? both(pass, clusters->pass()) : pass, request.labels);
  if (clusters) {
    clusters->doubt_twins(observer);
    clusters->doubt_keyless_files(observer);
  }

  scores.missing = table.notes().missing;
  scores.skipped = table.notes().skipped.count;
  const std::unique_ptr<ScoreWorker> all = workers.merged();
  for (const ModelColumns& model : columns) {
    if (model.threshold > 0) continue;
    if (!pairing.sources().keys.empty())
      scores.absent_keys.push_back(
          pairing.absent_keys(pairing.model_names().size() > 1 ? scores.names.size() : 0));
    scores.names.push_back(model.name);
  }
  if (scores.names.size() == 1) scores.names.clear();
  scores.models = std::move(all->models);
  scores.estimators = std::move(all->estimators);
  scores.notes = all->notes;
  scores.shape = {pairing.key_fields(IfMissing::never), pairing.key_fields(IfMissing::keep) > 0,
                  request.spelling.is_loose() && request.spelling.decimal_comma};
  if (uses.groups) {
    scores.group_names = names_of(pairing.fields(*uses.groups));
    add_file_groups(pairing, uses, all->files_with_rows, scores);
  }
  if (uses.actual) {
    const BoundField actual = pairing.fields(uses.actual->any()).front();
    if (has_class_names(*actual.layout, actual.column)) scores.class_names = actual.name() + ".name";
  }
  all->doubts.report(table, scores, observer);
  return scores;
}

void gather_estimators(Pairing& pairing, const ScoreUses& uses, const ScoreRequest& request, std::size_t base,
                       Scores& scores) {
  Workers<EstimatorWorker> workers(pairing.table(),
                                   [&] { return EstimatorWorker(request, uses, scores.columns, base); });
  pairing.read(workers.pass(), request.labels);
  scores.estimators = std::move(workers.merged()->estimators);
}

}  // namespace stratfold
