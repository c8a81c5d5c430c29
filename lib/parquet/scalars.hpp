// The text of a stored number or time. Scores and assignments follow from it, so it may never change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stratfold {

constexpr std::size_t most_float_bytes = 24;

// Writes the shortest decimal that gives a finite value back at its own width, spelt as by Python's repr, and
// returns its end. `out` needs room for most_float_bytes, even if the text is shorter.
char* write_float(char* out, double value);
char* write_float(char* out, float value);
// The double whose shortest decimal is that of the 16-bit float with these bits.
double widen_half(std::uint16_t bits);

// `digits`, which may have a minus, times 10 to the power of -scale; with `scale` places.
void append_decimal(std::string& text, std::string_view digits, std::size_t scale);

struct Division {
  std::int64_t quotient;
  std::int64_t remainder;  // never negative
};

Division divide_down(std::int64_t number, std::int64_t divisor);

struct Instant {
  // From a count of units since 1970, or since midnight.
  static Instant of(std::int64_t count, std::int64_t units_per_second);

  std::int64_t seconds;
  std::int64_t nanoseconds;  // from 0 to 999,999,999
};

// In ISO 8601, without trailing zeros in a fraction.
void append_date(std::string& text, std::int64_t days_since_1970);
void append_time_of_day(std::string& text, Instant time);
void append_timestamp(std::string& text, Instant time);
// A duration, without trailing zeros in a fraction.
void append_seconds(std::string& text, std::int64_t count, std::int64_t units_per_second);

// The bytes themselves if they are UTF-8, or else their digest in hexadecimal, which is put in `scratch`.
std::string_view text_of_bytes(std::string_view bytes, std::string& scratch);
void append_uuid(std::string& text, std::string_view bytes);

}  // namespace stratfold
