#include "cli/commands/split/audit_command.hpp"

#include <set>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/split/class_options.hpp"
#include "cli/commands/split/time_options.hpp"
#include "split/audit/audit.hpp"
#include "split/audit/parts.hpp"

namespace stratfold {
namespace {

const Text parts_in(0, "in", "COL", "each row's part (default: each FILE is a part)", ValueHint::column);
const Text tolerance(0, "tolerance", "P", "how far a count may be off (default: 5%)");
const List leak_key(0, "keep-together", "these columns are a key that must stay in one part",
                    ValueHint::column);
const Switch duplicates(0, "duplicates", "no row may be in two parts");
const Switch list_leaks(0, "leaks", "list the rows that leak, in place of the counts");
const Switch summarise(0, "summary", "count each part's faults under each check, in place of the counts");
const Text least_gap(0, "gap", "SPAN", "more than this must lie between two parts: 7days");

void declare_parts(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (arguments.has(parts_in)) {
    request.part = declare<TextColumn>(reading, {.columns = one_column(arguments, parts_in),
                                                 .if_missing = IfMissing::idle,
                                                 .in_key = true,
                                                 .is_part = true});
    return;
  }
  reading.selection.files_may_differ = true;
  std::vector<std::string>& files = reading.files;
  const std::string folder = files.size() == 1 && is_folder(files.front()) ? files.front() : "";
  if (!folder.empty()) files = folder_entries(folder);
  std::erase_if(files, is_unlabelled_file);
  if (std::set(files.begin(), files.end()).size() < files.size())
    throw UsageError("a file is named twice", {"name each part once"});
  std::set<std::string> parts;
  std::ranges::transform(files, std::inserter(parts, parts.end()), part_of_source);
  if (parts.size() < 2 && !folder.empty())
    throw Error(folder, 0, "an audit needs two parts, and the folder has fewer",
                {"name a file or folder for each", "their column with --in"});
  if (parts.size() < 2)
    throw UsageError("an audit needs two parts", {"name a file for each", "their column with --in"});
  if (parts.size() > max_parts) throw UsageError("there are over 10,000 parts", {"name fewer files"});
}

void declare_balance(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (const auto share = arguments[tolerance]) request.tolerance = share_of("--tolerance", *share, true);
  if (arguments.has(option::time) && !arguments.has(option::column) && !arguments.has(option::no_strata)) {
    return arguments.refuse(
        {option::bins, option::multi, option::multi_hot, option::labels, option::labels_file},
        "needs a label column", {pass("--column", " to name it")});
  }
  // Whoever looks for leaks may have no label in mind.
  if ((arguments.has(leak_key) || arguments.has(duplicates)) && !arguments.has(option::column) &&
      !arguments.has(option::bins) && !arguments.has(option::multi) && !arguments.has(option::multi_hot) &&
      !reading.values.labels)
    return;
  const ClassColumns classes = declare_classes(arguments, reading);
  request.has_classes = !arguments.has(option::no_strata);
  request.bins = classes.bins;
  request.binned = classes.binned;
  request.sets = classes.sets;
  request.sets_by_column = arguments.has(option::multi_hot);
}

// Keys are compared as words, unless the user says that their spellings are meant.
Handle<IdentityColumn> declare_key(const Arguments& arguments, TableRequest& reading, ColumnUse use) {
  const bool as_spelt = allowed_doubts(arguments).has(Doubt::spelling);
  return declare<IdentityColumn>(reading, std::move(use),
                                 as_spelt ? reading.values.spelling.merging : Merging::words);
}

void declare_leaks(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (arguments.has(leak_key))
    request.key =
        declare_key(arguments, reading,
                    {.columns = column_list(arguments, leak_key), .noun = "key", .flag = "--keep-together"});
  reading.selection.compares_rows = request.duplicates = arguments.has(duplicates);
  if (allowed_doubts(arguments).has(Doubt::spelling) && !arguments.has(option::words))
    request.row_merging = Merging::none;
  arguments.exclusive(summarise, {list_leaks});
  request.lists_leaks = arguments.has(list_leaks);
  request.summarises = arguments.has(summarise);
  reading.selection.rereads = request.lists_leaks || request.summarises;
  if (request.lists_leaks && request.duplicates == request.key.has_value()) {
    throw UsageError("--leaks lists the leaks of one kind",
                     {"give it either --keep-together LIST or --duplicates"});
  }
}

void declare_order(const Arguments& arguments, TableRequest& reading, AuditRequest& request) {
  if (!arguments.has(option::time)) {
    const Cure name_times = pass("--time", " to name their column");
    arguments.refuse({option::time_groups}, "is for an audit of times",
                     {name_times, "use --keep-together to find groups that are in two parts"});
    return arguments.refuse({least_gap, option::time_format, option::local_time}, "is for an audit of times",
                            {name_times});
  }
  if (arguments.has(option::time_groups))
    request.group =
        declare_key(arguments, reading,
                    {.columns = column_list(arguments, option::time_groups), .noun = "group", .flag = "-g"});
  request.time = declare_times(arguments, reading, IfMissing::keep);
  request.gap = span_of(arguments, least_gap);
  if (!request.gap) return;
  if (request.gap->rows())
    throw UsageError("an audit cannot count the rows of a gap, which are in no part",
                     {"give --gap a duration, such as 7days"});
  check_spans_agree(arguments, {*request.gap});
}

}  // namespace

std::vector<OptionGroup> audit_options() {
  return {{"Audit", {parts_in, tolerance, leak_key, duplicates, list_leaks, summarise}},
          {"Times", {option::time, option::time_format, option::local_time, least_gap, option::time_groups}},
          class_options(),
          value_options(),
          dialect_options(),
          output_options()};
}

std::vector<Option> common_audit_options() {
  return {parts_in,     tolerance,     leak_key,      duplicates,          list_leaks,
          summarise,    option::time,  least_gap,     option::time_groups, option::column,
          option::bins, option::multi, option::pretty};
}

ExitStatus run_audit(const Arguments& arguments, Console& console) {
  const ReportStyle style = report_style(arguments, Format::tsv);
  TableRequest reading = table_request(arguments);
  AuditRequest request;
  declare_parts(arguments, reading, request);
  declare_balance(arguments, reading, request);
  declare_leaks(arguments, reading, request);
  declare_order(arguments, reading, request);

  const std::vector<Finding> findings = audit_split(reading, request, style, console.out(), console);
  console.out().flush();
  for (const auto& [summary, faults] : findings) {
    console.complain(summary + (faults.count > shown_faults ? "; the first five:" : ":"));
    for (const std::string& fault : faults.first) console.complain("  " + fault);
  }
  return findings.empty() ? done : audit_failed;
}

}  // namespace stratfold
