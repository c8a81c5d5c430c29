// Boost.Math has these functions, but computes constants before main, and in a software float takes half a
// millisecond for each value. With whole degrees of freedom, arithmetic and square roots are enough.
#include "score/intervals/distribution.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "score/intervals/soft_float.hpp"

namespace stratfold {
namespace {

// 2^-6700 is about 10^-2017.
constexpr int least_p_exponent = -6700;

bool is_negligible(const SoftFloat& term, const SoftFloat& total) {
  return ldexp(term, soft_float_bits) <= total;
}

// The square of Gamma((n + 1) / 2) / Gamma(n / 2), by Brouncker's continued fraction. That converges quickly
// for a large n, to which a small one is first stepped up.
SoftFloat squared_gamma_ratio(SoftFloat n) {
  SoftFloat above = 1;
  SoftFloat below = 1;
  for (; n < 200; n += 2) {
    above *= n;
    below *= n + 1;
  }
  const SoftFloat x = 2 * n - 1;
  SoftFloat rest = 0;
  for (int odd = 25; odd > 0; odd -= 2) rest = odd * odd / (2 * x + rest);
  return (x + rest) / 4 * (above * above) / (below * below);
}

}  // namespace

class StudentT::Curve {
 public:
  // With 2^120 degrees of freedom, t is normal in every digit.
  explicit Curve(DegreesOfFreedom degrees)
      : power_(degrees ? Uint128{*degrees} + 1 : Uint128{1} << 120),
        degrees_(degrees ? SoftFloat(*degrees) : ldexp(SoftFloat(1), 120)),
        squared_peak_(squared_gamma_ratio(degrees_) * squared_gamma_ratio(1) / degrees_) {}

  // The square of the density at a statistic whose square is given. It is the peak's over (1 + square /
  // degrees)^(degrees + 1). That power is kept less 1, so that a tiny ratio loses no digits.
  SoftFloat squared_density(const SoftFloat& square) const {
    const SoftFloat ratio = square / degrees_;
    SoftFloat growth = 0;
    for (int bit = significant_bits(power_); bit-- > 0;) {
      growth *= growth + 2;
      if ((power_ >> bit) % 2 == 1) growth += ratio + growth * ratio;
      if (growth > ldexp(SoftFloat(1), -8 * least_p_exponent)) return 0;
    }
    return squared_peak_ / (growth + 1);
  }

  SoftFloat both_tails(const SoftFloat& square) const {
    const SoftFloat rectangle = 2 * sqrt(square * squared_density(square));
    if (square < 16 && square < degrees_) return 1 - rectangle * middle_series(square);
    return rectangle * (1 / square + 1 / degrees_) * tail_fraction(square);
  }

 private:
  // The hypergeometric series 2F1((degrees + 1) / 2, 1; 3 / 2; square / (degrees + square)).
  SoftFloat middle_series(const SoftFloat& square) const {
    const SoftFloat ratio = square / (degrees_ + square);
    SoftFloat total = 1;
    SoftFloat term = 1;
    for (unsigned odd = 1; !is_negligible(term, total); odd += 2) {
      term = term * (degrees_ + odd) * ratio / (odd + 2);
      total += term;
    }
    return total;
  }

  // Gauss's continued fraction for 2F1(1 / 2, 1; degrees / 2 + 1; -degrees / square). Its denominators are
  // multiplied out, so that a step needs no division.
  SoftFloat tail_fraction(const SoftFloat& square) const {
    const SoftFloat ratio = degrees_ / square;
    std::pair<SoftFloat, SoftFloat> above{0, degrees_};  // the last two convergents' numerators
    std::pair<SoftFloat, SoftFloat> below{1, degrees_};
    SoftFloat gap = degrees_;  // between those convergents, times both their denominators
    for (unsigned step = 1; !is_negligible(gap, above.second * below.first); ++step) {
      const SoftFloat older = (degrees_ + (step - 1)) * step * ratio;
      const SoftFloat newer = degrees_ + 2 * step;
      above = {above.second, above.second * newer + above.first * older};
      below = {below.second, below.second * newer + below.first * older};
      gap *= older;
    }
    return above.second / below.second;
  }

  Uint128 power_;
  SoftFloat degrees_;
  SoftFloat squared_peak_;
};

StudentT::StudentT(DegreesOfFreedom degrees) : curve_(std::make_shared<const Curve>(degrees)) {}

Fraction StudentT::two_sided_p(const Fraction& squared_statistic) const {
  return from_soft_float(
      std::max(curve_->both_tails(to_soft_float(squared_statistic)), ldexp(SoftFloat(1), least_p_exponent)));
}

// The tails are convex, so Newton's method from below never overshoots.
Fraction StudentT::critical_value(const Fraction& level) const {
  const SoftFloat tails = to_soft_float(Fraction{1} - level);
  SoftFloat statistic = 0;
  for (SoftFloat next = 1; curve_->both_tails(next * next) > tails; next *= 2) statistic = next;
  for (SoftFloat step = statistic + 1; ldexp(step, 60) > statistic + 1; statistic += step) {
    const SoftFloat square = statistic * statistic;
    step = (curve_->both_tails(square) - tails) / (2 * sqrt(curve_->squared_density(square)));
  }
  return from_soft_float(statistic);
}

// The chances are relative to that of the middle count, and are taken from there down.
std::uint64_t rank_around_median(std::uint64_t count, const Fraction& level) {
  const SoftFloat tails = to_soft_float(Fraction{1} - level);
  std::vector<SoftFloat> chances{1};
  SoftFloat half = count % 2 == 0 ? SoftFloat(1) / 2 : SoftFloat(1);
  std::uint64_t rank = count / 2;
  for (; rank > 0 && !is_negligible(chances.back(), tails); --rank) {
    chances.push_back(chances.back() * rank / (count - rank + 1));
    half += chances.back();
  }
  // A tail may be exactly the most allowed, as at a level of 75%, and rounding must not put it over.
  const SoftFloat most = tails * half * (1 + ldexp(SoftFloat(1), 24 - soft_float_bits));
  for (SoftFloat tail = 0; chances.size() > 1 && (tail += chances.back()) <= most; chances.pop_back()) ++rank;
  return rank;
}

Fraction approximate_root(const Fraction& square) {
  return from_soft_float(sqrt(to_soft_float(square)));
}

}  // namespace stratfold
