#include "commands/quotas/quota_command.hpp"

#include "commands/common/table_options.hpp"
#include "commands/quotas/report_options.hpp"
#include "holdout/counts.hpp"
#include "lint/names.hpp"
#include "rows/strata_columns.hpp"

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

// Returns the column of weights, if there is one.
std::optional<Handle<NumberColumn>> declare_classes(const Arguments& arguments, TableRequest& request) {
  if (arguments.has("uniq-c")) {
    arguments.exclusive("uniq-c", {"column", "weight", "delimiter", "header", "row-names", "ragged"});
    request.delimiter = {Separation::counted, {}};
    request.header = false;
    declare_labels(request, {parse_column("2")});
    return declare_row_counts(request, {parse_column("1")});
  }
  declare_labels(request, label_columns(arguments));
  if (!arguments.has("weight")) return std::nullopt;
  return declare_row_counts(request, one_column(arguments, "weight"));
}

std::vector<QuotaQuery> queries_of(const Arguments& arguments) {
  std::vector<QuotaQuery> queries;
  for (const std::string& item : arguments.list("percent")) queries.push_back({{share_of("-p", trim(item))}});
  for (const std::string& item : arguments.list("size"))
    queries.push_back({{{whole_number("-m", trim(item))}, false}});
  return queries;
}

}  // namespace

std::vector<Option> rounding_options() {
  return {option::round, option::at_least};
}

std::vector<OptionGroup> quota_options(const Option& query) {
  OptionGroup quotas{"Quotas", rounding_options()};
  quotas.options.insert(quotas.options.begin(), query);
  quotas.options.push_back({0, "explain", "", "add each exact share, and the rows above its floor"});
  const OptionGroup classes{"Classes",
                            {label_column_option(),
                             {'w', "weight", "COL", "each row counts as this many", ValueHint::column},
                             {0, "uniq-c", "", "the input is what uniq -c prints"}}};
  return {quotas, classes, value_options(), dialect_options(), output_options(), shard_options()};
}

ExitStatus run_quotas(const Arguments& arguments, Console& console, bool by_percent) {
  const std::string_view query_flag = by_percent ? "-p" : "-m";
  const OptionNames reading{"column", "weight", "uniq-c"};
  QuotaRequest request{by_percent, queries_of(arguments)};
  request.rounding = arguments.choice<Rounding>("round").value_or(Rounding::down);
  request.at_least = whole_number("--at-least", arguments.text("at-least").value_or("0"));
  request.explain = arguments.has("explain");
  arguments.exclusive("explain", {"plain"});
  const bool batch = request.queries.empty() && !arguments.has("partial") && !arguments.has("merge");
  const ReportStyle style = report_style(arguments, batch && !request.explain ? Format::plain : Format::tsv);

  if (batch) {
    const BatchInput input = batch_input(arguments, reading, query_flag);
    request.labels = listed_labels(arguments, true);
    Summary<Integer> classes = (by_percent ? read_percent_batch : read_count_batch)(input, request, console);
    report_quotas(std::move(classes), request, style, console.out());
    return done;
  }

  check_shard_options(arguments, reading, {"percent", "size", "round", "at-least", "explain"});
  if (request.queries.empty() && !arguments.has("partial"))
    throw UsageError(concat("--merge needs a query; add ", query_flag));
  const std::string tool = by_percent ? "strat-pct" : "strat-count";
  TableRequest wanted = shard_table_request(arguments, tool, console);
  const auto weight = declare_classes(arguments, wanted);
  Table table(std::move(wanted), console);
  request.labels = table.request().labels;
  StateKind kind{.signature = {tool}, .needs_names = true};
  sign_names(kind.signature, request.labels, table.request().spelling.loose);
  auto classes =
      summary_or_state<Integer>(arguments, kind, console, [&] { return count_classes(table, weight); });
  if (!classes) return done;

  warn_of_missing(classes->missing, console);
  review_names(classes->tally, separate_spaces("label", 0, classes->shape.value_or(KeyShape()).names),
               summary_checks(arguments, table.request(), classes->shape), console);
  report_quotas(std::move(*classes), request, style, console.out());
  return done;
}

}  // namespace stratfold
