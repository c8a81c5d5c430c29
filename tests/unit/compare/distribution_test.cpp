#include "score/intervals/distribution.hpp"

#include <boost/test/unit_test.hpp>

namespace stratfold {
namespace {

BOOST_AUTO_TEST_SUITE(distributions)

// The expected digits are mpmath's.
BOOST_AUTO_TEST_CASE(critical_values_have_many_right_digits) {
  const auto at_95 = [](DegreesOfFreedom freedom) {
    return decimal_text(critical_value({95, 100}, freedom), 26);
  };
  BOOST_TEST(at_95(1) == "12.70620473617470464602167998");
  BOOST_TEST(at_95(2) == "4.30265272974946385232094389");
  BOOST_TEST(at_95(9) == "2.26215716279820554260776964");
  BOOST_TEST(at_95(100) == "1.98397151852355228659518487");
  BOOST_TEST(at_95(3'000'000) == "1.95996477529744461276415170");
  BOOST_TEST(at_95(1'000'000'000'000) == "1.95996398454242650675489582");
  BOOST_TEST(at_95(std::nullopt) == "1.95996398454005423552459443");
}

BOOST_AUTO_TEST_CASE(p_values_have_many_right_digits) {
  const auto at_2 = [](DegreesOfFreedom freedom) { return decimal_text(two_sided_p({4}, freedom), 26); };
  BOOST_TEST(at_2(1) == "0.29516723530086654835080215");
  BOOST_TEST(at_2(2) == "0.18350341907227396726757198");
  BOOST_TEST(at_2(9) == "0.07655282377070104120333110");
  BOOST_TEST(at_2(100) == "0.04821217873113367960095602");
  BOOST_TEST(at_2(3'000'000) == "0.04550035388131685064625545");
  BOOST_TEST(at_2(1'000'000'000'000) == "0.04550026389662836923313134");
  BOOST_TEST(at_2(std::nullopt) == "0.04550026389635841440056527");
}

BOOST_AUTO_TEST_CASE(extreme_statistics_give_extreme_p_values) {
  const Integer huge = Integer::power_of_ten(8000);
  for (const DegreesOfFreedom freedom : {DegreesOfFreedom(1), DegreesOfFreedom(2), DegreesOfFreedom(77),
                                         DegreesOfFreedom(1ULL << 48), DegreesOfFreedom()}) {
    BOOST_TEST((two_sided_p({0}, freedom) == Fraction{1}));
    BOOST_TEST(decimal_text(two_sided_p({1, huge}, freedom), 12) == "1.000000000000");
    const Fraction p = two_sided_p({huge}, freedom);
    BOOST_TEST((p > Fraction{0} && p < Fraction{1, Integer::power_of_ten(2000)}));
  }
}

BOOST_AUTO_TEST_CASE(extreme_levels_are_met) {
  for (const DegreesOfFreedom freedom :
       {DegreesOfFreedom(1), DegreesOfFreedom(30), DegreesOfFreedom(3'000'000), DegreesOfFreedom()}) {
    for (const int places : {20, 1000}) {
      const Fraction tiny{1, Integer::power_of_ten(places)};
      const Fraction far = critical_value(Fraction{1} - tiny, freedom);
      BOOST_TEST(decimal_text(two_sided_p(far * far, freedom) / tiny, 12) == "1.000000000000");
      BOOST_TEST(decimal_text(critical_value(tiny, freedom), 16) == "0.0000000000000000");
    }
  }
}

BOOST_AUTO_TEST_CASE(roots_keep_their_digits_at_any_size) {
  const Integer unit = Integer::power_of_ten(300);
  BOOST_TEST(decimal_text(approximate_root({2, unit * unit}) * Fraction{unit}, 20) ==
             "1.41421356237309504880");
  BOOST_TEST(decimal_text(approximate_root({unit * unit * 2}) / Fraction{unit}, 20) ==
             "1.41421356237309504880");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
