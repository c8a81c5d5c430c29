#include "parquet/scalars.hpp"

#include <arrow/util/float16.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>
#include <vector>

#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
constexpr std::int64_t seconds_per_day = 86'400;

template <class Integer>
void append_padded(std::string& text, Integer number, std::size_t width, int base = 10) {
  std::array<char, 24> digits{};
  const std::string_view written(digits.data(),
                                 std::to_chars(digits.begin(), digits.end(), number, base).ptr);
  text.append(width - std::min(width, written.size()), '0');
  text += written;
}

// to_chars gives "-d.ddde+XX", which is also how Python spells what is very small or large.
template <class Float>
char* write_shortest(char* out, Float value) {
  std::array<char, 48> buffer{};
  char* const start = buffer.data() + 8;
  char* end = std::to_chars(start, buffer.end(), value, std::chars_format::scientific).ptr;
  const int exponent = (end[-3] == '-' ? -1 : 1) * ((end[-2] - '0') * 10 + end[-1] - '0');
  if (end[-4] != 'e' || exponent < -4 || exponent >= 16) return std::copy(start, end, out);
  end -= 4;
  char* first = start + std::signbit(value);
  if (end == first + 1) ++end;  // as if a point followed the only digit
  if (exponent < 0) {
    first[1] = first[0];
    first += exponent;
    std::fill_n(first, 1 - exponent, '0');
    first[1] = '.';
  } else {
    while (end < first + exponent + 3) *end++ = '0';
    *std::copy_n(first + 2, exponent, first + 1) = '.';
  }
  if (std::signbit(value)) *--first = '-';
  return std::copy(first, end, out);
}

// The eight digits of a number below 10^8, one in each byte, the first in the lowest.
inline std::uint64_t spread_digits(std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
  const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x0000007f0000007f;
  const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const std::uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
  return tens | (twos - tens * 10) << 8;
}

// For the many doubles that were typed with a few places, much faster than to_chars. No two decimals of
// 15 digits have the same double, so one that gives the value back is its shortest; and a quotient of exact
// operands is the double nearest to it. Null for any other value.
inline char* write_few_places(char* out, double value) {
  constexpr std::uint64_t million = 1'000'000;
  const double size = std::abs(value);
  if (size < 1e-4 || size >= 99'999'999) return nullptr;
  const auto millionths =
      static_cast<std::uint64_t>(size * million + 0.5);  // NOLINT(*-incorrect-roundings): checked below
  if (static_cast<double>(millionths) / million != size) return nullptr;
  // Without a branch on the number of digits, which the CPU could not predict.
  constexpr std::uint64_t zeros = 0x3030303030303030;
  const std::uint64_t whole = spread_digits(millionths / million);
  const std::uint64_t places = spread_digits(millionths % million) >> 16;
  const int leading_zeros = std::countr_zero(whole | std::uint64_t{1} << 56) / 8;
  const int last_place = 7 - std::countl_zero(places | 1) / 8;
  const std::array digits{(whole | zeros) >> 8 * leading_zeros, places | zeros};
  *out = '-';
  char* const start = out + (value < 0);
  char* const point = start + 8 - leading_zeros;
  std::memcpy(start, &digits.front(), sizeof digits.front());
  *point = '.';
  std::memcpy(point + 1, &digits.back(), sizeof digits.back());
  return point + 2 + last_place;
}

// Powers of ten up to 10^22 are exact, so each candidate is the double nearest to its decimal.
double shortest_of_half(arrow::util::Float16 half) {
  const double value = half.ToDouble();
  if (!half.is_finite() || half.is_zero()) return value;
  constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
  for (int places = -4;; ++places) {
    const double power = powers.at(static_cast<std::size_t>(std::abs(places)));
    const double scaled = places < 0 ? value / power : value * power;
    const double nearest = std::nearbyint(scaled);
    for (const double digits : {nearest, nearest < scaled ? nearest + 1 : nearest - 1}) {
      const double candidate = places < 0 ? digits * power : digits / power;
      if (arrow::util::Float16::FromDouble(candidate).bits() == half.bits()) return candidate;
    }
  }
}

}  // namespace

char* write_float(char* out, double value) {
  char* const end = write_few_places(out, value);
  return end ? end : write_shortest(out, value);
}

char* write_float(char* out, float value) {
  return write_shortest(out, value);
}

double widen_half(std::uint16_t bits) {
  static const std::vector<double> all = [] {
    std::vector<double> doubles(std::size_t{1} << 16);
    for (std::size_t each = 0; each < doubles.size(); ++each)
      doubles[each] = shortest_of_half(arrow::util::Float16::FromBits(static_cast<std::uint16_t>(each)));
    return doubles;
  }();
  return all[bits];
}

void append_decimal(std::string& text, std::string_view digits, std::size_t scale) {
  if (digits.starts_with('-')) {
    text += '-';
    digits.remove_prefix(1);
  }
  if (digits.size() <= scale) text.append(scale + 1 - digits.size(), '0');
  text += digits;
  if (scale > 0) text.insert(text.size() - scale, 1, '.');
}

Division divide_down(std::int64_t number, std::int64_t divisor) {
  const std::int64_t remainder = number % divisor;
  return {number / divisor - (remainder < 0), remainder < 0 ? remainder + divisor : remainder};
}

Instant Instant::of(std::int64_t count, std::int64_t units_per_second) {
  const auto [whole, rest] = divide_down(count, units_per_second);
  return {whole, rest * (nanoseconds_per_second / units_per_second)};
}

void append_date(std::string& text, std::int64_t days_since_1970) {
  // The calendar repeats every 400 years, and std::chrono's years have only 16 bits.
  const auto [cycles, days] = divide_down(days_since_1970, 146'097);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
  const std::int64_t year = static_cast<int>(date.year()) + 400 * cycles;
  if (year < 0 || year > 9999) text += year < 0 ? '-' : '+';
  append_padded(text, std::abs(year), 4);
  append_padded(text += '-', static_cast<unsigned>(date.month()), 2);
  append_padded(text += '-', static_cast<unsigned>(date.day()), 2);
}

void append_time_of_day(std::string& text, Instant time) {
  append_padded(text, time.seconds / 3600, 2);
  append_padded(text += ':', time.seconds / 60 % 60, 2);
  append_padded(text += ':', time.seconds % 60, 2);
  if (time.nanoseconds == 0) return;
  append_padded(text += '.', time.nanoseconds, 9);
  text.erase(text.find_last_not_of('0') + 1);
}

void append_timestamp(std::string& text, Instant time) {
  const auto [days, seconds] = divide_down(time.seconds, seconds_per_day);
  append_date(text, days);
  append_time_of_day(text += 'T', {seconds, time.nanoseconds});
}

void append_seconds(std::string& text, std::int64_t count, std::int64_t units_per_second) {
  append_decimal(text, std::to_string(count), std::to_string(units_per_second).size() - 1);
  if (units_per_second == 1) return;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
}

std::string_view text_of_bytes(std::string_view bytes, std::string& scratch) {
  if (is_utf8(bytes)) return bytes;
  const Digest digest = digest_of(bytes);
  scratch.clear();
  for (const std::uint64_t half : {digest.high, digest.low}) append_padded(scratch, half, 16, 16);
  return scratch;
}

void append_uuid(std::string& text, std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (at == 4 || at == 6 || at == 8 || at == 10) text += '-';
    append_padded(text, static_cast<unsigned char>(bytes[at]), 2, 16);
  }
}

}  // namespace stratfold
