#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "cli/commands/split/time_command.hpp"

namespace stratfold {
namespace {

const Count folds('k', "folds", "K", "the number of folds (default: 5)", 1, max_parts);
const Text horizon(0, "horizon", "SPAN", "validate on this span: 28days, 500rows (default: 1/(K+1))");
const Text step(0, "step", "SPAN", "the distance between folds (default: the horizon)");
const Text gap(0, "gap", "SPAN", "do not train on this span before the validation");
const Text window(0, "window", "SPAN", "train only on this span before the gap");
const Count train(0, "train", "I", "print just the rows that fold I trains on", 1, max_parts);
const Count valid(0, "valid", "I", "print just the rows that fold I validates on", 1, max_parts);

void check_step(const Span& distance, const Span& each, bool has_horizon) {
  if (distance.is_zero())
    throw UsageError(concat("--step ", quote(distance.text), " would make all folds the same"),
                     {"make it longer"});
  if (distance.length.index() == each.length.index()) return;
  throw UsageError(concat("--step ", quote(distance.text), " and the horizon ", quote(each.text),
                          " are of different kinds"),
                   {has_horizon ? Cure("give both in rows, or both as durations")
                                : pass("--horizon", " as a duration too")});
}

ExitStatus run(const Arguments& arguments, Console& console) {
  const std::uint64_t count = arguments[folds].value_or(5);
  const Span each = span_of(arguments, horizon).value_or(Span{Size{{1, count + 1}}, concat("1/", count + 1)});
  const TimeRequest request{.cuts = std::vector(count, each),
                            .gap = span_of(arguments, gap),
                            .window = span_of(arguments, window),
                            .step = span_of(arguments, step),
                            .parts = {"train", "valid"},
                            .folds = true};
  refuse_zero(each, "valid");
  if (request.window) refuse_zero(*request.window, "train");
  if (request.step) check_step(*request.step, each, arguments.has(horizon));

  arguments.at_most_one({option::plan, option::into, train, valid, option::output});
  if (std::optional<Folder> folder = read_folder(arguments)) {
    folder->unlabelled = false;
    folder->numbered = true;
    for (std::size_t fold = 0; fold < count; ++fold) {
      for (Part part = 0; part < 2; ++part)
        folder->files.push_back({concat(request.parts[part], '-', fold + 1), part, fold});
    }
    return cut_by_time(arguments, console, request, *folder);
  }
  if (const auto fold = arguments.has(train) ? arguments[train] : arguments[valid]) {
    if (*fold > count)
      throw UsageError(concat("there is no fold ", *fold),
                       {concat("pick one from 1 to ", count, ", or raise -k")});
    return cut_by_time(arguments, console, request,
                       PrintedParts{{arguments.has(train), arguments.has(valid)}}, *fold - 1);
  }
  return cut_by_time(arguments, console, request,
                     read_new_columns(arguments, {request.parts}, "fold", count));
}

Tool tool() {
  return {
      .name = "time-fold",
      .summary = "make rolling backtests",
      .usages = {"-t LIST [-k K] [--horizon SPAN] [OPTIONS] [FILE...]"},
      .groups = time_tool_options({"Folds", {folds, horizon, step, gap, window}},
                                  {"Output", {option::into, train, valid, option::output, option::force}}),
      .common = {option::time, option::time_format, option::time_groups, folds, horizon, step, gap, window,
                 train, valid, option::output, option::plan},
      .absent = absent_time_options(),
      .examples = {"time-fold -t date -k 3 --horizon 4weeks --gap 1week --plan sales.csv",
                   "time-fold -t date -k 4 --horizon 28days --train 2 sales.csv",
                   "time-fold -t date --horizon 1month --window 6months -o rolling sales.csv"},
      .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
