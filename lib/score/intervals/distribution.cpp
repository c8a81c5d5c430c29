#include "score/intervals/distribution.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <cstdlib>

namespace stratfold {
namespace {

// The widest for which Boost.Math has its quick rational approximations.
constexpr int soft_float_bits = 113;
using SoftFloat = boost::multiprecision::number<
    boost::multiprecision::cpp_bin_float<soft_float_bits, boost::multiprecision::digit_base_2>,
    boost::multiprecision::et_off>;

// The arguments are sound, and the messages about unsound ones are slow to compile.
namespace policies = boost::math::policies;
using Unchecked = policies::policy<
    policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::overflow_error<policies::ignore_error>, policies::evaluation_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>>;

SoftFloat to_soft_float(const Integer& value) {
  const auto small = value.to_int64();
  return small ? SoftFloat(*small) : SoftFloat(value.to_string());
}

SoftFloat to_soft_float(const Fraction& value) {
  return to_soft_float(value.numerator) / to_soft_float(value.denominator);
}

// Exact, for a value that is not negative.
Fraction from_soft_float(const SoftFloat& value) {
  constexpr int step = 57;
  int exponent = 0;
  const SoftFloat upper = ldexp(frexp(value, &exponent), step);
  const auto high = upper.convert_to<std::int64_t>();
  const auto low = ldexp(upper - high, step).convert_to<std::int64_t>();
  const Integer units = Integer::from_128((Int128{high} << step) + low);
  exponent -= 2 * step;
  Integer power = 1;
  for (int left = std::abs(exponent); left > 0; left -= step)
    power = power * (std::int64_t{1} << std::min(left, step));
  return exponent < 0 ? Fraction{units, power} : Fraction{units * power};
}

// One incomplete beta function serves both distributions: t with 2^120 degrees of freedom is normal in every
// digit.
SoftFloat both_tails(const SoftFloat& squared_statistic, DegreesOfFreedom freedom) {
  const SoftFloat degrees = freedom ? SoftFloat(*freedom) : ldexp(SoftFloat(1), 120);
  const SoftFloat total = degrees + squared_statistic;
  const SoftFloat half = ldexp(SoftFloat(1), -1);
  return squared_statistic < degrees
             ? boost::math::ibetac(half, degrees * half, squared_statistic / total, Unchecked())
             : boost::math::ibeta(degrees * half, half, degrees / total, Unchecked());
}

}  // namespace

Fraction two_sided_p(const Fraction& squared_statistic, DegreesOfFreedom freedom) {
  const SoftFloat least = ldexp(SoftFloat(1), -6700);  // about 10^-2017
  return from_soft_float(std::max(both_tails(to_soft_float(squared_statistic), freedom), least));
}

// Boost's own quantile() would double the time that this file takes to compile.
Fraction critical_value(const Fraction& level, DegreesOfFreedom freedom) {
  const SoftFloat tails = to_soft_float(Fraction{1} - level);
  if (tails >= 1) return {};
  std::uintmax_t steps = 2000;
  const auto bracket = boost::math::tools::bracket_and_solve_root(
      [&](const SoftFloat& statistic) { return both_tails(statistic * statistic, freedom) - tails; },
      SoftFloat(2), SoftFloat(2), false, boost::math::tools::eps_tolerance<SoftFloat>(soft_float_bits - 10),
      steps, Unchecked());
  return from_soft_float(bracket.second);
}

Fraction approximate_root(const Fraction& square) {
  return from_soft_float(sqrt(to_soft_float(square)));
}

}  // namespace stratfold
