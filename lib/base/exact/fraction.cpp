#include "base/exact/fraction.hpp"

#include <algorithm>

namespace stratfold {
namespace {

Fraction reduced(const Fraction& value) {
  const Integer common = gcd(abs(value.numerator), value.denominator);
  return {value.numerator / common, value.denominator / common};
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
