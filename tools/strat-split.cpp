#include "commands/quotas/quota_command.hpp"
#include "commands/splits/part_list.hpp"
#include "commands/splits/split_command.hpp"

namespace stratfold {
namespace {

enum class Ties : std::uint8_t { name, seed };

ExitStatus run(const Arguments& arguments, Console& console) {
  SplitRequest request;
  read_parts(arguments, request);
  request.rounding = arguments.choice<Rounding>("round").value_or(Rounding::down);
  request.at_least = arguments.number("at-least", 0).value_or(0);
  const std::optional<Ties> ties = arguments.choice<Ties>("ties");
  request.ties_by_seed = ties ? ties == Ties::seed : arguments.has("bins");
  // Whole groups cannot follow quotas to the row.
  if (request.at_least > 0) arguments.exclusive("keep-together", {"at-least"});
  if (ties == Ties::name) arguments.exclusive("keep-together", {"ties"});
  return run_split(arguments, console, std::move(request), "split");
}

Tool tool() {
  OptionGroup parts{"Parts",
                    {{'p', "percent", "P", "hold out P percent as valid"},
                     {'m', "size", "M", "hold out M rows as valid"},
                     {0, "part", "LIST", "parts as NAME=SIZE: test=10%, test=1/10 or test=500rows"},
                     {0, "rest", "NAME", "the part of the remaining rows (default: train)"},
                     {0,
                      "ties",
                      "HOW",
                      "break ties between classes by name or by seed",
                      ValueHint::none,
                      {"name", "seed"}}}};
  for (const Option& option : rounding_options()) parts.options.push_back(option);
  return {.name = "strat-split",
          .summary = "put each row in a part, keeping the classes' proportions",
          .usages = {"(-p P | -m M | --part LIST) [-c LIST] [OPTIONS] [FILE...]"},
          .groups = split_options(parts),
          .examples = {"strat-split -c status -p 20 orders.csv",
                       "strat-split -c status --part test=10rows,valid=20% -o parts orders.csv",
                       "strat-split -c minutes --bins 4 -p 25 --key id --only valid orders.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
