// The options of the tools that print a report, and the way from their input to a summary.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/io/batch_lines.hpp"
#include "base/report/report.hpp"
#include "base/state/envelope.hpp"
#include "cli/console/console.hpp"
#include "cli/options/arguments.hpp"
#include "table/records/request.hpp"

namespace stratfold {

namespace option {

extern const Switch tsv, plain, json, pretty, no_header_out, exact, partial, merge;
extern const Count digits;
extern const Text shard;

}  // namespace option

OptionGroup output_options();
OptionGroup shard_options();

// The value of --shard, which the splitting tools have too.
std::optional<ShardName> shard_name(const Arguments& arguments);

ReportStyle report_style(const Arguments& arguments, Format default_format);

// Refuses the options that only a table has: `own`, and those that all tools share. `table_flag` chooses
// table form.
BatchInput batch_input(const Arguments& arguments, Options own, std::string_view table_flag);

// Refuses the tool's own `reading` and `query` options, and the shared ones, where a shard's step has no use
// for them.
void check_shard_options(const Arguments& arguments, Options reading, Options query);

// As table_request. A shard that fails here, over its --labels-file, still prints an opening line.
TableRequest shard_table_request(const Arguments& arguments, std::string_view tool, Console& console);

// The end of a state's signature, which every tool has.
void sign_names(Signature& signature, const std::optional<ListedLabels>& labels, Merging merging);

// For the names in a summary of this shape, whether it is of the table or of merged states.
LabelChecks summary_checks(const Arguments& arguments, const TableRequest& request,
                           const std::optional<KeyShape>& shape);

// The writer of the state that --partial asks for, named by --shard; null without --partial. `version` is the
// least that can express what the command line asks for.
std::unique_ptr<StateWriter> open_state(const Arguments& arguments, Console& console,
                                        const Signature& signature);

}  // namespace stratfold
