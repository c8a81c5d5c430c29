// Turns the values of Arrow's arrays into text.
#pragma once

#include <arrow/array.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "parquet/scalars.hpp"
#include "parquet/schema.hpp"
#include "table/records/raw_field.hpp"

namespace stratfold {

// Arrow reads the 96-bit timestamps of Spark and Impala as 64-bit nanoseconds, which wrap around outside the
// years 1677 to 2262. So these are read a second time, in seconds. For any other file the two are one array.
struct Decoded {
  const arrow::Array& array;
  const arrow::Array& in_seconds;
  protocol::Form form = protocol::as_stored;
  std::span<const LeafMeaning* const> meanings = {};  // of its leaves; a flat array as stored needs none
};

// Appends the text of the value at an index. It refers to the arrays, and is for one thread.
using Speller = std::function<void(std::int64_t index, std::string& text)>;

// Gives JSON for a list, struct or map, and a raw field for anything else.
Speller make_speller(Decoded values);

// These two append the raw field of a value.
void append_bytes(std::string& text, std::string_view bytes);
void append_float(std::string& text, std::floating_point auto value) {
  if (std::array<char, most_float_bytes> digits{}; std::isfinite(value)) {
    text += std::string_view(digits.data(), write_float(digits.data(), value));
  } else {
    text += std::isnan(value) ? nan_field : value < 0 ? "-inf" : "inf";
  }
}

// Throws Error if the text is longer than a row may be.
void check_value_length(std::size_t bytes);

}  // namespace stratfold
