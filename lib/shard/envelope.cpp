#include "shard/envelope.hpp"

#include "io/text_source.hpp"
#include "tally/hash.hpp"
#include "text/ascii.hpp"

namespace stratfold {
namespace {

constexpr std::string_view format_name = "stratfold/";
constexpr std::string_view format_tag = "stratfold/1";
constexpr std::size_t checksum_digits = 16;
constexpr std::string_view rerun = "; run the shards again, and pass on every line once";

std::string line_of(const std::vector<std::string>& fields) {
  std::string line(format_tag);
  for (const std::string& field : fields) (line += '\t') += field;
  return line;
}

std::vector<std::string> opening_fields(const Signature& signature) {
  std::vector<std::string> fields{"open"};
  for (const std::string& item : signature) fields.push_back(escape_field(item));
  return fields;
}

std::string describe_signature(std::span<const std::string_view> fields) {
  std::string text;
  for (const std::string_view field : fields)
    text += concat(text.empty() ? "" : " ", unescape_field(field).value_or("?"));
  return concat('\'', printable(text, 120), '\'');
}

// Counts and checksums are summed over all states, so it does not matter whose a line is.
class StateReader {
 public:
  StateReader(const Signature& signature, const TakeLine& take)
      : opening_(line_of(opening_fields(signature))), take_(take) {}

  void read(InputFile& file, Observer& observer) {
    TextSource source(file, {});
    observer.start(file.name(), file.size());
    std::uint64_t before = 0;
    while (auto line = source.read_line()) {
      observer.advance(source.position() - std::exchange(before, source.position()));
      line = line->substr(0, line->find_last_not_of(' ') + 1);
      if (line->empty()) continue;
      const auto error = [&](std::string_view what) {
        return Error(file.name(), source.lines(), std::string(what));
      };
      const std::vector<std::string_view> fields = split_at(*line, '\t');
      if (*line != opening_ && opening_.starts_with(*line) && !source.line_was_ended())
        throw error(concat("the line is cut short", rerun));
      if (fields[0] != format_tag) throw error(describe_foreign(*line, fields[0]));
      if (fields.size() > 1 && fields[1] == "open" && *line != opening_) {
        throw error(
            concat("the state is from ", describe_signature(std::span(fields).subspan(2)), ", but this is ",
                   describe_signature(std::span<const std::string_view>(split_at(opening_, '\t')).subspan(2)),
                   "; merge with the tool and the options that made it"));
      }
      // A line may only seem malformed because it is another tool's, which its opening line will show.
      if (!add(*line, fields) && !malformed_) malformed_ = error(concat("the line is cut or damaged", rerun));
    }
    if (before == 0 && !empty_file_) empty_file_ = file.name();
  }

  void check(const std::string& name) const {
    const auto error = [&](std::string_view what) { return Error(name, 0, concat(what, rerun)); };
    if (malformed_) throw Error(*malformed_);
    if (empty_file_)
      throw Error(*empty_file_, 0, "there is no state here, so a shard may be lost; make one with --partial");
    if (opened_ > closed_) {
      throw error(concat(opened_ - closed_, " of ", count_of(opened_, "state"),
                         " never closed: a shard failed, or a line is lost or doubled"));
    }
    if (closed_ > opened_) throw error("an opening line is missing, or a closing line is doubled");
    if (lines_ != declared_lines_) {
      throw error(concat("the states declare ", declared_lines_, " lines, but there are ", lines_,
                         ": some are ", lines_ < declared_lines_ ? "missing" : "doubled or foreign"));
    }
    if (checksum_ != 0) throw error("the checksum is wrong: a line is cut, changed, or from another state");
  }

 private:
  static std::string describe_foreign(std::string_view line, std::string_view tag) {
    if (tag.starts_with(format_name) && is_digits(tag.substr(format_name.size()))) {
      return concat("the state has format version ", printable(tag.substr(format_name.size()), 10),
                    ", and this release reads version 1; merge it with the release that made it");
    }
    return concat(quote(line), " is not a line of a state; --merge reads only what --partial prints");
  }

  bool add(std::string_view line, std::span<const std::string_view> fields) {
    if (fields.size() < 2) return false;
    if (fields[1] != "close") {
      ++lines_;
      checksum_ += hash64(line);
      opened_ += fields[1] == "open";
      return fields[1] == "open" || take_(fields.subspan(1));
    }
    if (fields.size() != 4 || fields[3].size() != checksum_digits) return false;
    const auto lines = parse_count(fields[2]);
    const auto checksum = parse_count(fields[3], 16);
    ++closed_;
    declared_lines_ += lines.value_or(0);
    checksum_ -= checksum.value_or(0);
    return lines && checksum;
  }

  std::string opening_;
  const TakeLine& take_;
  std::uint64_t opened_ = 0;
  std::uint64_t closed_ = 0;
  std::uint64_t lines_ = 0;
  std::uint64_t declared_lines_ = 0;
  std::uint64_t checksum_ = 0;
  std::optional<Error> malformed_;
  std::optional<std::string> empty_file_;
};

}  // namespace

std::string escape_field(std::string_view value) {
  std::string field;
  for (const char c : value) {
    if (c > ' ' && c <= '~' && c != '%') {
      field += c;
    } else {
      field += '%' + hex(static_cast<unsigned char>(c), 2);
    }
  }
  return field;
}

std::optional<std::string> unescape_field(std::string_view field) {
  std::string value;
  for (std::size_t i = 0; i < field.size(); ++i) {
    if (field[i] != '%') {
      value += field[i];
      continue;
    }
    const auto byte = i + 2 < field.size() ? parse_count(field.substr(i + 1, 2), 16) : std::nullopt;
    if (!byte) return std::nullopt;
    value += static_cast<char>(*byte);
    i += 2;
  }
  return value;
}

StateWriter::StateWriter(Output& output, const Signature& signature) : output_(output) {
  write(opening_fields(signature));
  output.flush();
}

void StateWriter::write(const std::vector<std::string>& fields) {
  std::string line = line_of(fields);
  ++lines_;
  checksum_ += hash64(line);
  output_.write(line += '\n');
}

void StateWriter::close() {
  output_.write(line_of({"close", std::to_string(lines_), hex(checksum_, checksum_digits)}) + '\n');
}

std::string read_states(const std::vector<std::string>& files, const Signature& signature,
                        const TakeLine& take, Observer& observer) {
  StateReader reader(signature, take);
  std::string name;
  for (const std::string& path : files.empty() ? std::vector<std::string>{"-"} : files) {
    InputFile file(path);
    reader.read(file, observer);
    if (name.empty()) name = files.size() > 1 ? file.name() + " and the other files" : file.name();
  }
  reader.check(name);
  return name;
}

}  // namespace stratfold
