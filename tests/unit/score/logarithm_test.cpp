// The integer logarithm against a software float of 50 digits, and against the manual's steps.
#include "score/statistics/logarithm.hpp"

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>
#include <random>
#include <string>

namespace stratfold {
namespace {

using Float =
    boost::multiprecision::number<boost::multiprecision::cpp_bin_float<50>, boost::multiprecision::et_off>;

struct LogarithmFixture {
  Number number(const std::string& text) {
    BOOST_REQUIRE(parse_decimal(text, DecimalMark::point, kept.emplace_back()) == NumberFault::none);
    return to_number(kept.back());
  }

  std::string digits(std::uint64_t count) {
    std::string text(1, static_cast<char>('1' + random() % 9));
    while (text.size() < count) text += static_cast<char>('0' + random() % 10);
    return text;
  }

  static std::string text(Int128 units) { return Integer::from_128(units).to_string(); }
  static Float real(const BigNumber& value) { return Float(canonical_text(to_decimal(value))); }

  // The exponential is much the quicker of the two, and its relative error is the logarithm's absolute one.
  static void check_near(Int128 units, const BigNumber& argument) {
    const Float ratio = exp(real({Integer::from_128(units), logarithm_scale})) / real(argument);
    BOOST_CHECK_MESSAGE(abs(ratio - 1) < Float("1e-17"), "ln " << canonical_text(to_decimal(argument)));
  }

  std::deque<Decimal> kept;
  std::mt19937_64 random{52};
};

BOOST_FIXTURE_TEST_SUITE(logarithms, LogarithmFixture)

BOOST_AUTO_TEST_CASE(the_error_is_bounded_over_all_numbers) {
  const auto check = [&](const std::string& x) {
    check_near(logarithm(number(x)), to_big(number(x)));
    check_near(logarithm_of_one_plus(number(x)), to_big(number(x)) + BigNumber{1});
  };
  check(std::string(max_number_digits, '9') + "e" + std::to_string(max_number_exponent));
  check("0." + std::string(max_number_digits - 2, '0') + "1e-" + std::to_string(max_number_exponent));
  check("2.220446049250313080847263336181640625e-16");
  for (int i = 0; i < 300; ++i) {
    const int reach = i % 4 == 0 ? max_number_exponent : 45;
    check(digits(1 + random() % 24) + "e" +
          std::to_string(static_cast<int>(random() % 2000) % (2 * reach) - reach));
  }
}

BOOST_AUTO_TEST_CASE(both_ends_of_every_table_entry_are_near) {
  for (std::int64_t leading = 256; leading < 512; ++leading) {
    for (const std::int64_t units : {leading << 53, (leading << 53) + ((std::int64_t{1} << 53) - 1)})
      check_near(logarithm({units, 19}), {units, 19});
  }
}

BOOST_AUTO_TEST_CASE(complements_lose_no_digits) {
  for (int i = 0; i < 150; ++i) {
    const std::string p =
        "0." + std::string(random() % 15, i % 2 == 0 ? '9' : '0') + digits(1 + random() % 24);
    const BigNumber rest = BigNumber{1} - to_big(number(p));
    check_near(logarithm_of_one_plus(number("-" + p)), rest);
    if (!log_loss(number(p), false).clipped) check_near(-log_loss(number(p), false).units, rest);
    check_near(-log_loss(number(p), true).units, to_big(number(p)));
  }
  check_near(logarithm_of_one_plus(number("-0." + std::string(900, '9'))), {1, 900});
}

BOOST_AUTO_TEST_CASE(only_the_value_counts) {
  for (int i = 0; i < 2000; ++i) {
    const Number plain{static_cast<std::int64_t>(1 + random() % 999'999),
                       6 + static_cast<int>(random() % 23)};
    for (const Number& other : {Number{plain.units * 1'000'000'000'000, plain.scale + 12},
                                to_number(Scaled{plain.units * long_power(28), plain.scale + 28})}) {
      BOOST_TEST(text(logarithm(other)) == text(logarithm(plain)));
      BOOST_TEST(text(logarithm_of_one_plus(other)) == text(logarithm_of_one_plus(plain)));
      BOOST_TEST(log_loss(other, i % 2 == 0).units == log_loss(plain, i % 2 == 0).units);
    }
  }
}

BOOST_AUTO_TEST_CASE(losses_are_clipped_at_both_ends) {
  const auto loss = [&](const std::string& p, bool happened) {
    const LogLoss result = log_loss(number(p), happened);
    return std::to_string(result.units) + (result.clipped ? " clipped" : "");
  };
  const std::string most = "3604365338911715609";
  BOOST_TEST(loss("0", true) == most + " clipped");
  BOOST_TEST(loss("1", false) == most + " clipped");
  BOOST_TEST(loss("1e-300", true) == most + " clipped");
  BOOST_TEST(loss("2.220446049250313080847263336181640624e-16", true) == most + " clipped");
  BOOST_TEST(loss("2.220446049250313080847263336181640625e-16", true) == most);
  BOOST_TEST(loss("0.9999999999999997779553950749686919152736663818359375", false) == most);
  BOOST_TEST(loss("0.9999999999999997779553950749686919152736663818359376", false) == most + " clipped");
  BOOST_TEST(loss("1", true) == "22");
  BOOST_TEST(loss("0", false) == "22");
  BOOST_TEST(loss("1e-300", false) == "22");
  BOOST_TEST(log_loss({0, 30}, true).clipped);
}

// The sum comes from a separate program that follows the manual's steps.
BOOST_AUTO_TEST_CASE(the_bits_never_change) {
  BOOST_TEST(text(logarithm(number("1"))) == "0");
  BOOST_TEST(text(logarithm(number("0.5"))) == "-69314718055994531");
  Int128 total = 0;
  for (std::int64_t i = 1; i <= 20'000; ++i)
    total += logarithm({i * i * 20'000'000'011, static_cast<int>(i % 41)});
  BOOST_TEST(text(total) == "-9027487557800641947101");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
