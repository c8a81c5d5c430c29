// The arithmetic of a row, against plain rationals, on both sides of what 128 bits can hold.
#include "score/statistics/amount.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

#include "base/exact/figure.hpp"
#include "reference.hpp"
#include "score/statistics/distributions.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold::testing {
namespace {

constexpr std::array<std::pair<unsigned, unsigned>, 5> amount_sizes{
    {{3, 0}, {18, 0}, {19, 22}, {37, 3}, {45, 60}}};

Decimal decimal_of(const Sampled& sample) {
  Decimal value;
  BOOST_REQUIRE(parse_decimal(sample.text, DecimalMark::point, value) == NumberFault::none);
  return value;
}

Rational exact_value(const BigNumber& value) {
  return rational(value.fraction());
}

Rational rounded_up_at_guard(const Rational& value) {
  const Whole guard = pow(Whole(10), guard_places);
  return Rational(-floor_of(-value * guard)) / Rational(guard);
}

BOOST_AUTO_TEST_SUITE(amounts)

BOOST_AUTO_TEST_CASE(arithmetic_agrees_with_the_reference) {
  Random random(4);
  for (const auto& [digits, exponent] : amount_sizes) {
    for (int trial = 0; trial < 100; ++trial) {
      const Sampled x = random_number(random, digits, exponent);
      const Sampled y = random_number(random, digits, exponent);
      const Amount a(to_number(decimal_of(x)));
      const Amount b(to_number(decimal_of(y)));
      BOOST_TEST_INFO_SCOPE(x.text << " and " << y.text);
      BOOST_TEST(exact_value((a + b).big()) == x.value + y.value);
      BOOST_TEST(exact_value(abs(a - b).big()) == abs(x.value - y.value));
      BOOST_TEST((a < b) == (x.value < y.value));
      BOOST_TEST(((a - b).ordinal() < a.ordinal()) == (y.value > 0));
      ExactSum product;
      (a * a).add_to(product, abs(b));
      BOOST_TEST(exact_value(product.value()) == x.value * x.value * abs(y.value));
      if (b.is_zero()) continue;
      RowAmounts quotient;
      quotient.put_quotient(0, abs(a), abs(b));
      Rational total;
      for (const RowAmounts::Piece& piece : quotient.pieces()) total += exact_value(piece.amount.big());
      BOOST_TEST(total == rounded_up_at_guard(abs(x.value / y.value)));
    }
  }
}

BOOST_AUTO_TEST_CASE(each_quotient_of_a_guarded_sum_is_rounded_up) {
  GuardedSum sum;
  Rational expected;
  for (const int zeros : {0, 9, 18, 19, 40}) {
    const Integer size = Integer::power_of_ten(zeros);
    sum.add(size * 5, size * 2, size * 7 + 2);
    expected += rounded_up_at_guard(rational({size * size * 10, size * 7 + 2}));
  }
  BOOST_TEST(exact_value(sum.value()) == expected);
}

BOOST_AUTO_TEST_CASE(weighted_values_ascend_with_their_total_weights) {
  Random random(5);
  for (const auto& [digits, exponent] : amount_sizes) {
    std::array<Distribution, 3> parts;
    std::map<Rational, Rational> expected;
    for (int row = 0; row < 400; ++row) {
      const Sampled value = random_number(random, row % 2 ? 1 : digits, exponent);
      const Sampled weight = random_number(random, digits, exponent);
      Decimal size = decimal_of(weight);
      size.negative = false;
      const Number number = to_number(size);
      parts[random.below(3)].add(Ordinal::of(to_number(decimal_of(value))), &number, 0);
      if (weight.value != 0) expected[value.value] += abs(weight.value);
    }
    parts[0].merge(std::move(parts[2]));
    Pool pool;
    pool.add(parts[0]);
    pool.add(parts[1]);
    BOOST_TEST(pool.rows == 400U);
    std::vector<std::pair<const Rational, Rational>> found;
    for (Ascending values(pool.members, pool.weight.scale); !values.done(); values.next())
      found.emplace_back(exact_value(to_big(to_number(values.value().decimal()))),
                         exact_value({values.weight(), pool.weight.scale}));
    BOOST_TEST(std::ranges::equal(found, expected));
  }
}

BOOST_AUTO_TEST_CASE(the_middle_of_values_left_unsorted_is_that_of_the_sorted_ones) {
  Random random(7);
  // Distinct values, ones that repeat, ones whose start misleads a sample, and ones that are half one value.
  for (int shape = 0; shape < 4; ++shape) {
    std::vector<std::int64_t> values;
    std::array<Distribution, 2> halves;
    for (int row = 0; row < 30'000 + shape; ++row) {
      const auto drawn = static_cast<std::int64_t>(random.below(shape == 1 ? 50 : 1'000'000'000));
      values.push_back(shape == 2 ? row : shape == 3 && row % 2 == 0 ? 0 : drawn);
      halves[random.below(2)].add_lazily(Ordinal::of(values.back(), 3));
    }
    halves[0].merge(std::move(halves[1]));
    Pool pool;
    pool.add(halves[0]);
    std::sort(values.begin(), values.end());
    const auto [lower, upper] = pool.values_at(divide_up(pool.weight.units, 2), pool.weight.units / 2 + 1);
    BOOST_TEST_INFO_SCOPE("shape " << shape);
    BOOST_TEST(pool.rows == values.size());
    BOOST_TEST((lower == Ordinal::of(values[(values.size() - 1) / 2], 3)));
    BOOST_TEST((upper == Ordinal::of(values[values.size() / 2], 3)));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
