#include "base/state/envelope.hpp"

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

StateWriter::StateWriter(Output& output, const Signature& signature, std::optional<ShardName> shard)
    : output_(output), shard_(shard ? shard->to_string() : unnamed_shard) {
  std::vector<std::string> fields{"open"};
  for (const std::string& item : signature) fields.push_back(escape_field(item));
  write(fields);
  output_.flush();
}

std::string StateWriter::line_of(const std::vector<std::string>& fields) const {
  std::string line = concat(state_format_name, "2\t", fields.front(), '\t', shard_);
  for (std::size_t i = 1; i < fields.size(); ++i) (line += '\t') += fields[i];
  return line;
}

void StateWriter::write(const std::vector<std::string>& fields) {
  std::string line = line_of(fields);
  ++lines_;
  checksum_ += hash64(line);
  output_.write(line += '\n');
}

void StateWriter::close() {
  output_.write(line_of({"close", std::to_string(lines_), hex(checksum_, state_checksum_digits)}) + '\n');
}

}  // namespace stratfold
