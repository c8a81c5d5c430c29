// The lines of a shard's state, and the opening and closing lines that prove none is lost. stratfold(7)
// specifies the format. Users store states: version 1 must stay readable.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diag/diagnostic.hpp"
#include "io/output.hpp"

namespace stratfold {

// What states must share to be merged: the tool, then its options in a fixed order.
using Signature = std::vector<std::string>;

// Fields hold printable ASCII only; other bytes, and '%', are written %xx.
std::string escape_field(std::string_view value);
std::optional<std::string> unescape_field(std::string_view field);

class StateWriter {
 public:
  // Writes and flushes the opening line, so that a shard that dies leaves a trace.
  StateWriter(Output& output, const Signature& signature);

  // The first field is the line's kind.
  void write(const std::vector<std::string>& fields);
  void close();

 private:
  Output& output_;
  std::uint64_t lines_ = 0;
  std::uint64_t checksum_ = 0;
};

// Takes the fields of a line other than an opening or closing one, its kind first; false if they are
// malformed.
using TakeLine = std::function<bool(std::span<const std::string_view> fields)>;

// Reads states whose lines may be in any order, over any number of files. Throws Error unless they are all
// whole and have this signature. Returns a name for the input.
std::string read_states(const std::vector<std::string>& files, const Signature& signature,
                        const TakeLine& take, Observer& observer);

}  // namespace stratfold
