#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "cli/commands/split/time_command.hpp"
#include "cli/commands/split/time_parts.hpp"

namespace stratfold {
namespace {

const Text gap(0, "gap", "SPAN", "put this span before each cut in no part: 7days, 100rows");

ExitStatus run(const Arguments& arguments, Console& console) {
  TimeRequest request = read_time_parts(arguments);
  request.gap = span_of(arguments, gap);
  arguments.exclusive(option::plan,
                      {option::into, option::only, option::except, option::output, option::force});
  return cut_by_time(arguments, console, request, read_destination(arguments, {request.parts}, "split"));
}

Tool tool() {
  const OptionGroup parts{
      "Parts",
      {option::latest_percent, option::latest_rows, option::later_parts, option::earliest_part, gap}};
  return {.name = "time-split",
          .summary = "hold out the latest rows",
          .usages = {"-t LIST (-p P | -m M | --part LIST) [OPTIONS] [FILE...]"},
          .groups = time_tool_options(parts, destination_options()),
          .common = {option::time, option::time_format, option::latest_percent, option::later_parts, gap,
                     option::only, option::output, option::plan},
          .absent = absent_time_options(),
          .examples = {"time-split -t date -p 20 sales.csv",
                       "time-split -t date --part valid=3months,test=3months --gap 7days --plan sales.csv",
                       "time-split -t date --part test=from:2024-11-01 -o latest sales.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
