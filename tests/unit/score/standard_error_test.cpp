#include "score/intervals/standard_error.hpp"

#include <boost/test/unit_test.hpp>

#include "score/intervals/distribution.hpp"

namespace stratfold {
namespace {

PowerSums powers_of(std::initializer_list<int> values) {
  Moments moments;
  for (const int value : values) moments.add(Amount(value));
  return moments.power_sums();
}

std::string text_of(const StandardError& error) {
  if (!error.square) return std::string(error.undefined_because);
  return decimal_text(*error.square, 6) + ", t " + std::to_string(error.degrees_of_freedom());
}

BOOST_AUTO_TEST_SUITE(standard_errors)

// The values 1, 2, 6 have a sample variance of 7.
BOOST_AUTO_TEST_CASE(follow_their_formulas) {
  BOOST_TEST(text_of(paired_t_error(powers_of({1, 2, 6}))) == "2.333333, t 2");
  BOOST_TEST(text_of(jackknife_error(powers_of({1, 2, 6}))) == "9.333333, t 2");
  BOOST_TEST(text_of(corrected_t_error({{1}, {2}, {6}}, {})) == "5.833333, t 2");
  BOOST_TEST(text_of(corrected_t_error({{1}, {2}, {6}}, 2)) == "9.333333, t 2");
  BOOST_TEST(text_of(delong_error(powers_of({1, 2, 6}), powers_of({0, 6}))) == "0.395833, t 4");
}

BOOST_AUTO_TEST_CASE(a_few_units_with_most_of_the_error_leave_few_degrees_of_freedom) {
  BOOST_TEST(paired_t_error(powers_of({1, -1, 1, -1, 1, -1, 1, -1})).degrees_of_freedom() == 7U);
  BOOST_TEST(paired_t_error(powers_of({1, -1, 1, -1, 0, 0, 0, 0})).degrees_of_freedom() == 5U);
  BOOST_TEST(paired_t_error(powers_of({9, 0, 0, 0, 0, 0, 0, 0})).degrees_of_freedom() == 2U);
}

StandardError clustered(std::initializer_list<std::pair<std::uint64_t, int>> losses,
                        const PowerSums& lone_rows) {
  std::vector<ClusterLosses> clusters;
  for (const auto& [cluster, loss] : losses) {
    clusters.push_back({{0, cluster}, 1});
    clusters.back().sum.add_short(loss, 0);
  }
  return clustered_t_error(clusters, lone_rows);
}

BOOST_AUTO_TEST_CASE(clusters_of_one_row_give_the_paired_error) {
  BOOST_TEST(text_of(clustered({{7, 1}, {8, 2}}, powers_of({6}))) == "2.333333, t 2");
}

// Without either cluster the mean is 2 or 3.5.
BOOST_AUTO_TEST_CASE(a_cluster_may_be_listed_in_pieces) {
  BOOST_TEST(text_of(clustered({{7, 1}, {8, 2}, {7, 6}}, {})) == "0.562500, t 1");
}

BOOST_AUTO_TEST_CASE(clusters_with_one_mean_have_no_error_at_all) {
  BOOST_TEST((clustered({{7, 1}, {7, 2}, {7, 6}, {8, 2}, {8, 4}}, powers_of({3, 3})).square == Fraction{0}));
}

BOOST_AUTO_TEST_CASE(need_two_values) {
  BOOST_TEST(text_of(paired_t_error(powers_of({1}))) == "there are fewer than two rows");
  BOOST_TEST(text_of(corrected_t_error({{1}}, 5)) == "there are fewer than two folds");
  BOOST_TEST(!delong_error(powers_of({1}), powers_of({0, 6})).square);
  BOOST_TEST(text_of(clustered({{7, 1}, {7, 2}}, {})) == "there are fewer than two clusters");
}

BOOST_AUTO_TEST_CASE(moments_lose_no_digit_at_any_length_sign_or_scale) {
  std::array<Moments, 2> threads;
  PowerSums plain;
  for (int bits = 1; bits < 127; ++bits) {
    const Int128 units = (Int128{1} << bits) - bits % 2;
    const Amount value(bits % 3 == 0 ? -units : units, bits % 23);
    threads.at(bits % 5 == 0).add(value);
    plain.add(value.big());
    Moments both;
    for (const Moments& own : threads) both.merge(own);
    BOOST_TEST((both.power_sums().central() == plain.central()), bits << " bits");
  }
}

BOOST_AUTO_TEST_CASE(the_rank_for_a_median_is_that_of_the_binomial_sums) {
  for (const Fraction& level : {Fraction{1, 2}, {3, 4}, {15, 16}, {95, 100}, {999'999, 1'000'000}}) {
    Integer all = 2;
    for (std::uint64_t count = 1; count < 300; ++count, all = all * 2) {
      std::uint64_t rank = 0;
      for (Integer ways = 1, tail = 1; Fraction{tail * 2, all} <= Fraction{1} - level; tail += ways) {
        ++rank;
        ways = ways * (count + 1 - rank) / rank;
      }
      BOOST_TEST(rank_around_median(count, level) == rank, count << " at " << fraction_text(level));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
