#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/score/compare_command.hpp"

int main(int argc, char** argv) {
  using namespace stratfold;
  return run_tool({.name = "fold-compare",
                   .summary = "test whether one model beats another on the same rows",
                   .usages = {"-p LIST -a COL [-m LIST] [OPTIONS] [FILE...]",
                              "-p COL --on LIST [-m LIST] [OPTIONS] FILE FILE...",
                              "--pred-file FILE --pred-file FILE [OPTIONS] [FILE...]",
                              "-p COL --model COL --base NAME --on LIST [OPTIONS] [FILE...]"},
                   .groups = compare_options(),
                   .common = common_compare_options(),
                   .absent = absent_compare_options(),
                   .foreign = {{{"--keep-together"}, "name rows that depend on each other with --cluster"}},
                   .examples = {"fold-compare -p old,new -a minutes trial.csv",
                                "fold-compare -p old,new -a minutes -m mae,r2 -f fold trial.csv",
                                "fold-compare -p old,new -a minutes --require 'gain>0' trial.csv"},
                   .run = run_comparison},
                  argc, argv);
}
