#include "score/intervals/distribution.hpp"

#include <boost/test/unit_test.hpp>

namespace stratfold {
namespace {

BOOST_AUTO_TEST_SUITE(distributions)

// The expected digits are mpmath's.
BOOST_AUTO_TEST_CASE(critical_values_have_many_right_digits) {
  const auto at_95 = [](DegreesOfFreedom freedom) {
    return decimal_text(StudentT(freedom).critical_value({95, 100}), 26);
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
  const auto at_2 = [](DegreesOfFreedom freedom) {
    return decimal_text(StudentT(freedom).two_sided_p({4}), 26);
  };
  BOOST_TEST(at_2(1) == "0.29516723530086654835080215");
  BOOST_TEST(at_2(2) == "0.18350341907227396726757198");
  BOOST_TEST(at_2(9) == "0.07655282377070104120333110");
  BOOST_TEST(at_2(100) == "0.04821217873113367960095602");
  BOOST_TEST(at_2(3'000'000) == "0.04550035388131685064625545");
  BOOST_TEST(at_2(1'000'000'000'000) == "0.04550026389662836923313134");
  BOOST_TEST(at_2(std::nullopt) == "0.04550026389635841440056527");
}

// Far from 0 another formula is used. With two degrees of freedom p is 1 - t / sqrt(2 + t^2).
BOOST_AUTO_TEST_CASE(small_p_values_have_many_right_digits) {
  BOOST_TEST(decimal_text(StudentT(2).two_sided_p({98 * 98 * 2, 197}), 26) == "0.01010101010101010101010101");
  BOOST_TEST(decimal_text(StudentT(100).two_sided_p({25}), 26) == "0.00000245017341350380042299");
  BOOST_TEST(decimal_text(StudentT(std::nullopt).two_sided_p({16}), 26) == "0.00006334248366623984250754");
}

BOOST_AUTO_TEST_CASE(extreme_statistics_give_extreme_p_values) {
  const Integer huge = Integer::power_of_ten(8000);
  for (const DegreesOfFreedom freedom : {DegreesOfFreedom(1), DegreesOfFreedom(2), DegreesOfFreedom(77),
                                         DegreesOfFreedom(1ULL << 48), DegreesOfFreedom()}) {
    BOOST_TEST((StudentT(freedom).two_sided_p({0}) == Fraction{1}));
    BOOST_TEST(decimal_text(StudentT(freedom).two_sided_p({1, huge}), 12) == "1.000000000000");
    const Fraction p = StudentT(freedom).two_sided_p({huge});
    BOOST_TEST((p > Fraction{0} && p < Fraction{1, Integer::power_of_ten(2000)}));
  }
}

BOOST_AUTO_TEST_CASE(extreme_levels_are_met) {
  for (const DegreesOfFreedom freedom :
       {DegreesOfFreedom(1), DegreesOfFreedom(30), DegreesOfFreedom(3'000'000), DegreesOfFreedom()}) {
    for (const int places : {20, 1000}) {
      const Fraction tiny{1, Integer::power_of_ten(places)};
      const Fraction far = StudentT(freedom).critical_value(Fraction{1} - tiny);
      BOOST_TEST(decimal_text(StudentT(freedom).two_sided_p(far * far) / tiny, 12) == "1.000000000000");
      BOOST_TEST(decimal_text(StudentT(freedom).critical_value(tiny), 16) == "0.0000000000000000");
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
