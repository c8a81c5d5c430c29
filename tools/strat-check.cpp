#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/split/audit_command.hpp"

int main(int argc, char** argv) {
  using namespace stratfold;
  return run_tool(
      {.name = "strat-check",
       .summary = "audit a split for imbalance and leaks",
       .usages = {"-c LIST --in COL [OPTIONS] [FILE...]", "-c LIST [OPTIONS] PART-FILE PART-FILE...",
                  "--keep-together LIST [OPTIONS] PART-FILE PART-FILE..."},
       .groups = audit_options(),
       .common = common_audit_options(),
       .examples = {"strat-fold -c status orders.csv | strat-check -c status --in fold",
                    "strat-split -c status -p 20 -o audited orders.csv",
                    "strat-check -c status --keep-together id audited",
                    "time-split -t date -p 20 sales.csv | strat-check -t date --in split"},
       .run = run_audit},
      argc, argv);
}
