#include "cli/commands/common/report_options.hpp"

#include <algorithm>

#include "cli/commands/common/table_options.hpp"

namespace stratfold {

namespace option {

const Switch tsv{0, "tsv", "tab-separated, with a header (default for a table)"};
const Switch plain{0, "plain", "bare numbers"};
const Switch json{0, "json", "one JSON object a line"};
const Switch pretty{0, "pretty", "aligned, with bars"};
const Switch no_header_out{'N', "no-header-out", "no header line"};
const Count digits{0, "digits", "N", "decimal places, 0 to 50 (default: 4)", 0, 50};
const Switch exact{0, "exact", "fractions instead of decimals"};

const Switch partial{0, "partial", "print the exact state instead of the report"};
const Switch merge{0, "merge", "read such states instead of a table"};
const Text shard{0, "shard", "I[/N]", "the number of this shard, from 1, and how many there are"};

}  // namespace option

OptionGroup output_options() {
  return {"Output",
          {option::tsv, option::plain, option::json, option::pretty, option::no_header_out, option::digits,
           option::exact}};
}

OptionGroup shard_options() {
  return {"Shards", {option::partial, option::merge, option::shard}};
}

std::optional<ShardName> shard_name(const Arguments& arguments) {
  const std::optional<std::string> text = arguments[option::shard];
  const std::optional<ShardName> name = text ? ShardName::parse(*text) : std::nullopt;
  if (text && !name) {
    throw UsageError(concat("--shard ", quote(*text), " is not I or I/N, with I from 1 to N"),
                     {"number the shards from 1, as in --shard 2/8"});
  }
  return name;
}

std::unique_ptr<StateWriter> open_state(const Arguments& arguments, Console& console,
                                        const Signature& signature) {
  if (!arguments.has(option::partial)) return nullptr;
  return std::make_unique<StateWriter>(console.out(), signature, shard_name(arguments));
}

ReportStyle report_style(const Arguments& arguments, Format default_format) {
  arguments.at_most_one({option::tsv, option::plain, option::json, option::pretty});
  arguments.at_most_one({option::digits, option::exact});
  ReportStyle style{default_format, !arguments.has(option::no_header_out)};
  for (const auto& [flag, format] : {std::pair(&option::tsv, Format::tsv),
                                     {&option::plain, Format::plain},
                                     {&option::json, Format::json},
                                     {&option::pretty, Format::pretty}}) {
    if (arguments.has(*flag)) style.format = format;
  }
  style.digits = static_cast<int>(arguments[option::digits].value_or(style.digits));
  style.exact = arguments.has(option::exact);
  return style;
}

BatchInput batch_input(const Arguments& arguments, Options own, std::string_view table_flag) {
  const std::string why = concat("is for a table, which needs ", table_flag);
  const Cures add_flag{concat("add ", table_flag)};
  arguments.refuse(own, why, add_flag);
  arguments.refuse(dialect_options(), why, add_flag);
  arguments.refuse({option::loose, option::words}, why, add_flag);
  arguments.refuse({option::shard}, "names a state", {pass("--partial", " to print one")});
  arguments[option::threads];  // a bad value is refused, though one thread reads a batch
  if (arguments.files().size() > 1)
    throw UsageError(concat("several FILEs are a table, which needs ", table_flag), add_flag);
  return {arguments.files().empty() ? "-" : arguments.files().front(), listed_marks(arguments, true)};
}

void check_shard_options(const Arguments& arguments, Options reading, Options query) {
  if (arguments.has(option::merge)) {
    constexpr std::string_view why = "is for reading a table, and --merge reads states";
    const Cures cures{"give it to each shard's --partial instead"};
    arguments.refuse(reading, why, cures);
    arguments.refuse(dialect_options(), why, cures);
    arguments.refuse({option::na, option::shard}, why, cures);
  }
  if (arguments.has(option::partial)) {
    constexpr std::string_view why = "shapes the report, and --partial prints a state";
    const Cures cures{"give it to the last --merge instead"};
    arguments.refuse(query, why, cures);
    arguments.refuse(output_options(), why, cures);
    shard_name(arguments);
  } else {
    arguments.refuse({option::shard}, "names a state", {pass("--partial", " to print one")});
  }
}

TableRequest shard_table_request(const Arguments& arguments, std::string_view tool, Console& console) {
  try {
    TableRequest request = table_request(arguments);
    request.selection.is_shard = arguments.has(option::partial);
    return request;
  } catch (const Error&) {
    open_state(arguments, console, {std::string(tool), "--labels-file", "(unreadable)"});
    throw;
  }
}

LabelChecks summary_checks(const Arguments& arguments, const TableRequest& request,
                           const std::optional<KeyShape>& shape) {
  LabelChecks checks = request.label_checks();
  // States say whether they were read with a decimal comma, and JSON Lines ignores the flag.
  if (shape && (arguments.has(option::merge) || checks.spelling.is_loose()))
    checks.spelling.decimal_comma = shape->decimal_comma;
  return checks;
}

void sign_names(Signature& signature, const std::optional<ListedLabels>& labels, Merging merging) {
  if (merging != Merging::none) signature.emplace_back(merging == Merging::words ? "--words" : "--loose");
  if (!labels) return;
  std::vector<std::string> sorted = labels->labels();
  std::sort(sorted.begin(), sorted.end());
  signature.emplace_back("--labels");
  signature.insert(signature.end(), sorted.begin(), sorted.end());
}

}  // namespace stratfold
