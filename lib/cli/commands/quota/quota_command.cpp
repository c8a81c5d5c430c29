#include "cli/commands/quota/quota_command.hpp"

#include <variant>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "quota/batch.hpp"
#include "quota/count_state.hpp"
#include "quota/counts.hpp"
#include "table/columns/strata_columns.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace option {

const Choice<Rounding> round{
    0,
    "round",
    "HOW",
    "round a size down (default), to the nearest, or up",
    {{"down", Rounding::down}, {"nearest", Rounding::nearest}, {"up", Rounding::up}}};
const Count at_least{0, "at-least", "A",
                     "keep A rows of each class in each part, as far as the class reaches", 0};

}  // namespace option

namespace {

const List percentages_option{'p', "percent", "the hold-out's size: 20, 12.5%, or a share such as 1/3"};
const List sizes_option{'m', "size", "the hold-out's size in rows"};
const Switch explain_option{0, "explain", "add each exact share, and the rows above its floor"};
const Text row_count_option{'w', "weight", "COL", "each row counts as this many", ValueHint::column};
const Switch uniq_c_option{0, "uniq-c", "the input is what uniq -c prints"};

struct ClassTable {
  TableRequest reading;
  std::optional<Handle<NumberColumn>> weights;
};
struct ClassStates {
  TableRequest names;  // only its labels and spelling apply
};
using QuotaInput = std::variant<BatchInput, ClassTable, ClassStates>;

const List& query_option(QuotaTool tool) {
  return tool == QuotaTool::percent ? percentages_option : sizes_option;
}

std::string quota_tool_name(QuotaTool tool) {
  return tool == QuotaTool::percent ? "strat-pct" : "strat-count";
}

QuotaRequest read_quota_request(QuotaTool tool, const Arguments& arguments) {
  QuotaRequest request{.by_percent = tool == QuotaTool::percent};
  for (const std::string& item : arguments[query_option(tool)]) {
    request.queries.push_back({request.by_percent ? Size{share_of("-p", trim(item))}
                                                  : Size{{whole_number("-m", trim(item))}, false}});
  }
  request.rounding = arguments[option::round].value_or(Rounding::down);
  request.at_least = arguments[option::at_least].value_or(0);
  request.explain = arguments.has(explain_option);
  arguments.exclusive(explain_option, {option::plain});
  return request;
}

ClassTable declare_class_table(const Arguments& arguments, TableRequest reading) {
  std::vector<ColumnRef> weights = one_column(arguments, row_count_option);
  if (arguments.has(uniq_c_option)) {
    arguments.exclusive(uniq_c_option, {option::column, row_count_option, option::delimiter, option::header,
                                        option::row_names, option::ragged});
    reading.input.delimiter = {Separation::counted, {}};
    reading.input.header = false;
    weights = {parse_column("1")};
    declare_labels(reading, {parse_column("2")});
  } else {
    declare_labels(reading, label_columns(arguments));
  }
  ClassTable table{std::move(reading), {}};
  if (!weights.empty()) table.weights = declare_row_counts(table.reading, std::move(weights));
  return table;
}

QuotaInput choose_quota_input(QuotaTool tool, const Arguments& arguments, Console& console) {
  const List& query = query_option(tool);
  const std::string query_flag = concat('-', query.letter);
  const Options reading{option::column, row_count_option, uniq_c_option};
  if (!arguments.has(query) && !arguments.has(option::partial)) {
    arguments.refuse({option::merge}, "needs a query", {"add " + query_flag});
    return batch_input(arguments, reading, query_flag);
  }
  check_shard_options(arguments, reading, {query, option::round, option::at_least, explain_option});
  TableRequest request = shard_table_request(arguments, quota_tool_name(tool), console);
  if (arguments.has(option::merge)) return ClassStates{std::move(request)};
  request.selection.feeds_split = arguments.has(option::shard);
  return declare_class_table(arguments, std::move(request));
}

Summary<Integer> count_table(const ClassTable& input, QuotaRequest& request, Observer& observer) {
  Table table(input.reading, observer);
  Summary<Integer> classes = count_classes(table, input.weights);
  request.label_names = table.key_names(IfMissing::unlabelled);
  return classes;
}

}  // namespace

std::vector<OptionGroup> quota_options(QuotaTool tool) {
  return {{"Quotas", {query_option(tool), option::round, option::at_least, explain_option}},
          {"Classes", {option::column, row_count_option, uniq_c_option}},
          value_options(),
          dialect_options(),
          output_options(),
          shard_options()};
}

std::vector<Option> common_quota_options(QuotaTool tool) {
  return {query_option(tool), option::column, option::at_least, explain_option,
          option::header,     option::json,   option::pretty};
}

ExitStatus run_quotas(QuotaTool tool, const Arguments& arguments, Console& console) {
  QuotaRequest request = read_quota_request(tool, arguments);
  ReportStyle style = report_style(arguments, Format::tsv);
  const QuotaInput input = choose_quota_input(tool, arguments, console);

  if (const auto* const batch = std::get_if<BatchInput>(&input)) {
    if (!request.explain) style = report_style(arguments, Format::plain);
    request.labels = batch_labels(arguments);
    Summary<Integer> classes =
        (request.by_percent ? read_percent_batch : read_count_batch)(*batch, request, console);
    report_quotas(std::move(classes), request, style, console.out());
    return done;
  }

  const auto* const table = std::get_if<ClassTable>(&input);
  const TableRequest& reading = table ? table->reading : std::get<ClassStates>(input).names;
  Signature signature{quota_tool_name(tool)};
  sign_names(signature, reading.values.labels, reading.values.spelling.merging);
  const std::unique_ptr<StateWriter> state = open_state(arguments, console, signature);
  Summary<Integer> classes =
      table ? count_table(*table, request, console) : merge_counts(arguments.files(), signature, console);
  if (!state) {
    review_names(classes.tally, separate_spaces(NameKind::label, 0, classes.shape.value_or(KeyShape()).names),
                 summary_checks(arguments, reading, classes.shape), console);
  }
  console.stop_if_in_doubt();
  warn_of_missing(classes.missing, console);
  if (state) {
    if (arguments.has(row_count_option) && arguments.has(option::shard))
      state->write({"note", std::string(weighted_note)});
    write_counts(classes, *state);
    return done;
  }
  request.labels = reading.values.labels;
  report_quotas(std::move(classes), request, style, console.out());
  return done;
}

}  // namespace stratfold
