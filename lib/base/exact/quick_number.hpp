// Reads numbers eight bytes at a time. parse_quickly takes the usual ones, such as -12.5 or
// 0.30000000000000004, with no branch on a digit; parse_any_spelling is a little slower and takes all that
// printf commonly writes. Whatever they decline goes to parse_decimal, which is the definition.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/exact/number.hpp"
#include "base/exact/powers.hpp"

namespace stratfold {
namespace quick {

static_assert(std::endian::native == std::endian::little, "the first byte of text must be the lowest");

constexpr std::uint64_t each_byte(unsigned char byte) {
  return std::uint64_t{0x0101010101010101} * byte;
}

inline std::uint64_t load(const char* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// The `count` bytes (0 to 8) before `end` as digit values, zeros in front: "12" is 0 0 0 0 0 0 1 2.
inline std::uint64_t digits_before(const char* end, unsigned count) {
  static constexpr std::array<std::uint64_t, 9> last_bytes = [] {
    std::array<std::uint64_t, 9> masks{};
    for (unsigned n = 1; n <= 8; ++n) masks[n] = ~std::uint64_t{0} << (64 - 8 * n);
    return masks;
  }();
  return (load(end - 8) ^ each_byte('0')) & last_bytes[count];
}

// The top bit of each byte that is above 9. Past the first such byte there may be false alarms.
inline std::uint64_t non_digits(std::uint64_t digits) {
  return ((digits + each_byte(0x76)) | digits) & each_byte(0x80);
}

// Eight digit values become pairs, then fours, then one number.
inline std::uint64_t value_of(std::uint64_t digits) {
  digits = (digits * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
  digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
  return digits * (1 + (std::uint64_t{10000} << 32)) >> 32;
}

// 1 to 8 bytes. The digits before the mark move up over it: 0 0 0 1 2 . 5 0 becomes 0 0 0 0 1 2 5 0.
[[gnu::always_inline]] inline bool parse_short(const char* end, unsigned length, char mark, Number& result,
                                               bool& marked) {
  std::uint64_t digits = digits_before(end, length);
  const std::uint64_t odd = non_digits(digits);
  if (odd != 0) {
    const auto below_mark = static_cast<unsigned>(std::countr_zero(odd)) - 7;
    if ((odd & (odd - 1)) != 0 || static_cast<char>(digits >> below_mark) != (mark ^ '0') || length == 1)
      return false;
    const std::uint64_t through_mark = odd ^ (odd - 1);
    digits ^= (digits ^ digits << 8) & through_mark;
    result.scale = static_cast<int>(7 - below_mark / 8);
    marked = true;
  }
  result.units = static_cast<std::int64_t>(value_of(digits));
  return true;
}

// Over 8 bytes: up to 7 digits, a mark and up to 24 decimals, or digits alone; 18 significant ones at most.
[[gnu::always_inline]] inline bool parse_long(const char* begin, const char* end, char mark, Number& result,
                                              bool& marked) {
  auto tail = static_cast<unsigned>(end - begin);
  std::uint64_t whole = 0;
  if (const std::uint64_t odd = non_digits(load(begin) ^ each_byte('0')); odd != 0) {
    const auto before = static_cast<unsigned>(std::countr_zero(odd)) / 8;
    if (begin[before] != mark) return false;
    whole = value_of(digits_before(begin + before, before));
    tail -= before + 1;
    result.scale = static_cast<int>(tail);
    if (whole != 0 && before + tail > max_short_power) return false;
    marked = true;
  }
  if (tail > 24) return false;
  const unsigned low_count = std::min(tail, 8U);
  const unsigned middle_count = std::min(tail - low_count, 8U);
  const std::uint64_t low = digits_before(end, low_count);
  const std::uint64_t middle = digits_before(end - 8, middle_count);
  std::uint64_t units = value_of(middle) * 100'000'000 + value_of(low);
  if ((non_digits(low) | non_digits(middle)) != 0) return false;
  if (tail > 16) {
    const std::uint64_t high = digits_before(end - 16, tail - 16);
    if (non_digits(high) != 0 || value_of(high) > 99) return false;
    units += value_of(high) * 10'000'000'000'000'000;
  }
  result.units = static_cast<std::int64_t>(whole) * powers_of_ten[std::min<unsigned>(tail, max_short_power)] +
                 static_cast<std::int64_t>(units);
  return true;
}

// Appends the digits at `at` to `units`, and moves past them. Stops early if there might be too many.
[[gnu::always_inline]] inline void take_digits(const char*& at, const char* end, Uint128& units) {
  while (units >> 96 == 0) {  // 2^96 * 10^8 has 37 digits
    const std::uint64_t digits = load(at) ^ each_byte('0');
    const std::uint64_t odd = non_digits(digits);
    if (odd != 0 || end - at <= 8) {
      const auto count =
          std::min(static_cast<unsigned>(std::countr_zero(odd)) / 8, static_cast<unsigned>(end - at));
      at += count;
      units = units * static_cast<std::uint64_t>(powers_of_ten[count]) + value_of(digits_before(at, count));
      return;
    }
    units = units * 100'000'000 + value_of(digits);
    at += 8;
  }
}

// All of the text must be an e, perhaps a sign, and one to three digits.
[[gnu::always_inline]] inline bool parse_exponent(const char* at, const char* end, int& exponent) {
  const bool negative = at[1] == '-';
  const std::ptrdiff_t count = end - at - 1 - (negative | (at[1] == '+'));
  if ((*at | 0x20) != 'e' || count < 1 || count > 3) return false;
  const std::uint64_t digits = digits_before(end, static_cast<unsigned>(count));
  exponent = (static_cast<int>(value_of(digits)) ^ -int{negative}) + negative;
  return non_digits(digits) == 0;
}

}  // namespace quick

// Reads numbers of up to 8 bytes and a sign that all have the same places, such as prices or counts. Knowing
// where the mark is saves half the work of parse_quickly, which reads the same value.
class FixedPlaces {
 public:
  // From 0, for no mark, to 7.
  FixedPlaces(int places, char mark)
      : places_(places),
        mark_byte_(places == 0 ? 0 : std::uint64_t{0xff} << (56 - 8 * places)),
        mark_bits_(quick::each_byte(static_cast<unsigned char>(mark ^ '0')) & mark_byte_),
        before_mark_(places == 0 ? 0 : (mark_byte_ & -mark_byte_) - 1) {}

  [[gnu::always_inline]] bool parse(const char* begin, const char* end, Number& result) const {
    const std::int64_t negative = *begin == '-';
    const auto length = static_cast<std::size_t>(end - begin - negative);
    if (length - 1 >= 8) return false;
    const std::uint64_t digits = quick::digits_before(end, static_cast<unsigned>(length)) ^ mark_bits_;
    if ((quick::non_digits(digits) | (digits & mark_byte_)) != 0) return false;
    const auto units = static_cast<std::int64_t>(quick::value_of(digits + (digits & before_mark_) * 255));
    result = {(units ^ -negative) + negative, places_};
    return true;
  }

 private:
  int places_;
  std::uint64_t mark_byte_;
  std::uint64_t mark_bits_;
  std::uint64_t before_mark_;
};

// The 16 bytes before `begin` and the byte at `end` must be readable. Sets `marked` on meeting the mark.
[[gnu::always_inline]] inline bool parse_quickly(const char* begin, const char* end, char mark,
                                                 Number& result, bool& marked) {
  const bool negative = *begin == '-';
  begin += negative;
  if (end <= begin) return false;
  Number number;
  if (end - begin <= 8 ? !quick::parse_short(end, static_cast<unsigned>(end - begin), mark, number, marked)
                       : !quick::parse_long(begin, end, mark, number, marked)) {
    return false;
  }
  const std::int64_t sign = -std::int64_t{negative};
  result = {(number.units ^ sign) - sign, number.scale};
  return true;
}

// The same, but the 8 bytes from `end` must be readable too. Takes any number of up to 29 significant digits
// and 64 bytes whose exponent has at most three digits.
[[gnu::always_inline]] inline bool parse_any_spelling(const char* at, const char* end, char mark,
                                                      Number& result, bool& marked) {
  const bool negative = *at == '-';
  at += negative | (*at == '+');
  if (end <= at || end - at > 64) return false;
  const char* const begin = at;
  Uint128 units = 0;
  if (const auto first = static_cast<unsigned char>(*at - '0'); first <= 9 && at[1] == mark) {
    units = first;
    ++at;
  } else {
    quick::take_digits(at, end, units);
  }
  int scale = 0;
  const bool has_mark = at < end && *at == mark;
  if (has_mark) {
    const char* const decimals = ++at;
    quick::take_digits(at, end, units);
    scale = static_cast<int>(at - decimals);
  }
  int exponent = 0;
  if (at - begin == has_mark || (at < end && !quick::parse_exponent(at, end, exponent))) return false;
  const Int128 sign = -std::int64_t{negative};
  result = to_number(Scaled{(static_cast<Int128>(units) ^ sign) - sign, scale - exponent});
  marked |= has_mark;
  return true;
}

}  // namespace stratfold
