#include "base/state/envelope_reader.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/io/text_source.hpp"
#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

constexpr const char* rerun_shards = "run the shards again, and pass on every line once";

std::string describe_signature(const auto& words) {
  std::string text;
  for (const auto& word : words) text += concat(text.empty() ? "" : " ", word);
  return concat('\'', printable(text, 120), '\'');
}

// The account of one named state, or of all unnamed ones together.
struct ShardLedger {
  std::uint64_t of = 0;
  std::uint64_t opened = 0;
  std::uint64_t closed = 0;
  std::uint64_t lines = 0;
  std::uint64_t declared_lines = 0;
  std::uint64_t checksum = 0;

  std::optional<std::string> fault() const {
    if (opened > closed) {
      return concat(opened - closed, " of ", count_of(opened, "state"),
                    " never closed: a shard failed, or a line is lost or doubled");
    }
    if (closed > opened) return "an opening line is missing, or a closing line is doubled";
    if (lines != declared_lines) {
      return concat("the states declare ", declared_lines, " lines, but there are ", lines, ": some are ",
                    lines < declared_lines ? "missing" : "doubled or foreign");
    }
    if (checksum != 0) return "the checksum is wrong: a line is cut, changed, or from another state";
    return std::nullopt;
  }
};

class StateReader {
 public:
  explicit StateReader(const StateReading& reading)
      : reading_(reading), signed_as_(reading.signatures.size()) {}

  const std::vector<bool>& signed_as() const { return signed_as_; }

  void read(InputFile& file, Observer& observer) {
    file.watch(observer);
    TextSource source(file, {});
    while (auto line = source.read_line()) {
      line = line->substr(0, line->find_last_not_of(' ') + 1);
      if (!line->empty()) read_line(*line, source);
    }
    if (source.lines() == 0 && !empty_file_) empty_file_ = file.name();
  }

  std::vector<ShardName> check(const std::string& name) const {
    if (malformed_) throw Error(*malformed_);
    if (empty_file_) {
      throw Error(*empty_file_, 0, "there is no state here, so a shard may be lost",
                  {"make one with --partial"});
    }
    std::vector<ShardName> shards;
    for (const auto& [number, ledger] : ledgers_) {
      if (number > 0 && ledger.opened > 1 && ledger.opened == ledger.closed) {
        throw Error(name, 0,
                    concat("shard ", number, " stands ",
                           ledger.opened == 2 ? "twice" : count_of(ledger.opened, "time")),
                    {"give each shard a number of its own, and pass on its state once"});
      }
      if (const auto fault = ledger.fault())
        throw Error(name, 0, number > 0 ? concat("shard ", number, ": ", *fault) : *fault, {rerun_shards});
      if (number > 0) shards.push_back({number, ledger.of});
    }
    if (!shards.empty()) check_names(shards, name);
    return shards;
  }

 private:
  void check_names(const std::vector<ShardName>& shards, const std::string& name) const {
    if (ledgers_.contains(0)) {
      throw Error(name, 0, concat("shard ", shards.front().number, " is named, but some states are not"),
                  {"make them all with --shard"});
    }
    const ShardName widest = *std::ranges::max_element(shards, {}, &ShardName::of);
    if (widest.of == 0) return;
    for (const ShardName& shard : shards) {
      if (shard.number <= widest.of && (shard.of == 0 || shard.of == widest.of)) continue;
      throw Error(name, 0, concat("shard ", shard, " and shard ", widest, " are not of one run"),
                  {"make them all with the same N in --shard I/N"});
    }
    if (shards.size() == widest.of) return;
    std::vector<std::string> missing;
    for (std::uint64_t number = 1; missing.size() < 5 && number <= widest.of; ++number) {
      if (!ledgers_.contains(number)) missing.push_back(concat("shard ", number));
    }
    const std::uint64_t count = widest.of - shards.size();
    throw Error(name, 0, concat("missing from the ", widest.of, " shards: ", some_of(missing, 5, count)),
                {"pass on the state of every shard"});
  }

  void read_line(std::string_view text, const TextSource& source) {
    const auto error = [&](std::string problem, Cure cure) {
      return Error(source.file().name(), source.lines(), std::move(problem), {std::move(cure)});
    };
    std::vector<std::string_view> fields = split_at(text, '\t');
    const std::string_view tag = fields[0];
    const std::string_view version =
        tag.starts_with(state_format_name) ? tag.substr(state_format_name.size()) : "";
    if (version != "1" && version != "2") {
      if (state_format_name.starts_with(text) && !source.line_was_ended())
        throw error("the line is cut short", rerun_shards);
      if (!is_digits(version)) {
        throw error(concat(quote(text), " is not a line of a state"),
                    concat(reading_.flag, " reads only what --partial prints"));
      }
      throw error(concat("the state has format version ", printable(version, 10),
                         ", and this release reads versions 1 and 2"),
                  "use the release that made it");
    }

    StateLine line;
    line.version = version == "1" ? StateVersion::one : StateVersion::two;
    if (line.version == StateVersion::two) {
      const std::optional<ShardName> shard = fields.size() < 3            ? std::nullopt
                                             : fields[2] == unnamed_shard ? ShardName()
                                                                          : ShardName::parse(fields[2]);
      if (!shard)
        throw error("the line is cut or damaged: in version 2 its third field names a shard", rerun_shards);
      line.shard = *shard;
      fields.erase(fields.begin() + 2);
    }
    static_cast<std::span<const std::string_view>&>(line) = std::span(fields).subspan(1);

    if (!line.empty() && line[0] == "open") {
      Signature signature;
      for (const std::string_view field : line.subspan(1))
        signature.push_back(unescape_field(field).value_or("?"));
      const auto known = std::ranges::find(reading_.signatures, signature);
      if (known == reading_.signatures.end()) {
        if (!source.line_was_ended()) throw error("the line is cut short", rerun_shards);
        throw error(concat("the state is from ", describe_signature(signature), ", but ", reading_.flag,
                           " here needs ", describe_signature(reading_.signatures.front())),
                    reading_.other_signature);
      }
      signed_as_[static_cast<std::size_t>(known - reading_.signatures.begin())] = true;
    }
    // A line may only seem malformed because it is another tool's, which its opening line will show.
    if (!add(text, line) && !malformed_) malformed_ = error("the line is cut or damaged", rerun_shards);
  }

  bool add(std::string_view text, const StateLine& line) {
    if (line.empty()) return false;
    ShardLedger& ledger = ledgers_[line.shard.number];
    if (line[0] != "close") {
      ++ledger.lines;
      ledger.checksum += hash64(text);
      if (line[0] == "note") return line.version == StateVersion::two && reading_.take_note(line);
      if (line[0] != "open") return reading_.take(line);
      ++ledger.opened;
      ledger.of = line.shard.of;
      return true;
    }
    if (line.size() != 3 || line[2].size() != state_checksum_digits) return false;
    const auto lines = parse_count(line[1]);
    const auto checksum = parse_count(line[2], 16);
    ++ledger.closed;
    ledger.declared_lines += lines.value_or(0);
    ledger.checksum -= checksum.value_or(0);
    return lines && checksum;
  }

  const StateReading& reading_;
  std::vector<bool> signed_as_;
  std::map<std::uint64_t, ShardLedger> ledgers_;  // by shard; 0 for the unnamed
  std::optional<Error> malformed_;
  std::optional<std::string> empty_file_;
};

}  // namespace

StatesRead read_states(const std::vector<std::string>& files, const StateReading& reading,
                       Observer& observer) {
  StateReader reader(reading);
  DistinctFiles distinct;
  std::string name;
  for (const std::string& path : files.empty() ? std::vector<std::string>{"-"} : files) {
    InputFile file(path);
    distinct.add(file);
    reader.read(file, observer);
    if (name.empty()) name = files.size() > 1 ? file.name() + " and the other files" : file.name();
  }
  return {name, reader.check(name), reader.signed_as()};
}

std::string read_states(const std::vector<std::string>& files, const Signature& signature,
                        const TakeLine& take, Observer& observer) {
  return read_states(files, {{signature}, take}, observer).name;
}

}  // namespace stratfold
