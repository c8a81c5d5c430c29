#include <set>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/run_tool.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/split/class_options.hpp"
#include "cli/commands/split/time_options.hpp"
#include "split/audit/audit.hpp"
#include "split/audit/parts.hpp"

namespace stratfold {
namespace {

const Text in(0, "in", "COL", "each row's part (default: each FILE is a part)", ValueHint::column);
const Text tolerance(0, "tolerance", "P", "how far a count may be off (default: 5%)");
const List keep_together(0, "keep-together", "these columns are a key that must stay in one part",
                         ValueHint::column);
const Switch duplicates(0, "duplicates", "no row may be in two parts");
const Text gap(0, "gap", "SPAN", "more than this must lie between two parts: 7days");

void declare_parts(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (arguments.has(in)) {
    request.part = declare<TextColumn>(reading, {.columns = one_column(arguments, in),
                                                 .if_missing = IfMissing::idle,
                                                 .in_key = true,
                                                 .is_part = true});
    return;
  }
  std::vector<std::string>& files = reading.files;
  std::erase_if(files, is_unlabelled_file);
  if (files.size() < 2)
    throw UsageError("an audit needs two parts", {"name a file for each", "their column with --in"});
  if (files.size() > max_parts) throw UsageError("there are over 10,000 parts", {"name fewer files"});
  if (std::set(files.begin(), files.end()).size() < files.size())
    throw UsageError("a file is named twice", {"name each part once"});
}

void declare_balance(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (const auto share = arguments[tolerance]) request.tolerance = share_of("--tolerance", *share, true);
  if (arguments.has(option::time) && !arguments.has(option::column) && !arguments.has(option::no_strata)) {
    return arguments.refuse(
        {option::bins, option::multi, option::multi_hot, option::labels, option::labels_file},
        "needs a label column", {pass("--column", " to name it")});
  }
  const ClassColumns classes = declare_classes(arguments, reading);
  request.bins = classes.bins;
  request.binned = classes.binned;
  request.sets = classes.sets;
  request.sets_by_column = arguments.has(option::multi_hot);
}

void declare_order(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (!arguments.has(option::time))
    return arguments.refuse({gap, option::time_format}, "is for an audit of times",
                            {pass("--time", " to name their column")});
  request.time = declare_times(arguments, reading, IfMissing::keep);
  request.gap = span_of(arguments, gap);
  if (!request.gap) return;
  if (request.gap->rows())
    throw UsageError("an audit cannot count the rows of a gap, which are in no part",
                     {"give --gap a duration, such as 7days"});
  check_spans_agree(arguments, {*request.gap});
}

ExitStatus run(const Arguments& arguments, Console& console) {
  const ReportStyle style = report_style(arguments, Format::tsv);
  TableRequest reading = table_request(arguments);
  AuditRequest request;
  declare_parts(arguments, reading, request);
  declare_balance(arguments, reading, request);
  if (arguments.has(keep_together))
    request.key = declare<IdentityColumn>(reading, {column_list(arguments, keep_together)});
  request.duplicates = arguments.has(duplicates);
  declare_order(arguments, reading, request);

  Table table(std::move(reading), console);
  const std::vector<Finding> findings = audit_split(table, request, style, console.out(), console);
  console.out().flush();
  for (const auto& [summary, faults] : findings) {
    console.complain(summary + (faults.count > shown_faults ? "; the first five:" : ":"));
    for (const std::string& fault : faults.first) console.complain("  " + fault);
  }
  return findings.empty() ? done : audit_failed;
}

Tool tool() {
  return {.name = "strat-check",
          .summary = "audit a split for imbalance and leaks",
          .usages = {"-c LIST --in COL [OPTIONS] [FILE...]", "-c LIST [OPTIONS] PART-FILE PART-FILE..."},
          .groups = {{"Audit", {in, tolerance, keep_together, duplicates}},
                     {"Times", {option::time, option::time_format, gap}},
                     class_options(),
                     value_options(),
                     dialect_options(),
                     output_options()},
          .common = {in, tolerance, keep_together, duplicates, option::time, gap, option::column,
                     option::bins, option::no_strata, option::multi, option::pretty},
          .examples = {"strat-fold -c status orders.csv | strat-check -c status --in fold",
                       "strat-split -c status -p 20 -o audited orders.csv",
                       "strat-check -c status --duplicates audited/*.csv",
                       "time-split -t date -p 20 sales.csv | strat-check -t date --in split"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
