#include "quota/count_state.hpp"

#include <unordered_map>
#include <utility>

#include "base/state/table_lines.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

constexpr std::size_t max_count_digits = 10'000;

// Numbers the classes in the order in which they come.
class CountLines {
 public:
  // Calls take_cell(class, digits) for a cell.
  bool take(const StateLine& line, const auto& take_cell) {
    if (line[0] != "cell")
      return table.take(line) && (!table.shape || (table.shape->names > 0 && !table.shape->fold));
    if (line.size() < 2) return false;
    table.note_key_fields(line.size() - 2);
    key_.clear();
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
      const std::optional<std::string> label = unescape_field(line[i]);
      if (!label) return false;
      if (i > 1) key_ += field_separator;
      append_field(key_, *label);
    }
    const auto [entry, is_new] = numbers_.try_emplace(key_, static_cast<std::uint32_t>(keys.size()));
    if (is_new) keys.push_back(key_);
    return take_cell(entry->second, line.back());
  }

  TableLines table;
  StringList keys;

 private:
  std::string key_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

}  // namespace

void write_counts(const Summary<Integer>& classes, StateWriter& writer) {
  write_table_lines(classes.shape, classes.missing, classes.skipped, writer);
  for (std::size_t i = 0; i < classes.tally.size(); ++i) {
    std::vector<std::string> fields{"cell"};
    for (const std::string& label : key_values(classes.tally.keys()[i]))
      fields.push_back(escape_field(label));
    fields.push_back(classes.tally.cells()[i].to_string());
    writer.write(fields);
  }
  writer.close();
}

Summary<Integer> merge_counts(const std::vector<std::string>& files, const Signature& signature,
                              Observer& observer) {
  CountLines lines;
  std::vector<Integer> counts;
  const auto add = [&](std::uint32_t key, std::string_view digits) {
    const std::optional<Integer> count =
        digits.size() <= max_count_digits ? Integer::parse(digits) : std::nullopt;
    counts.resize(lines.keys.size());
    counts[key] += count.value_or(0);
    return count.has_value();
  };
  const std::string source = read_states(
      files, signature, [&](const StateLine& line) { return lines.take(line, add); }, observer);
  lines.table.finish(source, observer);
  return {Tally<Integer>(lines.keys, std::move(counts)), lines.table.shape, lines.table.missing,
          lines.table.skipped, source};
}

ShardCounts read_shard_counts(const std::string& path, const Signature& options, Observer& observer) {
  CountLines lines;
  std::vector<ShardCounts::Cell> cells;
  std::uint64_t room = ~std::uint64_t{0} >> 1;
  bool weighted = false;
  bool too_many = false;

  StateReading reading{
      .flag = "--counts",
      .other_signature =
          "count with strat-pct --partial, and give both rounds the same --labels and --loose"};
  for (const char* tool : {"strat-pct", "strat-count"}) {
    Signature& signature = reading.signatures.emplace_back(options);
    signature.insert(signature.begin(), tool);
  }
  reading.take = [&](const StateLine& line) {
    return lines.take(line, [&](std::uint32_t key, std::string_view digits) {
      const std::optional<std::uint64_t> rows = parse_count(digits);
      if (!rows || *rows > room) {
        too_many = true;
      } else if (*rows > 0) {
        cells.push_back({key, line.shard.number, *rows});
        room -= *rows;
      }
      return is_digits(digits);
    });
  };
  reading.take_note = [&](const StateLine& line) {
    weighted = weighted || line.back() == weighted_note;
    return true;
  };

  StatesRead read = read_states({path}, reading, observer);
  if (read.shards.empty())
    throw Error(read.name, 0, "the states do not name their shards", {"count each with --partial --shard I"});
  if (weighted || too_many)
    throw Error(read.name, 0, "the states hold weights, and a split needs counts of rows",
                {"count without -w"});
  lines.table.finish(read.name, observer);
  return {std::move(lines.keys), std::move(cells), std::move(read.shards), lines.table.shape, read.name};
}

}  // namespace stratfold
