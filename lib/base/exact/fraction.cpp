#include "base/exact/fraction.hpp"

#include <algorithm>
#include <array>

#include "base/exact/powers.hpp"

namespace stratfold {
namespace {

Fraction reduced(const Fraction& value) {
  const Integer common = gcd(abs(value.numerator), value.denominator);
  return {value.numerator / common, value.denominator / common};
}

// The quick way for a report of millions of rows. Nothing unless the value is not negative, and every step
// fits in 64 bits.
std::optional<std::string> short_decimal_text(const Fraction& value, int places) {
  const std::optional<std::int64_t> above = value.numerator.to_int64();
  const std::optional<std::int64_t> below = value.denominator.to_int64();
  std::int64_t scaled = 0;
  if (!above || !below || *above < 0 || places > max_short_power ||
      __builtin_mul_overflow(*above, short_power(places), &scaled))
    return std::nullopt;
  const std::int64_t remainder = scaled % *below;
  auto units = static_cast<std::uint64_t>(scaled / *below) + (remainder >= *below - remainder);
  std::array<char, 24> text{};
  char* const end = text.data() + text.size();
  char* first = end;
  for (int place = -places; place <= 0 || units > 0; ++place, units /= 10) {
    if (place == 0 && places > 0) *--first = '.';
    *--first = static_cast<char>('0' + units % 10);
  }
  return std::string(first, end);
}

}  // namespace

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.denominator == b.denominator) return {a.numerator + b.numerator, a.denominator};
  return {a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator};
}

Fraction operator-(const Fraction& a, const Fraction& b) {
  return a + Fraction{-b.numerator, b.denominator};
}

Fraction operator*(const Fraction& a, const Fraction& b) {
  return {a.numerator * b.numerator, a.denominator * b.denominator};
}

Fraction operator/(const Fraction& a, const Fraction& b) {
  return {a.numerator * b.denominator, a.denominator * b.numerator};
}

std::strong_ordering operator<=>(const Fraction& a, const Fraction& b) {
  return a.numerator * b.denominator <=> b.numerator * a.denominator;
}

Integer round(const Fraction& value, Rounding rounding) {
  if (rounding == Rounding::down) return value.numerator / value.denominator;
  if (rounding == Rounding::up) return divide_up(value.numerator, value.denominator);
  return (value.numerator * 2 + value.denominator) / (value.denominator * 2);
}

Fraction sum(std::vector<Fraction> terms) {
  std::sort(terms.begin(), terms.end(),
            [](const Fraction& a, const Fraction& b) { return a.denominator < b.denominator; });
  std::vector<Fraction> sums;
  for (Fraction& term : terms) {
    if (!sums.empty() && sums.back().denominator == term.denominator) {
      sums.back().numerator += term.numerator;
    } else {
      sums.push_back(std::move(term));
    }
  }
  for (std::size_t step = 1; step < sums.size(); step *= 2) {
    for (std::size_t i = 0; i + step < sums.size(); i += 2 * step) sums[i] = sums[i] + sums[i + step];
  }
  return sums.empty() ? Fraction{} : std::move(sums.front());
}

std::string fraction_text(const Fraction& value) {
  const auto [numerator, denominator] = reduced(value);
  return denominator == 1 ? numerator.to_string() : numerator.to_string() + "/" + denominator.to_string();
}

std::string units_text(const Integer& units, int places) {
  std::string text = abs(units).to_string();
  const auto decimals = static_cast<std::size_t>(places);
  if (text.size() <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
  if (decimals > 0) text.insert(text.size() - decimals, 1, '.');
  return units < 0 ? "-" + text : text;
}

std::string decimal_text(const Fraction& value, int places) {
  if (std::optional<std::string> text = short_decimal_text(value, places)) return std::move(*text);
  return units_text(round(value * Fraction{Integer::power_of_ten(places)}, Rounding::nearest), places);
}

std::optional<std::string> terminating_text(const Fraction& value) {
  Integer rest = reduced(value).denominator;
  int places = 0;
  for (const int prime : {2, 5}) {
    int times = 0;
    for (; rest % prime == 0; ++times) rest = rest / prime;
    places = std::max(places, times);
  }
  if (rest != 1) return std::nullopt;
  return decimal_text(value, places);
}

}  // namespace stratfold
