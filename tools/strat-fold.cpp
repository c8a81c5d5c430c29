#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/split/class_options.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "cli/commands/split/split_command.hpp"

namespace stratfold {
namespace {

const Count folds{'k', "folds", "K", "the number of folds (default: 5)", 2, max_parts};
const Count repeats{0, "repeats", "R", "add R independent columns, fold1 to foldR", 1, max_parts};

ExitStatus run(const Arguments& arguments, Console& console) {
  SplitRequest request{.parts = {}, .shape = Folds{arguments[repeats].value_or(1)}};
  for (std::uint64_t fold = 1, last = arguments[folds].value_or(5); fold <= last; ++fold)
    request.parts.push_back(std::to_string(fold));
  if (request.rounds() > 1) arguments.exclusive(repeats, {option::only, option::except, option::output});
  const Destination destination =
      read_destination(arguments, {request.parts, true}, "fold", arguments[repeats]);
  return run_split(arguments, console, std::move(request), destination);
}

Tool tool() {
  return {.name = "strat-fold",
          .summary = "put each row in one of k folds, keeping the classes' proportions",
          .usages = {"[-k K] [-c LIST] [OPTIONS] [FILE...]"},
          .groups = split_options({"Folds", {folds, repeats}}),
          .common = {folds, repeats, option::column, option::bins, option::no_strata, option::multi,
                     option::seed, option::keep_together, option::only, option::except, option::output},
          .foreign = foreign_split_flags(),
          .examples = {"strat-fold -c status -k 5 orders.csv",
                       "strat-fold -c status -k 3 --keep-together customer orders.csv",
                       "strat-fold -c status --except 1 orders.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
