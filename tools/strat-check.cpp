#include <set>

#include "audit/audit.hpp"
#include "commands/common/table_options.hpp"
#include "commands/quotas/report_options.hpp"
#include "commands/splits/split_command.hpp"

namespace stratfold {
namespace {

void keep_part_files(std::vector<std::string>& files) {
  std::erase_if(files, is_unlabelled_file);
  if (files.size() < 2)
    throw UsageError("an audit needs two parts; name a file for each, or their column with --in");
  if (files.size() > max_parts) throw UsageError("there are over 10,000 parts; name fewer files");
  if (std::set(files.begin(), files.end()).size() < files.size())
    throw UsageError("a file is named twice; name each part once");
}

ExitStatus run(const Arguments& arguments, Console& console) {
  const ReportStyle style = report_style(arguments, Format::tsv);
  AuditRequest request{.part_is_file = !arguments.has("in"), .duplicates = arguments.has("duplicates")};
  if (const auto tolerance = arguments.text("tolerance"))
    request.tolerance = share_of("--tolerance", *tolerance, true);
  TableRequest reading = table_request(arguments);
  if (request.part_is_file) {
    keep_part_files(reading.files);
  } else {
    request.part = declare<TextColumn>(reading, {.columns = one_column(arguments, "in"),
                                                 .if_missing = IfMissing::idle,
                                                 .in_key = true,
                                                 .is_part = true});
  }
  request.bins = use_strata(arguments, reading, request.binned);
  if (arguments.has("keep-together"))
    request.key = declare<IdentityColumn>(reading, {column_list(arguments, "keep-together")});

  Table table(std::move(reading), console);
  const std::vector<std::string> faults = audit_split(table, request, style, console.out(), console);
  console.out().flush();
  for (const std::string& line : faults) console.complain(line);
  return faults.empty() ? done : audit_failed;
}

Tool tool() {
  const OptionGroup audit{
      "Audit",
      {{0, "in", "COL", "each row's part (default: each FILE is a part)", ValueHint::column},
       {0, "tolerance", "P", "how far a count may be off (default: 5%)"},
       {0, "keep-together", "LIST", "these columns are a key that must stay in one part", ValueHint::column},
       {0, "duplicates", "", "no row may be in two parts"}}};
  return {.name = "strat-check",
          .summary = "audit a split for imbalance and leaks",
          .usages = {"-c LIST --in COL [OPTIONS] [FILE...]", "-c LIST [OPTIONS] PART-FILE PART-FILE..."},
          .groups = {audit, strata_options(), value_options(), dialect_options(), output_options()},
          .examples = {"strat-fold -c status orders.csv | strat-check -c status --in fold",
                       "strat-split -c status -p 20 -o audited orders.csv",
                       "strat-check -c status --duplicates audited/*.csv"},
          .run = run};
}

}  // namespace
}  // namespace stratfold

int main(int argc, char** argv) {
  return stratfold::run_tool(stratfold::tool(), argc, argv);
}
