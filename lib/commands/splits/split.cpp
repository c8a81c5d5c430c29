#include "commands/splits/split.hpp"

#include "assign/keyed.hpp"
#include "assign/plan_review.hpp"
#include "assign/planner.hpp"
#include "assign/together.hpp"
#include "emit/part_files.hpp"
#include "emit/row_writer.hpp"
#include "io/staged_files.hpp"

namespace stratfold {
namespace {

Assigners make_assigners(Table& table, const Strata& strata, const SplitRequest& request,
                         Observer& observer) {
  const std::vector<std::uint64_t> weights = part_weights(request, strata.counts(), table.name());
  std::optional<KeyedRows> keyed;
  std::optional<GroupedRows> grouped;
  if (request.method == Method::by_key)
    keyed.emplace(table, strata, *request.key).warn_of_common_key(observer);
  if (request.method == Method::together &&
      grouped.emplace(table, strata, *request.key).groups() < weights.size()) {
    throw Error(
        table.name(), 0,
        concat(count_of(grouped->groups(), "group"), " cannot fill ", weights.size(),
               request.folds ? " folds" : " parts", "; ask for fewer, or give --keep-together a finer key"));
  }
  PlanReview review(strata, request, weights);
  Assigners assigners;
  Random seeds(request.seed);
  for (std::size_t repeat = 0; repeat < request.repeats; ++repeat) {
    Random random(seeds.next());
    if (grouped) {
      GroupedRows::Placement placement = grouped->assign(weights, random);
      review.add(placement.plan);
      assigners.push_back(replay(std::move(placement.parts)));
    } else {
      const Plan plan = make_plan(request, strata.counts(), weights, random);
      review.add(plan);
      assigners.push_back(keyed ? replay(keyed->assign(plan, random.next())) : draw_from_urns(plan, random));
    }
  }
  review.warn(observer);
  return assigners;
}

}  // namespace

void split_table(Table& table, const SplitRequest& request, Output& output, Observer& observer) {
  const Destination& destination = request.destination;
  const Strata strata(table, request.bins, request.binned, observer);
  std::vector<std::string> file_names;
  if (destination.folder) {
    file_names = name_part_files(table, request, observer);
  } else {
    check_output_is_no_input(table);
  }
  const Assigners assigners = make_assigners(table, strata, request, observer);
  if (!destination.columns.empty()) return write_with_columns(table, strata, assigners, request, output);

  std::vector<Output*> outputs(request.parts.size() + 1);
  if (!destination.folder) {
    for (std::size_t part = 0; part < request.parts.size(); ++part)
      outputs[part] = destination.printed_parts[part] ? &output : nullptr;
    return write_by_part(table, strata, assigners, outputs);
  }
  StagedFiles files(*destination.folder, file_names);
  for (std::size_t i = 0; i < file_names.size(); ++i) outputs[i] = &files[i];
  write_by_part(table, strata, assigners, outputs);
  files.commit(destination.force);
}

}  // namespace stratfold
