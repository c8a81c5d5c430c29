#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/quota/quota_command.hpp"

int main(int argc, char** argv) {
  using namespace stratfold;
  return run_tool(
      {.name = "strat-pct",
       .summary = "how many rows of each class a hold-out of p percent takes",
       .usages = {"-p LIST [-c LIST] [OPTIONS] [FILE...]", "[OPTIONS] [BATCH-FILE]"},
       .groups = quota_options(QuotaTool::percent),
       .common = common_quota_options(QuotaTool::percent),
       .examples = {"strat-pct -p 20 -c status orders.csv",
                    "strat-pct -p 10,1/3 -c status --at-least 1 --explain orders.csv",
                    "cut -d, -f4 orders.csv | strat-pct -p 20 -H --pretty"},
       .run = [](const Arguments& arguments,
                 Console& console) { return run_quotas(QuotaTool::percent, arguments, console); }},
      argc, argv);
}
