#include <boost/test/unit_test.hpp>

#include "base/exact/figure.hpp"
#include "reference.hpp"
#include "score/statistics/error_sums.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(error_sums)

namespace {

constexpr Terms all_terms = (1U << term_count) - 1;

void add(ErrorSums& sums, const std::string& predicted, const std::string& actual, Terms terms = all_terms) {
  Decimal p;
  Decimal a;
  BOOST_REQUIRE(parse_decimal(predicted, DecimalMark::point, p) == NumberFault::none);
  BOOST_REQUIRE(parse_decimal(actual, DecimalMark::point, a) == NumberFault::none);
  sums.add(to_number(p), to_number(a), terms);
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_term_agrees_with_the_reference) {
  Random random(12);
  const Whole guard = pow(Whole(10), guard_places);
  for (const auto& [digits, exponent] :
       {std::pair(4U, 0U), {19U, 0U}, {19U, 22U}, {8U, 40U}, {30U, 100U}, {28U, 0U}, {40U, 3U}}) {
    std::array<ErrorSums, 2> halves;
    std::array<Rational, term_count> expected{};
    for (int row = 0; row < 300; ++row) {
      const Sampled p = random_number(random, digits, exponent);
      const Sampled a = random_number(random, digits, exponent);
      add(halves[random.below(2)], p.text, a.text);
      const Rational e = p.value - a.value;
      const Rational relative =
          a.value == 0 ? Rational(0) : Rational(-floor_of(-abs(e / a.value) * guard)) / guard;
      const Rational growth = std::max(abs(e) - expected[3], Rational(0));
      const std::array<Rational, term_count> terms{
          abs(e),           e, e * e, growth, relative, Rational(a.value == 0 ? 1 : 0), a.value, abs(a.value),
          a.value * a.value};
      for (std::size_t term = 0; term < term_count; ++term) expected[term] += terms[term];
    }
    halves[0].merge(halves[1]);
    BOOST_TEST(halves[0].rows() == 300U);
    for (std::size_t term = 0; term < term_count; ++term) {
      BOOST_TEST(rational(halves[0].value(Term(term)).fraction()) == expected[term],
                 "term " << term << ", digits " << digits);
    }
  }
}

BOOST_AUTO_TEST_CASE(rows_that_are_only_kept_count_all_the_same) {
  for (int left = 0; left < 12; ++left) {
    for (int right = 0; right < 12; ++right) {
      std::array<ErrorSums, 2> halves;
      for (int row = 0; row < left + right; ++row)
        add(halves[row < left ? 0 : 1], row == 5 ? "3.0000000000000000000000" : "3", "0.5");
      halves[0].merge(halves[1]);
      halves[0].sum_kept_rows();
      BOOST_TEST(halves[0].rows() == static_cast<unsigned>(left + right));
      BOOST_TEST(rational(halves[0].value(Term::squared_error).fraction()) ==
                 Rational(25 * (left + right)) / 4);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
