// A float that is the same on every machine. Its header is slow to compile, so only the sources of the
// library `distributions` include this one.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <cstdlib>

#include "base/exact/fraction.hpp"

namespace stratfold {

constexpr int soft_float_bits = 113;
using SoftFloat = boost::multiprecision::number<
    boost::multiprecision::cpp_bin_float<soft_float_bits, boost::multiprecision::digit_base_2>,
    boost::multiprecision::et_off>;

// Numbers pass between Integer and SoftFloat in pieces of so many bits.
constexpr int piece_bits = 57;

inline SoftFloat to_soft_float(const Integer& value) {
  constexpr std::int64_t piece = std::int64_t{1} << piece_bits;
  SoftFloat total = 0;
  Integer rest = value;
  int shift = 0;
  for (; !rest.to_int64(); rest = rest / piece, shift += piece_bits)
    total += ldexp(SoftFloat((rest % piece).to_int64().value()), shift);
  return total + ldexp(SoftFloat(rest.to_int64().value()), shift);
}

inline SoftFloat to_soft_float(const Fraction& value) {
  return to_soft_float(value.numerator) / to_soft_float(value.denominator);
}

// Exact.
inline Fraction from_soft_float(const SoftFloat& value) {
  int exponent = 0;
  const SoftFloat upper = ldexp(frexp(abs(value), &exponent), piece_bits);
  const auto high = upper.convert_to<std::int64_t>();
  const auto low = ldexp(upper - high, piece_bits).convert_to<std::int64_t>();
  const Integer units = Integer::from_128((Int128{high} << piece_bits) + low) * value.sign();
  exponent -= 2 * piece_bits;
  Integer power = 1;
  for (int left = std::abs(exponent); left > 0; left -= piece_bits)
    power = power * (std::int64_t{1} << std::min(left, piece_bits));
  return exponent < 0 ? Fraction{units, power} : Fraction{units * power};
}

}  // namespace stratfold
