#include "commands/splits/split_command.hpp"

#include <algorithm>

#include "commands/common/table_options.hpp"
#include "commands/splits/split.hpp"
#include "rows/strata_columns.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

std::vector<bool> printed_parts(const Arguments& arguments, const SplitRequest& request) {
  const bool only = arguments.has("only");
  std::vector<bool> printed(request.parts.size(), !only);
  for (std::string name : arguments.list(only ? "only" : "except")) {
    if (const auto number = parse_count(name); number && request.folds) name = std::to_string(*number);
    const auto found = std::find(request.parts.begin(), request.parts.end(), name);
    if (found == request.parts.end())
      throw UsageError(
          concat("there is no part ", quote(name), "; pick one of ", some_of(request.parts, 10)));
    printed[static_cast<std::size_t>(found - request.parts.begin())] = only;
  }
  return printed;
}

Destination destination_of(const Arguments& arguments, const SplitRequest& request, std::string_view column) {
  arguments.at_most_one({"into", "only", "except", "output"});
  if (request.repeats > 1) arguments.exclusive("repeats", {"only", "except", "output"});
  Destination destination{.folder = arguments.text("output"), .force = arguments.has("force")};
  if (destination.folder) {
    if (destination.folder->empty()) throw UsageError("-o needs a folder; give its name, or . for this one");
    if (*destination.folder == "-")
      throw UsageError("-o writes files in a folder; drop it to print the rows");
    return destination;
  }
  arguments.refuse({"force"}, "is for the files of -o; drop it, or add -o DIR");
  if (arguments.has("only") || arguments.has("except")) {
    destination.printed_parts = printed_parts(arguments, request);
    return destination;
  }
  const std::string name = as_value(arguments.text("into").value_or(std::string(column)));
  if (name.empty() || !is_utf8(name) || name.find_first_of("\"\r\n") != name.npos) {
    throw UsageError(
        concat("--into ", quote(name), " is not possible; give a name without quotes or line ends"));
  }
  for (std::size_t i = 1; i <= request.repeats; ++i)
    destination.columns.push_back(arguments.has("repeats") ? concat(name, i) : name);
  return destination;
}

}  // namespace

OptionGroup strata_options() {
  return {"Classes",
          {label_column_option(),
           {0, "bins", "B", "cut the first label column, a number, at B quantiles"},
           {0, "no-strata", "", "no label: all rows are one class"}}};
}

std::uint64_t use_strata(const Arguments& arguments, TableRequest& request,
                         std::optional<Handle<NumberColumn>>& binned) {
  arguments.exclusive("no-strata", {"column", "bins", "labels", "labels-file"});
  arguments.exclusive("bins", {"labels", "labels-file"});
  if (!arguments.has("no-strata"))
    binned = declare_labels(request, label_columns(arguments), arguments.has("bins"));
  request.text_cure = "drop --bins if the labels are names";
  return arguments.number("bins", 1).value_or(0);
}

std::vector<OptionGroup> split_options(const OptionGroup& own) {
  const OptionGroup method{
      "Method",
      {{0, "seed", "N", "the same seed gives the same split (default: 0)"},
       {0, "key", "LIST", "rank rows by a hash of these columns, so that row order does not matter",
        ValueHint::column},
       {0, "keep-together", "LIST", "rows that share these columns stay in one part", ValueHint::column}}};
  const OptionGroup output{"Output",
                           {{0, "into", "NAME", "the new column's name"},
                            {0, "only", "LIST", "print just these parts' rows"},
                            {0, "except", "LIST", "print just the other parts' rows"},
                            {'o', "output", "DIR", "write a file for each part", ValueHint::folder},
                            {0, "force", "", "replace existing files"}}};
  return {own, strata_options(), method, output, value_options(), dialect_options()};
}

ExitStatus run_split(const Arguments& arguments, Console& console, SplitRequest request,
                     std::string_view column) {
  request.seed = arguments.number("seed", 0).value_or(0);
  request.destination = destination_of(arguments, request, column);
  arguments.at_most_one({"key", "keep-together"});
  TableRequest reading = table_request(arguments);
  request.bins = use_strata(arguments, reading, request.binned);
  for (const auto& [name, method] : {std::pair("key", Method::by_key), {"keep-together", Method::together}}) {
    if (!arguments.has(name)) continue;
    request.method = method;
    request.key = declare<IdentityColumn>(reading, {column_list(arguments, name)});
  }
  reading.copies_rows = true;
  reading.new_columns = request.destination.columns;
  Table table(std::move(reading), console);
  split_table(table, request, console.out(), console);
  return done;
}

}  // namespace stratfold
