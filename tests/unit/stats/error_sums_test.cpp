#include <boost/test/unit_test.hpp>

#include "reference.hpp"
#include "score/metrics.hpp"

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

// With only the terms that the metric declares.
std::string figure(std::string_view name, const std::vector<std::pair<std::string, std::string>>& rows) {
  const Metric& metric = *find_metric(name);
  ErrorSums sums;
  for (const auto& [predicted, actual] : rows) add(sums, predicted, actual, metric.terms);
  const Figure result = std::get<Metric::OfErrors>(metric.compute)(sums);
  return result.defined() ? result.decimal(4) : "NA";
}

std::string figure(std::string_view name, const std::vector<ClassTotals>& classes) {
  ConfusionTotals totals{classes};
  for (const ClassTotals& one : classes) {
    totals.rows += one.actual;
    totals.correct += one.correct;
  }
  const Metric& metric = *find_metric(name);
  const Figure result = metric.per_class() ? std::get<Metric::OfClass>(metric.compute)(classes.front())
                                           : std::get<Metric::OfConfusion>(metric.compute)(totals);
  return result.defined() ? result.decimal(4) : "NA";
}

using Pairs = std::vector<std::pair<std::string, std::string>>;
using Classes = std::vector<ClassTotals>;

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

BOOST_AUTO_TEST_CASE(regression_metrics) {
  const Pairs rows{{"3", "1"}, {"2", "2"}, {"-1", "4"}, {"6", "5"}};
  for (const auto& [name, value] : {std::pair("mae", "2.0000"),
                                    {"mse", "7.5000"},
                                    {"rmse", "2.7386"},
                                    {"r2", "-2.0000"},
                                    {"bias", "-0.5000"},
                                    {"max-error", "5.0000"},
                                    {"mape", "0.8625"},
                                    {"wape", "0.6667"}}) {
    BOOST_TEST(figure(name, rows) == value, name);
  }
}

BOOST_AUTO_TEST_CASE(ties_roots_and_huge_offsets) {
  BOOST_TEST(figure("rmse", Pairs{{"0.00025", "0"}}) == "0.0003");
  BOOST_TEST(figure("rmse", Pairs{{"0.000249999999999999999999999999", "0"}}) == "0.0002");
  BOOST_TEST(figure("mape", Pairs{{"7.0003", "7"}, {"7.0004", "7"}}) == "0.0001");
  BOOST_TEST(figure("bias", Pairs{{"0", "0.00025"}}) == "-0.0002");
  const std::string huge(40, '5');
  BOOST_TEST(figure("r2", Pairs{{huge + "1", huge + "0"}, {huge + "4", huge + "4"}}) == "0.8750");
}

BOOST_AUTO_TEST_CASE(classification_metrics) {
  const Classes classes{{5, 4, 3}, {3, 4, 2}};
  for (const auto& [name, value] : {std::pair("accuracy", "0.6250"),
                                    {"balanced-accuracy", "0.6333"},
                                    {"kappa", "0.2500"},
                                    {"mcc", "0.2582"},
                                    {"precision", "0.7500"},
                                    {"recall", "0.6000"},
                                    {"f1", "0.6667"}}) {
    BOOST_TEST(figure(name, classes) == value, name);
  }
  BOOST_TEST(figure("mcc", Classes{{1, 1, 0}, {1, 1, 0}}) == "-1.0000");
}

BOOST_AUTO_TEST_CASE(undefined_figures) {
  BOOST_TEST(figure("r2", Pairs{{"1", "2"}, {"2", "2.0"}}) == "NA");
  BOOST_TEST(figure("mape", Pairs{{"1", "2"}, {"0", "0"}}) == "NA");
  BOOST_TEST(figure("wape", Pairs{{"1", "0"}}) == "NA");
  BOOST_TEST(figure("kappa", Classes{{3, 3, 3}}) == "NA");
  BOOST_TEST(figure("mcc", Classes{{2, 3, 2}, {1, 0, 0}}) == "NA");
  BOOST_TEST(figure("precision", Classes{{1, 0, 0}}) == "NA");
  BOOST_TEST(figure("recall", Classes{{0, 1, 0}}) == "NA");
  BOOST_TEST(figure("f1", Classes{{0, 0, 0}}) == "NA");
  BOOST_TEST(!std::get<Metric::OfRanks>(find_metric("auc")->compute)({2, 0, 0}).defined());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
