#include "base/state/envelope.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "base/text/message.hpp"

namespace stratfold {

std::optional<ShardName> ShardName::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::uint64_t number = parse_count(text.substr(0, slash)).value_or(0);
  const std::uint64_t of = slash == text.npos ? 0 : parse_count(text.substr(slash + 1)).value_or(0);
  if (number == 0 || (slash != text.npos && of < number)) return std::nullopt;
  return ShardName{number, of};
}

std::string ShardName::to_string() const {
  return of == 0 ? concat(number) : concat(number, '/', of);
}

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

StateWriter::StateWriter(Output& output, Signature signature, StateVersion version,
                         std::optional<ShardName> shard)
    : output_(output),
      signature_(std::move(signature)),
      version_(shard ? StateVersion::two : version),
      shard_(shard) {
  open();
}

StateWriter::StateWriter(Merging /*unused*/, Output& output, Signature signature, StateVersion version)
    : output_(output), signature_(std::move(signature)), version_(version) {}

StateWriter::~StateWriter() {
  try {
    open();
  } catch (const std::exception&) {
    return;  // the failure that ended the merge is the one to report
  }
}

void StateWriter::require(StateVersion version) {
  if (version > version_ && lines_ > 0) throw std::logic_error("a state was opened in too old a version");
  version_ = std::max(version_, version);
}

void StateWriter::open() {
  if (lines_ > 0) return;
  std::vector<std::string> fields{"open"};
  for (const std::string& item : signature_) fields.push_back(escape_field(item));
  write_counted(fields);
  output_.flush();
}

std::string StateWriter::line_of(const std::vector<std::string>& fields) const {
  std::string line = concat(state_format_name, static_cast<int>(version_), '\t', fields.front());
  if (version_ == StateVersion::two) (line += '\t') += shard_ ? shard_->to_string() : unnamed_shard;
  for (std::size_t i = 1; i < fields.size(); ++i) (line += '\t') += fields[i];
  return line;
}

void StateWriter::write_counted(const std::vector<std::string>& fields) {
  std::string line = line_of(fields);
  ++lines_;
  checksum_ += hash64(line);
  output_.write(line += '\n');
}

void StateWriter::write(const std::vector<std::string>& fields) {
  open();
  write_counted(fields);
}

void StateWriter::close() {
  open();
  output_.write(line_of({"close", std::to_string(lines_), hex(checksum_, state_checksum_digits)}) + '\n');
}

}  // namespace stratfold
