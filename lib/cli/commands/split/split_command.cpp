#include "cli/commands/split/split_command.hpp"

#include <algorithm>

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/split/class_options.hpp"
#include "cli/commands/split/destination_options.hpp"
#include "split/methods/methods.hpp"
#include "split/write/row_writer.hpp"

namespace stratfold {

namespace option {

const Count seed{0, "seed", "N", "the same seed gives the same split (default: 0)", 0};
const List key{0, "key", "rank rows by a hash of these columns, so that row order does not matter",
               ValueHint::column};
const List keep_together{0, "keep-together", "rows that share these columns stay in one part",
                         ValueHint::column};
const Switch stable{0, "stable", "go by the key alone: no row ever moves, but sizes are not exact"};

}  // namespace option

namespace {

const Text counts_option{0, "counts", "FILE", "the states of all shards, from strat-pct --partial --shard",
                         ValueHint::file};

ByShard shard_settings(const Arguments& arguments, const std::string& counts_file,
                       const TableRequest& reading) {
  arguments.refuse({option::key, option::keep_together, option::stable}, "cannot follow --counts",
                   {"drop --counts and --shard, and split each shard by its keys under --stable"});
  arguments.exclusive(counts_option, {option::bins, option::no_strata, option::multi, option::multi_hot});
  const std::optional<ShardName> own = shard_name(arguments);
  if (!own) throw UsageError("--counts does not say which shard this is", {pass("--shard", " I")});
  if (counts_file == "-" && (reading.files.empty() || std::ranges::count(reading.files, "-") > 0))
    throw UsageError("standard input cannot hold both the counts and the data",
                     {"put one of them in a file"});
  ByShard settings{counts_file, *own, {}};
  sign_names(settings.signature, reading.values.labels, reading.values.spelling.merging);
  return settings;
}

// Declares the columns that the method reads, besides the classes.
MethodSettings choose_method(const Arguments& arguments, const ClassColumns& classes, TableRequest& reading) {
  if (const auto counts_file = arguments[counts_option])
    return shard_settings(arguments, *counts_file, reading);
  arguments.refuse({option::shard}, "is for splitting with the counts of all shards",
                   {arguments.has(option::stable) ? Cure("drop it, since --stable needs none")
                                                  : pass("--counts", " FILE")});
  arguments.at_most_one({option::key, option::keep_together});
  arguments.exclusive(option::key, {option::multi, option::multi_hot});
  arguments.exclusive(option::stable, {option::bins, option::multi, option::multi_hot});
  std::optional<Handle<IdentityColumn>> key;
  if (const bool ranks = arguments.has(option::key); ranks || arguments.has(option::keep_together)) {
    key = declare<IdentityColumn>(
        reading, {.columns = column_list(arguments, ranks ? option::key : option::keep_together),
                  .noun = "key",
                  .flag = ranks ? "--key" : "--keep-together"});
  }
  if (!key)
    arguments.refuse({option::stable}, "needs a key", {"name its columns with --key or --keep-together"});
  reading.selection.rows_stand_alone = arguments.has(option::stable);

  if (classes.sets) return ByLabelSets{*classes.sets, arguments.has(option::multi_hot), key};
  if (!key) return ByChance{};
  if (arguments.has(option::stable)) return ByStableHash{*key};
  if (arguments.has(option::key)) return ByKeyRank{*key};
  return ByBundle{*key};
}

}  // namespace

std::vector<OptionGroup> split_options(const OptionGroup& own) {
  const OptionGroup method{"Method", {option::seed, option::key, option::keep_together, option::stable}};
  return {own,
          class_options(),
          method,
          destination_options(),
          value_options(),
          dialect_options(),
          {"Shards", {counts_option, option::shard}}};
}

std::vector<ForeignFlags> foreign_split_flags() {
  return {{{"-g", "--group", "--group-by", "--groups"},
           "use --keep-together to keep each group in one part, or -c to spread it over all"}};
}

ExitStatus run_split(const Arguments& arguments, Console& console, SplitRequest request,
                     const Destination& destination) {
  TableRequest reading = table_request(arguments, SameValues::doubted);
  const ClassColumns classes = declare_classes(arguments, reading);
  const MethodSettings settings = choose_method(arguments, classes, reading);
  request.seed = arguments[option::seed].value_or(0);
  request.bins = classes.bins;
  request.keeps_together = arguments.has(option::keep_together);
  request_copy(reading, destination);

  Table table(std::move(reading), console);
  const std::unique_ptr<Method> method = start_method(settings, {table, request, classes.binned, console});
  console.stop_if_in_doubt();
  write_rows(table, *method, destination, console.out(), console);
  return done;
}

}  // namespace stratfold
