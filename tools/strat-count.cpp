#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/quota/quota_command.hpp"

int main(int argc, char** argv) {
  using namespace stratfold;
  return run_tool({.name = "strat-count",
                   .summary = "how many rows of each class a hold-out of m rows takes",
                   .usages = {"-m LIST [-c LIST] [OPTIONS] [FILE...]", "[OPTIONS] [BATCH-FILE]"},
                   .groups = quota_options(QuotaTool::count),
                   .common = common_quota_options(QuotaTool::count),
                   .examples = {"strat-count -m 10 -c status orders.csv",
                                "strat-count -m 10,20 -c city,status --json orders.csv",
                                "printf '2 a\\n6 b\\n6 c\\n' | strat-count --uniq-c -m 3,4"},
                   .run = [](const Arguments& arguments,
                             Console& console) { return run_quotas(QuotaTool::count, arguments, console); }},
                  argc, argv);
}
