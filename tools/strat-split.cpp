#include <algorithm>

#include "base/text/ascii.hpp"
#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/quota/quota_command.hpp"
#include "cli/commands/split/class_options.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "cli/commands/split/part_list.hpp"
#include "cli/commands/split/split_command.hpp"

namespace stratfold {
namespace {

const Text percent{'p', "percent", "P", "hold out P percent as valid"};
const Text size{'m', "size", "M", "hold out M rows as valid"};
const List part{0, "part", "parts as NAME=SIZE: test=10%, test=1/10 or test=500rows"};
const Text per_class{
    0, "per-class", "N", "take N rows of each class, or min, as sample", ValueHint::none, {"min"}};
const Text rest{0, "rest", "NAME", "the part of the remaining rows (default: train)"};
const Choice<bool> ties_by_seed{
    0, "ties", "HOW", "break ties between classes by name or by seed", {{"name", false}, {"seed", true}}};

SplitRequest sample_request(const Arguments& arguments, const std::string& rows) {
  arguments.exclusive(per_class, {option::round, option::at_least, ties_by_seed, option::no_strata,
                                  option::multi, option::multi_hot, option::keep_together, option::stable});
  const PerClass sample{parse_count(rows)};
  if (rows != "min" && sample.rows.value_or(0) == 0) {
    throw UsageError(concat("--per-class ", quote(rows), " is not possible"),
                     {"give a whole number from 1 up", "min"});
  }
  return {{"sample", arguments[rest].value_or("rest")}, sample};
}

// Puts the rest last. If the shares total 100%, one of the parts serves as that.
void add_rest(const Arguments& arguments, std::vector<std::string>& parts, std::vector<Size>& sizes) {
  std::string name = arguments[rest].value_or("train");
  auto named = std::ranges::find(parts, name);
  if (arguments.has(part) && shares_are_whole(sizes)) {
    if (named == parts.end()) {
      arguments.refuse({rest}, "names no part, and the shares total 100%", {"drop it", "name one of them"});
      named = arguments.has(option::stable) ? parts.end() - 1 : parts.begin();  // --stable keeps the order
    }
    name = *named;
    sizes.erase(sizes.begin() + (named - parts.begin()));
    parts.erase(named);
  } else if (named != parts.end()) {
    throw UsageError(quote(name) + " names both a part and the remaining rows",
                     {"make the shares total 100%", "give those rows another name with --rest"});
  }
  parts.push_back(name);
}

SplitRequest holdout_request(const Arguments& arguments) {
  Holdouts holdouts{.sizes = {},
                    .rounding = arguments[option::round].value_or(Rounding::down),
                    .at_least = arguments[option::at_least].value_or(0),
                    .ties_by_seed = arguments[ties_by_seed].value_or(arguments.has(option::bins)),
                    .ties_were_chosen = arguments.has(ties_by_seed)};
  if (const auto share = arguments[percent]) holdouts.sizes = {{share_of("-p", *share)}};
  if (const auto rows = arguments[size]) holdouts.sizes = {{{whole_number("-m", *rows)}, false}};
  std::vector<std::string> parts(holdouts.sizes.size(), "valid");
  for (const auto& [name, amount] : named_items(arguments[part])) {
    parts.push_back(name);
    holdouts.sizes.push_back(parse_part_size(amount));
  }
  if (parts.empty())
    throw UsageError("no size is given", {"pass -p PERCENT, -m ROWS, --part NAME=SIZE or --per-class N"});

  // Neither whole groups, nor sets, nor a hash can follow quotas to the row.
  arguments.exclusive(option::stable, {option::round, option::at_least, ties_by_seed});
  arguments.exclusive(option::at_least, {option::multi, option::multi_hot});
  if (holdouts.at_least > 0) arguments.exclusive(option::keep_together, {option::at_least});
  if (arguments[ties_by_seed] == false)
    arguments.exclusive(ties_by_seed, {option::keep_together, option::multi, option::multi_hot});
  if (!std::ranges::all_of(holdouts.sizes, &Size::is_share))
    arguments.refuse({option::stable}, "cannot give a part a number of rows",
                     {"ask for a share, such as 10%"});

  add_rest(arguments, parts, holdouts.sizes);
  return {std::move(parts), std::move(holdouts)};
}

ExitStatus run(const Arguments& arguments, Console& console) {
  arguments.at_most_one({percent, size, part, per_class});
  const std::optional<std::string> sample_rows = arguments[per_class];
  SplitRequest request = sample_rows ? sample_request(arguments, *sample_rows) : holdout_request(arguments);
  check_part_names(request.parts);
  const Destination destination = read_destination(arguments, {request.parts}, "split");
  return run_split(arguments, console, std::move(request), destination);
}

Tool tool() {
  return {
      .name = "strat-split",
      .summary = "put each row in a part, keeping the classes' proportions",
      .usages = {"(-p P | -m M | --part LIST) [-c LIST] [OPTIONS] [FILE...]",
                 "--per-class N [-c LIST] [OPTIONS] [FILE...]"},
      .groups = split_options(
          {"Parts", {percent, size, part, per_class, rest, ties_by_seed, option::round, option::at_least}}),
      .common = {percent, size, part, per_class, option::column, option::bins, option::no_strata,
                 option::seed, option::keep_together, option::only, option::output},
      .foreign = foreign_split_flags(),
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
