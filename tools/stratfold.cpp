// The overview of the toolkit. It runs no tool: each has one name, which is its own.
#include <string>
#include <string_view>
#include <vector>

#include "base/text/message.hpp"
#include "cli/console/console.hpp"
#include "cli/options/tool.hpp"

namespace stratfold {
namespace {

constexpr std::string_view overview =
    R"(stratfold: exact splits, audits and scores, for validating models from the shell

Plan a hold-out
  strat-pct      how many rows of each class p percent takes
  strat-count    how many rows of each class m rows take

Split
  strat-split    train, valid and test, with every class in proportion
  strat-fold     k folds for cross-validation
  time-split     hold out the latest rows
  time-fold      rolling backtests

Audit
  strat-check    find imbalance, shared keys, copied rows and leaks in time

Score
  fold-mae       the mean absolute error, by group and fold
  fold-score     any metric, or the mean of graded rows, with its interval
  fold-compare   whether one model beats another, and a gate for CI

Each is a command of its own: try 'strat-split -h'. For whole jobs, read
'man stratfold-recipes'; for the overview, 'man stratfold'.
)";

void answer(const std::vector<std::string_view>& words, Console& console) {
  const std::string_view word = words.empty() ? "--help" : words.front();
  if (word == "--help" || word == "-h") {
    console.out().write(overview);
  } else if (word == "--version") {
    console.out().write("stratfold " STRATFOLD_VERSION "\n");
  } else if (overview.find(concat("\n  ", word, "  ")) != std::string_view::npos) {
    throw UsageError(concat(word, " is a command of its own"), {"run it without 'stratfold' in front"});
  } else {
    throw UsageError(concat("unknown argument ", quote(word)),
                     {"run 'stratfold' alone for a list of the tools"});
  }
  console.close_output();
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  using namespace stratfold;
  Console console("stratfold");
  try {
    answer({argv + (argc > 0), argv + argc}, console);
    return done;
  } catch (const UsageError& error) {
    console.complain(error.diagnostic);
    return bad_usage;
  } catch (const Error& error) {
    console.complain(error.diagnostic);
    return bad_input;
  }
}
