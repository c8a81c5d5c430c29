#include "score/input/gather.hpp"

#include "score/input/blocks.hpp"
#include "score/input/score_reader.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {
namespace {

void merge_statistics(const Statistics& into, const Statistics& from) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i]->merge(*from[i]);
}

bool has_clustered_row(const ScoredRows& batch) {
  bool found = false;
  if (batch.clusters) batch.for_each_known([&](std::size_t row) { found |= !batch.clusters[row].missing; });
  return found;
}

// What one thread keeps.
struct ScoreWorker {
  ScoreWorker(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& columns)
      : reader(request, uses, columns) {
    if (request.has_blocks()) blocks.emplace();
    for (const ModelColumns& own : columns) {
      const bool is_base = models.empty() && request.design && request.design->compares;
      models.emplace_back(request);
      estimators.push_back(is_base ? Estimators() : Estimators(request));
      may_be_actuals.push_back(own.extra_column.has_value());
    }
  }

  void add(const Rows& rows) {
    const std::span<const ScoredRows> batches = reader.read(rows);
    any_scored |= batches.front().all_known ? rows.size() > 0 : !batches.front().known.empty();
    any_clustered = any_clustered || has_clustered_row(batches.front());
    if (blocks) blocks->deal(rows, batches.front());
    for (std::size_t i = 0; i < batches.size(); ++i) {
      const ScoredRows divided = blocks ? blocks->divided(batches[i]) : batches[i];
      for (const auto& statistic : models[i].statistics()) statistic->add(divided);
      for (const auto& estimator : estimators[i].statistics()) estimator->add(batches[i]);
      may_be_actuals[i] = may_be_actuals[i] && reader.repeats_actuals(rows, i);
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
      may_be_actuals[i] = may_be_actuals[i] && other.may_be_actuals[i];
    }
    any_scored |= other.any_scored;
    any_clustered |= other.any_clustered;
    notes.merge(other.notes);
  }

  ScoreReader reader;
  std::optional<BlockDealer> blocks;
  std::vector<Model> models;
  std::vector<Estimators> estimators;
  // For each model: its file has another column, and so far its predictions are a copy of the actuals.
  std::vector<bool> may_be_actuals;
  bool any_scored = false;
  bool any_clustered = false;
  ProbabilityNotes notes;
};

void warn_of_copied_actuals(const ModelColumns& model, Observer& observer) {
  observer.warn(concat("every prediction equals its actual, so ", model.first_field.describe(), " of ",
                       place(model.first_field.layout->file), " may be a copy of the actuals"),
                {concat("name the predictions with -p, such as ", quote(*model.extra_column))});
}

}  // namespace

Scores gather_scores(Table& table, const ScoreUses& uses, ScoreRequest& request, Observer& observer) {
  std::vector<ModelColumns> columns;
  Workers<ScoreWorker> workers(table, [&] { return ScoreWorker(request, uses, columns); });
  Pass pass = workers.pass();
  pass.begin = [&] {
    columns = find_models(table, uses, request, observer);
    if (request.design && request.design->compares && columns.size() < 2) {
      throw Error(table.layout()->file, 0, "-p finds only one column, and so one model",
                  {"name the base and then the others"});
    }
  };
  table.read(pass);

  Scores scores;
  scores.missing = table.notes().missing;
  scores.skipped = table.notes().skipped.count;
  scores.source = table.name();
  if (!table.layout()) return scores;

  const std::unique_ptr<ScoreWorker> all = workers.merged();
  if (uses.cluster && all->any_scored && !all->any_clustered) {
    observer.warn("the cluster is missing in every scored row, so the rows count as independent",
                  {"check the columns of --cluster"});
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const ModelColumns& model = columns[i];
    if (model.threshold > 0) continue;
    if (all->any_scored && all->may_be_actuals[i]) warn_of_copied_actuals(model, observer);
    if (!table.request().join_keys.empty())
      scores.absent_keys.push_back(
          table.absent_keys(table.model_names().size() > 1 ? scores.names.size() : 0));
    scores.names.push_back(model.name);
    scores.column_names.push_back(model.first_field.layout->has_names() ? model.first_field.name() : "");
  }
  if (scores.names.size() == 1) scores.names.clear();
  scores.models = std::move(all->models);
  scores.estimators = std::move(all->estimators);
  scores.notes = all->notes;
  scores.shape = {table.key_fields(IfMissing::never), table.key_fields(IfMissing::keep) > 0,
                  request.spelling.is_loose() && request.spelling.decimal_comma};
  return scores;
}

}  // namespace stratfold
