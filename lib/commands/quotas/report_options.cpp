#include "commands/quotas/report_options.hpp"

#include <algorithm>

#include "commands/common/table_options.hpp"

namespace stratfold {

OptionGroup output_options() {
  return {"Output",
          {{0, "tsv", "", "tab-separated, with a header (default for a table)"},
           {0, "plain", "", "bare numbers"},
           {0, "json", "", "one JSON object a line"},
           {0, "pretty", "", "aligned, with bars"},
           {'N', "no-header-out", "", "no header line"},
           {0, "digits", "N", "decimal places, 0 to 50 (default: 4)"},
           {0, "exact", "", "fractions instead of decimals"}}};
}

OptionGroup shard_options() {
  return {"Shards",
          {{0, "partial", "", "print the exact state instead of the report"},
           {0, "merge", "", "read such states instead of a table"},
           {0, "shard", "I[/N]", "name the state, so that a lost or doubled one is noticed"}}};
}

std::optional<ShardName> shard_name(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("shard");
  const std::optional<ShardName> name = text ? ShardName::parse(*text) : std::nullopt;
  if (text && !name) {
    throw UsageError(concat("--shard ", quote(*text), " is not I or I/N, with I from 1 to N"),
                     {"number the shards from 1, as in --shard 2/8"});
  }
  return name;
}

std::unique_ptr<StateWriter> open_state(const Arguments& arguments, Console& console,
                                        const Signature& signature, StateVersion version) {
  if (!arguments.has("partial")) return nullptr;
  if (arguments.has("merge"))
    return std::make_unique<StateWriter>(StateWriter::Merging(), console.out(), signature, version);
  return std::make_unique<StateWriter>(console.out(), signature, version, shard_name(arguments));
}

ReportStyle report_style(const Arguments& arguments, Format default_format) {
  arguments.at_most_one({"tsv", "plain", "json", "pretty"});
  arguments.at_most_one({"digits", "exact"});
  ReportStyle style{default_format, !arguments.has("no-header-out")};
  for (const auto& [name, format] : {std::pair("tsv", Format::tsv),
                                     {"plain", Format::plain},
                                     {"json", Format::json},
                                     {"pretty", Format::pretty}}) {
    if (arguments.has(name)) style.format = format;
  }
  style.digits = static_cast<int>(arguments.number("digits", 0, 50).value_or(style.digits));
  style.exact = arguments.has("exact");
  return style;
}

BatchInput batch_input(const Arguments& arguments, OptionNames own, std::string_view table_flag) {
  const std::string why =
      concat("is for a table, and without ", table_flag, " the input is a batch; add ", table_flag);
  arguments.refuse(own, why);
  arguments.refuse(dialect_options(), why);
  arguments.refuse({"loose"}, why);
  arguments.refuse({"shard"}, "names a state; add --partial");
  arguments.number("threads", 1);
  if (arguments.files().size() > 1)
    throw UsageError(concat("a batch is one FILE; to read several as a table, add ", table_flag));
  return {arguments.files().empty() ? "-" : arguments.files().front(), listed_marks(arguments, true)};
}

void check_shard_options(const Arguments& arguments, OptionNames reading, OptionNames query) {
  if (shard_name(arguments) && !arguments.has("partial") && !arguments.has("merge"))
    throw UsageError("--shard names a state", {pass("--partial", " to print one")});
  if (arguments.has("merge")) {
    arguments.refuse({"shard"},
                     "names the state of a table, and --merge reads states; give it to the shards instead");
    constexpr std::string_view why = "reads a table, and --merge reads states; give it to --partial instead";
    arguments.refuse(reading, why);
    arguments.refuse(dialect_options(), why);
    arguments.refuse({"na"}, why);
  }
  if (arguments.has("partial")) {
    constexpr std::string_view why =
        "shapes the report, and --partial prints a state; give it to the last --merge instead";
    arguments.refuse(query, why);
    arguments.refuse(output_options(), why);
  }
}

TableRequest shard_table_request(const Arguments& arguments, std::string_view tool, Console& console) {
  try {
    return table_request(arguments);
  } catch (const Error&) {
    open_state(arguments, console, {std::string(tool), "--labels-file", "(unreadable)"});
    throw;
  }
}

LabelChecks summary_checks(const Arguments& arguments, const TableRequest& request,
                           const std::optional<KeyShape>& shape) {
  LabelChecks checks = request.label_checks();
  if (arguments.has("merge")) {
    checks.missing_marks = false;  // whether the shards had --na is unknown
    checks.spelling.decimal_comma = shape && shape->decimal_comma;
  }
  return checks;
}

void sign_names(Signature& signature, const std::optional<LabelSet>& labels, bool loose) {
  if (loose) signature.emplace_back("--loose");
  if (!labels) return;
  std::vector<std::string> sorted = labels->labels();
  std::sort(sorted.begin(), sorted.end());
  signature.emplace_back("--labels");
  signature.insert(signature.end(), sorted.begin(), sorted.end());
}

}  // namespace stratfold
