#include <boost/test/unit_test.hpp>

#include "base/exact/figure.hpp"
#include "reference.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(arithmetic)

namespace {

Integer random_integer(Random& random) {
  Integer value = random.below(4) == 0 ? Integer(std::uint64_t{1} << 63) - random.below(3)
                                       : Integer(random.next() >> random.below(64));
  for (std::uint64_t words = random.below(3); words > 0; --words) value = value * random.next();
  return random.below(2) == 0 ? value : -value;
}

}  // namespace

BOOST_AUTO_TEST_CASE(integers_agree_with_the_reference_across_the_64_bit_border) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Integer a = random_integer(random);
    const Integer b = random_integer(random);
    BOOST_REQUIRE_EQUAL(whole(a + b), whole(a) + whole(b));
    BOOST_REQUIRE_EQUAL(whole(a - b), whole(a) - whole(b));
    BOOST_REQUIRE_EQUAL(whole(a * b), whole(a) * whole(b));
    BOOST_REQUIRE_EQUAL(a < b, whole(a) < whole(b));
    const Integer divisor = abs(b) + 1;
    BOOST_REQUIRE_EQUAL(whole(a / divisor), floor_of(rational({a, divisor})));
    BOOST_REQUIRE(a / divisor * divisor + a % divisor == a);
    const Integer root = abs(a).square_root();
    BOOST_REQUIRE(root * root <= abs(a) && abs(a) < (root + 1) * (root + 1));
  }
}

BOOST_AUTO_TEST_CASE(gcd_agrees_with_euclid) {
  Random random(9);
  const auto product = [&] {
    Integer value = random_integer(random);
    for (std::uint64_t factors = random.below(6); factors > 0; --factors)
      value = value * random_integer(random) + 1;
    return value;
  };
  for (int i = 0; i < 300; ++i) {
    const Integer common = product();
    const Integer a = i % 50 == 0 ? 0 : product() * common;
    const Integer b = i % 3 == 0 ? a * 3 + common : product() * common;
    Integer expected = abs(a);
    for (Integer rest = abs(b); rest != 0;) expected = std::exchange(rest, expected % rest);
    BOOST_REQUIRE(gcd(a, b) == expected);
  }
}

BOOST_AUTO_TEST_CASE(digits_are_decimal_and_nothing_else_parses) {
  BOOST_TEST(Integer::parse("025")->to_string() == "25");
  BOOST_TEST(Integer::parse("08")->to_string() == "8");
  BOOST_TEST(Integer::parse("0340282366920938463463374607431768211456")->to_string() ==
             "340282366920938463463374607431768211456");
  for (const char* text : {"", "-", "-1", "0x1", "1 "}) BOOST_CHECK_MESSAGE(!Integer::parse(text), text);
}

BOOST_AUTO_TEST_CASE(a_tie_goes_to_the_larger_value) {
  const Fraction hair{1, Integer::power_of_ten(60)};
  const Fraction tie{57, 800};
  BOOST_TEST(decimal_text(tie, 4) == "0.0713");
  BOOST_TEST(decimal_text(tie - hair, 4) == "0.0712");
  BOOST_TEST(decimal_text(tie + hair, 4) == "0.0713");
  BOOST_TEST(decimal_text(Fraction{} - tie, 4) == "-0.0712");
  BOOST_TEST(decimal_text(Fraction{} - tie - hair, 4) == "-0.0713");
  BOOST_TEST(decimal_text({-1, 20000}, 4) == "0.0000");
  BOOST_TEST(decimal_text({5, 2}, 0) == "3");
}

BOOST_AUTO_TEST_CASE(values_and_roots_round_rightly_at_and_around_any_tie) {
  Random random(2);
  const Fraction hair{1, Integer::power_of_ten(150)};
  for (int i = 0; i < 300; ++i) {
    const int places = static_cast<int>(random.below(51));
    const Integer below = random_integer(random);
    const Fraction tie{below * 2 + 1, Integer::power_of_ten(places) * 2};
    const Fraction square = tie * Fraction{abs(tie.numerator), tie.denominator};
    for (const int side : {-1, 0, 1}) {
      const std::string expected = units_text(side < 0 ? below : below + 1, places);
      BOOST_REQUIRE_EQUAL(decimal_text(tie + hair * Fraction{side}, places), expected);
      BOOST_REQUIRE_EQUAL(Figure::root(square + hair * Fraction{side}).decimal(places), expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_mean_of_roots_keeps_an_exact_tie) {
  // The roots are 1/3 and 2/3, which no decimal holds.
  BOOST_TEST(Figure::mean({Figure::root({1, 9}), Figure::root({4, 9})}).decimal(0) == "1");
  BOOST_TEST(Figure::mean({Figure::root({-1, 9}), Figure::root({-4, 9})}).decimal(0) == "0");
  BOOST_TEST(Figure::root({2}).decimal(30) == "1.414213562373095048801688724210");
  BOOST_TEST(!Figure::mean({Figure(Fraction{1}), Figure()}).defined());
}

BOOST_AUTO_TEST_CASE(sums_of_fractions_print_reduced) {
  Random random(3);
  std::vector<Fraction> terms;
  Rational expected = 0;
  for (int i = 0; i < 200; ++i) {
    terms.push_back({random_integer(random), 1 + random.below(40)});
    expected += rational(terms.back());
  }
  BOOST_TEST(fraction_text(sum(terms)) == expected.str());
  BOOST_TEST(*terminating_text({250, 20}) == "12.5");
  BOOST_TEST(!terminating_text({100, 3}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
