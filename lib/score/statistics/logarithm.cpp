#include "score/statistics/logarithm.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace stratfold {
namespace {

// Enough for 10^38, the greatest power that fits.
constexpr std::array<Uint128, 39> long_powers_of_ten = [] {
  std::array<Uint128, 39> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

constexpr Uint128 long_power_of_ten(int exponent) {
  return long_powers_of_ten[static_cast<std::size_t>(exponent)];
}

// ln(a / b) in units of 2^-bits, to the nearest, by the series of 2 atanh. For b <= a < 2^17.
constexpr Int128 ln_of_ratio(int a, int b, int bits) {
  constexpr int working_bits = 108;
  Int128 total = 0;
  Int128 power = (Int128{2} << working_bits) * (a - b) / (a + b);
  for (int n = 1; power > 0; n += 2) {
    total += power / n;
    power = power * (a - b) / (a + b) * (a - b) / (a + b);
  }
  return ((total >> (working_bits - bits - 1)) + 1) >> 1;
}

// Multiplying by `factor` brings any number with these nine leading bits to just above a power of two.
struct LnReduction {
  std::uint64_t factor;
  std::uint64_t logarithm;  // of 2^16 / factor, in units of 2^-64
};

constexpr std::array<LnReduction, 256> ln_reductions = [] {
  std::array<LnReduction, 256> table{};
  int leading_bits = 256;
  for (LnReduction& entry : table) {
    const int factor = ((1 << 24) + leading_bits - 1) / leading_bits;
    entry = {static_cast<std::uint64_t>(factor),
             static_cast<std::uint64_t>(ln_of_ratio(1 << 16, factor, 64))};
    ++leading_bits;
  }
  return table;
}();

// A positive value cut to 19 significant digits: digits * 10^exponent, with digits from 10^18 up.
struct LeadingDigits {
  static constexpr int length = 19;

  std::uint64_t digits = 0;
  int exponent = 0;

  [[gnu::always_inline]] static LeadingDigits of(Uint128 units, int scale) {
    const auto low = static_cast<std::uint64_t>(units);
    const auto high = static_cast<std::uint64_t>(units >> 64);
    const int bits = high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
    const int at_least = bits * 1233 >> 12;  // 1233 / 2^12 is just under log10(2)
    const int excess = at_least + (units >= long_power_of_ten(at_least)) - length;
    if (excess > 0) return {static_cast<std::uint64_t>(units / long_power_of_ten(excess)), excess - scale};
    return {low * static_cast<std::uint64_t>(long_power_of_ten(-excess)), excess - scale};
  }

  static LeadingDigits of(const Decimal& value) {
    LeadingDigits leading{0, value.exponent + static_cast<int>(value.digits.size()) - length};
    for (std::size_t i = 0; i < length; ++i) {
      const char digit = i < value.digits.size() ? value.digits[i] : '0';
      leading.digits = leading.digits * 10 + static_cast<std::uint64_t>(digit - '0');
    }
    return leading;
  }
};

// ln(1 + z) for z up to a little over 2^-8, both in units of 2^-64: seven terms of the series.
inline std::uint64_t ln_near_one(std::uint64_t z) {
  const auto times_z = [z](std::uint64_t value) {
    return static_cast<std::uint64_t>(Uint128{z} * value >> 64);
  };
  constexpr auto inverse = [](unsigned n) { return static_cast<std::uint64_t>((Uint128{1} << 64) / n); };
  std::uint64_t tail = inverse(6) - times_z(inverse(7));
  tail = inverse(5) - times_z(tail);
  tail = inverse(4) - times_z(tail);
  tail = inverse(3) - times_z(tail);
  tail = inverse(2) - times_z(tail);
  return z - times_z(times_z(tail));
}

[[gnu::always_inline]] inline Int128 ln_of_leading(LeadingDigits value) {
  // These have 16 more bits, since an exponent multiplies their error.
  constexpr Int128 ln_two = ln_of_ratio(2, 1, 80);
  constexpr Int128 ln_ten = ln_of_ratio(10, 1, 80);
  const int shift = std::countl_zero(value.digits);
  const std::uint64_t mantissa = value.digits << shift;
  const LnReduction& reduction = ln_reductions[(mantissa >> 55) - 256];
  // The product is 2^79 (1 + z), and the cast drops the 1.
  const auto z = static_cast<std::uint64_t>(Uint128{mantissa} * reduction.factor >> 15);
  const Int128 binary =
      ((ln_ten * value.exponent + ln_two * (63 - shift)) >> 16) + reduction.logarithm + ln_near_one(z);
  // Times 10^17 / 2^64, with the twos cancelled so that it fits.
  constexpr auto fives = static_cast<std::int64_t>(long_power_of_ten(logarithm_scale) >> logarithm_scale);
  return (((binary * fives) >> (63 - logarithm_scale)) + 1) >> 1;
}

BigNumber one_plus_signed(const Number& x, int sign) {
  return BigNumber{1} + to_big(x) * BigNumber{sign};
}

// ln(1 + sign * x), where that sum is positive.
Int128 ln_of_one_plus_signed(const Number& x, int sign) {
  if (!x.huge) [[likely]] {
    const auto [units, scale] = x.scaled();
    if (scale >= 0 && scale < std::ssize(long_powers_of_ten)) [[likely]]
      return ln_of_leading(
          LeadingDigits::of(long_power_of_ten(scale) + static_cast<Uint128>(units * sign), scale));
    // For an x under 10^-19 the steps give 0 too, but slowly.
    if (abs(x.scaled()) < Scaled{1, LeadingDigits::length}) return 0;
  }
  return ln_of_leading(LeadingDigits::of(to_decimal(one_plus_signed(x, sign))));
}

}  // namespace

Int128 logarithm(const Number& x) {
  if (x.huge) return ln_of_leading(LeadingDigits::of(*x.decimal));
  const auto [units, scale] = x.scaled();
  return ln_of_leading(LeadingDigits::of(static_cast<Uint128>(units), scale));
}

Int128 logarithm_of_one_plus(const Number& x) {
  return ln_of_one_plus_signed(x, 1);
}

LogLoss log_loss(const Number& p, bool happened) {
  constexpr std::int64_t least = 22;                        // -ln(1 - 2^-52)
  constexpr std::int64_t most = 3'604'365'338'911'715'609;  // -ln(2^-52)
  Int128 loss = 0;
  if (!p.wide && p.scale <= LeadingDigits::length) [[likely]] {
    // Chosen without a branch, which would be wrong half the time.
    const auto units = static_cast<std::uint64_t>(p.units);
    const std::array<std::uint64_t, 2> outcomes{
        static_cast<std::uint64_t>(long_power_of_ten(p.scale)) - units, units};
    if (outcomes[happened] == 0) return {most, true};
    loss = -ln_of_leading(LeadingDigits::of(outcomes[happened], p.scale));
  } else {
    if (!p.huge && p.scaled() == Scaled{happened ? 0 : 1}) return {most, true};
    loss = happened ? -logarithm(p) : -ln_of_one_plus_signed(p, -1);
  }
  if (loss < most - 1) [[likely]]
    return {std::max(static_cast<std::int64_t>(loss), least), false};
  if (loss > most + 1) return {most, true};
  // Too near the limit for the logarithm to tell the side.
  const BigNumber outcome = happened ? to_big(p) : one_plus_signed(p, -1);
  return {std::min(static_cast<std::int64_t>(loss), most),
          outcome * BigNumber{std::int64_t{1} << 52} < BigNumber{1}};
}

}  // namespace stratfold
