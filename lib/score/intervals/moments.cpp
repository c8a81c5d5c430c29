#include "score/intervals/moments.hpp"

namespace stratfold {
namespace {

constexpr int limb_bits = 62;
constexpr std::int64_t limb_base = std::int64_t{1} << limb_bits;

// A whole number that is not negative, the lowest limb first.
template <std::size_t size>
using Limbs = std::array<std::uint64_t, size>;

template <std::size_t a_size, std::size_t b_size>
Limbs<a_size + b_size> multiply_limbs(const Limbs<a_size>& a, const Limbs<b_size>& b) {
  Limbs<a_size + b_size> product{};
  for (std::size_t i = 0; i < a_size; ++i) {
    Uint128 carry = 0;
    for (std::size_t j = 0; j < b_size; ++j, carry >>= limb_bits) {
      carry += Uint128{a[i]} * b[j] + product[i + j];
      product[i + j] = static_cast<std::uint64_t>(carry) % limb_base;
    }
    product[i + b_size] = static_cast<std::uint64_t>(carry);
  }
  return product;
}

}  // namespace

void PowerSums::add(const BigNumber& value, std::uint64_t times) {
  BigNumber term{times};
  for (std::size_t power = 0; power <= most_power; ++power) {
    if (power > 0) term = term * value;
    sums_[power] = sums_[power] + term;
  }
}

void PowerSums::merge(const PowerSums& other) {
  for (std::size_t power = 0; power <= most_power; ++power) sums_[power] = sums_[power] + other.sums_[power];
}

// The binomial theorem, a row of Pascal's triangle at a time.
PowerSums PowerSums::mapped(const BigNumber& offset, const BigNumber& factor) const {
  PowerSums result = *this;
  auto& sums = result.sums_;
  for (std::size_t round = 1; round <= most_power; ++round) {
    for (std::size_t power = most_power; power >= round; --power)
      sums[power] = sums[power] * factor + sums[power - 1] * offset;
  }
  return result;
}

std::pair<Fraction, Fraction> PowerSums::central() const {
  const PowerSums about_mean = mapped(BigNumber{} - sums_[1], sums_[0]);
  const Fraction squared_count = (sums_[0] * sums_[0]).fraction();
  return {about_mean.sums_[2].fraction() / squared_count,
          about_mean.sums_[4].fraction() / (squared_count * squared_count)};
}

void Moments::add(const Amount& value, UpTo powers) {
  ++count_;
  value.add_to(sum_);
  value.add_to(squares_, value);
  if (powers == UpTo::squares) return;
  if (const std::optional<Scaled> scaled = value.scaled()) return add_higher_powers(*scaled);
  if (by_limb_.empty()) by_limb_.resize(1);
  const Amount square = value * value;
  square.add_to(by_limb_.front().cubes, value);
  square.add_to(by_limb_.front().fourth_powers, square);
}

void Moments::add_higher_powers(const Scaled& value) {
  const auto add_limbs = [&](const auto& limbs) {
    const auto square = multiply_limbs(limbs, limbs);
    const auto cube = multiply_limbs(square, limbs);
    const auto fourth = multiply_limbs(square, square);
    const std::int64_t sign = value.units < 0 ? -1 : 1;
    if (by_limb_.size() < fourth.size()) by_limb_.resize(fourth.size());
    for (std::size_t i = 0; i < cube.size(); ++i)
      by_limb_[i].cubes.add_short(sign * static_cast<std::int64_t>(cube[i]), 3 * value.scale);
    for (std::size_t i = 0; i < fourth.size(); ++i)
      by_limb_[i].fourth_powers.add_short(static_cast<std::int64_t>(fourth[i]), 4 * value.scale);
  };
  const auto size = static_cast<Uint128>(abs(value).units);
  const std::uint64_t low = static_cast<std::uint64_t>(size) % limb_base;
  if (size >= limb_base) return add_limbs(Limbs<2>{low, static_cast<std::uint64_t>(size >> limb_bits)});
  if (low >> limb_bits / 2 != 0) return add_limbs(Limbs<1>{low});
  if (by_limb_.empty()) by_limb_.resize(1);
  const auto units = static_cast<std::int64_t>(value.units);
  const std::int64_t square = units * units;
  by_limb_.front().cubes.add(Int128{square} * units, 3 * value.scale);
  by_limb_.front().fourth_powers.add(Int128{square} * square, 4 * value.scale);
}

void Moments::merge(const Moments& other) {
  count_ += other.count_;
  sum_.merge(other.sum_);
  squares_.merge(other.squares_);
  by_limb_.resize(std::max(by_limb_.size(), other.by_limb_.size()));
  for (std::size_t i = 0; i < other.by_limb_.size(); ++i) {
    by_limb_[i].cubes.merge(other.by_limb_[i].cubes);
    by_limb_[i].fourth_powers.merge(other.by_limb_[i].fourth_powers);
  }
}

PowerSums Moments::power_sums() const {
  BigNumber cubes;
  BigNumber fourth_powers;
  for (std::size_t i = by_limb_.size(); i-- > 0;) {
    cubes = cubes * BigNumber{limb_base} + by_limb_[i].cubes.value();
    fourth_powers = fourth_powers * BigNumber{limb_base} + by_limb_[i].fourth_powers.value();
  }
  PowerSums all;
  all.sums_ = {BigNumber{count_}, sum_.value(), squares_.value(), cubes, fourth_powers};
  return all;
}

}  // namespace stratfold
