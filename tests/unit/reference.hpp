// The plain rational arithmetic that the library is compared with.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <string>

#include "base/exact/number.hpp"
#include "split/methods/random.hpp"

namespace stratfold::testing {

using Whole =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Rational =
    boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, boost::multiprecision::et_off>;

inline Whole whole(const Integer& value) {
  return Whole(value.to_string());
}

inline Rational rational(const Fraction& value) {
  return Rational(whole(value.numerator)) / Rational(whole(value.denominator));
}

inline Whole floor_of(const Rational& value) {
  const Whole quotient = numerator(value) / denominator(value);
  return Rational(quotient) > value ? quotient - 1 : quotient;
}

// A number's text and its value, built side by side.
struct Sampled {
  std::string text;
  Rational value;
};

inline Sampled random_number(Random& random, std::uint64_t max_digits, std::uint64_t max_exponent) {
  const std::uint64_t digits = 1 + random.below(max_digits);
  const std::uint64_t point = random.below(digits + 2);
  const std::uint64_t zeros = random.below(3) == 0 ? random.below(digits) : 0;
  const bool nines = random.below(8) == 0;
  std::string text;
  Whole units = 0;
  for (std::uint64_t i = 0; i <= digits; ++i) {
    if (i == point) text += '.';
    if (i == digits) break;
    const std::uint64_t digit = i < zeros ? 0 : nines ? 9 : random.below(10);
    text += static_cast<char>('0' + digit);
    units = units * 10 + digit;
  }
  int exponent = point <= digits ? static_cast<int>(point) - static_cast<int>(digits) : 0;
  if (max_exponent > 0 && random.below(2) == 0) {
    const int written = static_cast<int>(random.below(2 * max_exponent + 1)) - static_cast<int>(max_exponent);
    text += "e" + std::to_string(written);
    exponent += written;
  }
  const Whole power = pow(Whole(10), static_cast<unsigned>(std::abs(exponent)));
  const Rational value = exponent < 0 ? Rational(units) / Rational(power) : Rational(units * power);
  return random.below(2) == 0 ? Sampled{text, value} : Sampled{"-" + text, -value};
}

}  // namespace stratfold::testing
