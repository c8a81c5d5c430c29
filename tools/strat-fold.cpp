#include "commands/splits/split_command.hpp"

namespace stratfold {
namespace {

ExitStatus run(const Arguments& arguments, Console& console) {
  SplitRequest request{.folds = true};
  const std::uint64_t folds = arguments.number("folds", 2, max_parts).value_or(5);
  for (std::uint64_t fold = 1; fold <= folds; ++fold) request.parts.push_back(std::to_string(fold));
  request.repeats = arguments.number("repeats", 1, max_parts).value_or(1);
  return run_split(arguments, console, std::move(request), "fold");
}

Tool tool() {
  const OptionGroup folds{"Folds",
                          {{'k', "folds", "K", "the number of folds (default: 5)"},
                           {0, "repeats", "R", "add R independent columns, fold1 to foldR"}}};
  return {.name = "strat-fold",
          .summary = "put each row in one of k folds, keeping the classes' proportions",
          .usages = {"[-k K] [-c LIST] [OPTIONS] [FILE...]"},
          .groups = split_options(folds),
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
