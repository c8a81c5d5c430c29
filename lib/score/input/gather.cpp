#include "score/input/gather.hpp"

#include "score/input/score_reader.hpp"

namespace stratfold {
namespace {

// What one thread keeps.
struct alignas(64) ScoreWorker {
  ScoreWorker(const ScoreRequest& request, const ScoreUses& uses, const std::vector<ModelColumns>& columns)
      : reader(request, uses, columns) {
    while (models.size() < columns.size()) models.emplace_back(request);
  }

  ScoreReader reader;
  std::vector<Model> models;
};

void merge_models(const std::vector<Model>& into, const std::vector<Model>& from) {
  for (std::size_t model = 0; model < into.size(); ++model) {
    const Statistics& statistics = into[model].statistics();
    for (std::size_t i = 0; i < statistics.size(); ++i) statistics[i]->merge(*from[model].statistics()[i]);
  }
}

}  // namespace

Scores gather_scores(Table& table, const ScoreUses& uses, ScoreRequest& request, Observer& observer,
                     const BesideScores& beside) {
  std::vector<ModelColumns> columns;
  std::vector<std::unique_ptr<ScoreWorker>> workers(table.threads());
  Pass pass;
  pass.begin = [&] {
    columns = find_models(table, uses, request, observer);
    if (beside.begin) beside.begin(columns.size());
  };
  pass.add = [&](std::size_t thread, const Rows& rows) {
    if (!workers[thread]) workers[thread] = std::make_unique<ScoreWorker>(request, uses, columns);
    const std::span<const ScoredRows> batches = workers[thread]->reader.read(rows);
    for (std::size_t model = 0; model < batches.size(); ++model) {
      for (const auto& statistic : workers[thread]->models[model].statistics())
        statistic->add(batches[model]);
    }
    if (beside.add) beside.add(thread, rows, batches);
  };
  pass.finish = [&](std::size_t thread, const Rows& rows) {
    if (!workers[thread]) return;
    const std::vector<IdNames> names = workers[thread]->reader.names(rows);
    for (std::size_t model = 0; model < names.size(); ++model) {
      for (const auto& statistic : workers[thread]->models[model].statistics()) statistic->seal(names[model]);
    }
    if (beside.finish) beside.finish(thread, rows, names);
  };
  table.read(pass);

  Scores scores{{}, {}, std::nullopt, table.notes().missing, table.notes().skipped.count, {}, table.name()};
  if (!table.layout()) return scores;
  std::erase(workers, nullptr);
  if (workers.empty()) workers.push_back(std::make_unique<ScoreWorker>(request, uses, columns));
  for (const auto& worker : workers) scores.notes.merge(worker->reader.notes());
  for (std::size_t step = 1; step < workers.size(); step *= 2) {
    for (std::size_t i = 0; i + step < workers.size(); i += 2 * step)
      merge_models(workers[i]->models, workers[i + step]->models);
  }
  scores.models = std::move(workers.front()->models);
  for (std::size_t model = 0; columns.size() > 1 && model < columns.size(); ++model)
    scores.names.push_back(columns[model].name);
  scores.shape = {table.key_fields(IfMissing::never), table.key_fields(IfMissing::keep) > 0,
                  request.spelling.loose && request.spelling.decimal_comma};
  return scores;
}

}  // namespace stratfold
