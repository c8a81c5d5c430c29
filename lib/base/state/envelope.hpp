// Writes the lines of a shard's state, between the opening and closing lines that prove none is lost.
// stratfold-spec(7) specifies the format. Users store states, so what a version says never changes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/output.hpp"

namespace stratfold {

// What states must share to be merged: the tool, then its options in a fixed order.
using Signature = std::vector<std::string>;

// "I" or "I/N".
struct ShardName {
  std::uint64_t number = 0;  // from 1
  std::uint64_t of = 0;      // 0 if not given

  static std::optional<ShardName> parse(std::string_view text);
  std::string to_string() const;
  bool operator==(const ShardName&) const = default;
};

constexpr std::string_view state_format_name = "stratfold/";
constexpr std::string_view unnamed_shard = "-";
constexpr std::size_t state_checksum_digits = 16;

// Fields hold printable ASCII only; other bytes, and '%', are written %xx.
std::string escape_field(std::string_view value);
std::optional<std::string> unescape_field(std::string_view field);

// Writes version 2.
class StateWriter {
 public:
  // Writes and flushes the opening line, so that a shard that dies leaves a trace.
  StateWriter(Output& output, const Signature& signature, std::optional<ShardName> shard = {});

  // The first field is the line's kind.
  void write(const std::vector<std::string>& fields);
  void close();

 private:
  std::string line_of(const std::vector<std::string>& fields) const;

  Output& output_;
  std::string shard_;
  std::uint64_t lines_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace stratfold
