#include "score/intervals/standard_error.hpp"

#include <boost/test/unit_test.hpp>

#include "score/intervals/interval.hpp"

namespace stratfold {
namespace {

Moments moments_of(std::initializer_list<int> values) {
  Moments moments;
  for (const int value : values) moments.add(Amount(value));
  return moments;
}

std::string text_of(const StandardError& error) {
  if (!error.square) return std::string(error.undefined_because);
  return fraction_text(*error.square) +
         (error.degrees ? ", t " + std::to_string(*error.degrees) : ", normal");
}

BOOST_AUTO_TEST_SUITE(standard_errors)

// The values 1, 2, 6 have a sample variance of 7.
BOOST_AUTO_TEST_CASE(follow_their_formulas) {
  BOOST_TEST(text_of(paired_t_error(moments_of({1, 2, 6}))) == "7/3, t 2");
  BOOST_TEST(text_of(jackknife_error(moments_of({1, 2, 6}))) == "28/3, t 2");
  BOOST_TEST(text_of(corrected_t_error({{1}, {2}, {6}}, {})) == "35/6, t 2");
  BOOST_TEST(text_of(corrected_t_error({{1}, {2}, {6}}, 2)) == "28/3, t 2");
  BOOST_TEST(text_of(delong_error(moments_of({1, 2, 6}), moments_of({0, 6}))) == "19/48, normal");
}

std::string clustered(std::initializer_list<std::pair<std::uint64_t, int>> losses, const Moments& lone_rows) {
  std::vector<ClusterLosses> clusters;
  for (const auto& [cluster, loss] : losses) {
    clusters.push_back({{0, cluster}, 1});
    clusters.back().sum.add_short(loss, 0);
  }
  return text_of(clustered_t_error(clusters, lone_rows));
}

BOOST_AUTO_TEST_CASE(clusters_of_one_row_give_the_paired_error) {
  BOOST_TEST(clustered({{7, 1}, {8, 2}}, moments_of({6})) == "7/3, t 2");
}

// About the mean of 3, the clusters' totals are 1 and -1.
BOOST_AUTO_TEST_CASE(a_cluster_may_be_listed_in_pieces) {
  BOOST_TEST(clustered({{7, 1}, {8, 2}, {7, 6}}, {}) == "4/9, t 1");
}

BOOST_AUTO_TEST_CASE(the_sign_test_doubles_the_smaller_tail) {
  BOOST_TEST(fraction_text(sign_test_p({30, 4, 0})) == "1/8");
  BOOST_TEST(fraction_text(sign_test_p({30, 2, 8})) == "7/64");
  BOOST_TEST(fraction_text(sign_test_p({30, 3, 3})) == "1");
  BOOST_TEST(fraction_text(sign_test_p({30, 0, 0})) == "1");
}

BOOST_AUTO_TEST_CASE(need_two_values) {
  BOOST_TEST(text_of(paired_t_error(moments_of({1}))) == "there are fewer than two rows");
  BOOST_TEST(text_of(corrected_t_error({{1}}, 5)) == "there are fewer than two folds");
  BOOST_TEST(!delong_error(moments_of({1}), moments_of({0, 6})).square);
  BOOST_TEST(clustered({{7, 1}, {7, 2}}, {}) == "there are fewer than two clusters");
}

BOOST_AUTO_TEST_CASE(a_large_offset_loses_no_digit) {
  Moments moments;
  for (const int value : {1, 2, 6}) moments.add(Amount(Int128{1} << 120, 20) + Amount(value));
  BOOST_TEST(text_of(paired_t_error(moments)) == "7/3, t 2");
}

BOOST_AUTO_TEST_CASE(one_within_the_noise_is_none) {
  IntervalMaker intervals({95, 100});
  const StandardError tiny{Fraction{1, 1'000'000}, 9};
  BOOST_TEST(intervals.around_difference({1}, tiny, {}).low.decimal(6) == "0.997738");
  BOOST_TEST(!intervals.around_difference({1}, tiny, {1, 1000}).p.defined());
  BOOST_TEST(intervals.around_difference({0}, tiny, {1, 1000}).high.decimal(6) == "0.000000");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
