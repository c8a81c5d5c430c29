#include "cli/commands/split/time_command.hpp"

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "split/time/time_plan.hpp"
#include "split/write/row_writer.hpp"

namespace stratfold {

const Switch option::plan(0, "plan", "print each part's size and first and last time, instead of the rows");

std::vector<OptionGroup> time_tool_options(const OptionGroup& cuts, const OptionGroup& output) {
  return {{"Times", {option::time, option::time_format, option::local_time, option::time_groups}},
          cuts,
          output,
          {"Plan", {option::plan, option::tsv, option::json, option::pretty, option::no_header_out}},
          value_options(false),
          dialect_options()};
}

std::vector<Option> absent_time_options() {
  return {option::plain, option::digits, option::exact, option::labels, option::labels_file};
}

ExitStatus cut_by_time(const Arguments& arguments, Console& console, const TimeRequest& request,
                       const Destination& destination, std::optional<std::size_t> fold) {
  const bool plan_only = arguments.has(option::plan);
  if (!plan_only) {
    arguments.refuse({option::tsv, option::json, option::pretty, option::no_header_out}, "is for the plan",
                     {pass("--plan", " to print that instead of the rows")});
  }
  const ReportStyle style = report_style(arguments, Format::tsv);
  check_spans_agree(arguments, request.spans());
  if (const auto* const cuts = std::get_if<std::vector<GivenCut>>(&request.cuts);
      cuts && cuts->front().stamp.shape.zoned) {
    arguments.refuse({option::local_time},
                     concat("drops offsets, but ", quote("from:" + cuts->front().text), " has one"),
                     {"give the cut without it"});
  }

  TableRequest reading = table_request(arguments, SameValues::doubted);
  const Handle<TimeColumn> column = declare_times(arguments, reading, IfMissing::idle);
  const bool by_group = arguments.has(option::time_groups);
  if (by_group) {
    if (!request.cut_spans()) {
      throw UsageError("a cut at from:TIME is the same for every group",
                       {"drop -g", "give the parts in rows or as durations"});
    }
    declare<TextColumn>(reading, {.columns = column_list(arguments, option::time_groups),
                                  .noun = "group",
                                  .flag = "-g",
                                  .in_key = true});
  }
  request_copy(reading, plan_only ? PrintedParts() : destination);
  Table table(std::move(reading), console);

  const TimePlan plan = by_group ? plan_each_group(table, column, request, plan_only, fold, console)
                                 : plan_whole_table(table, column, request, plan_only, console);
  console.stop_if_in_doubt();
  if (plan_only) {
    print_plan(plan, console.out(), style);
  } else {
    write_rows(table, *make_method(plan, fold), destination, console.out(), console);
  }
  return done;
}

}  // namespace stratfold
