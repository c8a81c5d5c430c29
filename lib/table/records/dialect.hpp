// How a table's text is cut into fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/tally/summary.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {

enum class Separation : std::uint8_t {
  character,
  blanks,   // runs of spaces and tabs
  none,     // the line is one field
  counted,  // what uniq -c prints: a count, then the rest of the line
};

enum class Quoting : std::uint8_t {
  off,
  rfc,      // RFC 4180; a quote in the middle of an unquoted field is text
  in_line,  // a record is one line, and only a well-formed quoted field loses its quotes
};

struct Delimiter {
  Separation separation = Separation::none;
  std::string character;

  bool operator==(const Delimiter&) const = default;
  // As -d takes it.
  std::string flag_text() const;
};

// What separates the labels of a set within a field.
struct SetSeparator : Delimiter {
  bool in_lists = false;  // the set is a list in brackets, as Python or numpy prints one
};

struct Dialect : Delimiter {
  Quoting quoting = Quoting::rfc;
  std::string comment = {};        // if not empty, a line that starts so outside quotes is no record
  bool keeps_blank_lines = false;  // they are records of one empty field

  // `quotes` is what the user asked for, if anything.
  static Dialect of(const Delimiter& delimiter, std::optional<bool> quotes);

  bool operator==(const Dialect&) const = default;
  // Whether the byte may stand around a quoted field without being part of it.
  bool is_padding(char c) const { return is_blank(c) && (character.size() != 1 || character[0] != c); }
};

// A field's value: no outer blanks, no enclosing quotes, and no CR left over from a CRLF. The result points
// into `raw`, or into `scratch` if quotes were doubled.
std::string_view field_value(std::string_view raw, Quoting quoting, std::string& scratch);

}  // namespace stratfold
