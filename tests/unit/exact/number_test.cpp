#include <boost/test/unit_test.hpp>
#include <map>

#include "exact/histogram.hpp"
#include "exact/quick_number.hpp"
#include "exact/sums.hpp"
#include "reference.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(numbers)

namespace {

std::string parsed(std::string_view text, DecimalMark mark = DecimalMark::point) {
  Decimal value;
  const NumberFault fault = parse_decimal(text, mark, value);
  return fault == NumberFault::none     ? canonical_text(value)
         : fault == NumberFault::syntax ? "syntax"
                                        : "limit";
}

Decimal decimal_of(const std::string& text) {
  Decimal value;
  BOOST_REQUIRE(parse_decimal(text, DecimalMark::point, value) == NumberFault::none);
  return value;
}

}  // namespace

BOOST_AUTO_TEST_CASE(spellings) {
  const std::map<std::string, std::string> cases{
      {".5", "5e-1"}, {"5.", "5"}, {"+010", "1e1"}, {"-0.0", "0"}, {"1.50E+2", "15e1"}};
  for (const auto& [text, value] : cases) BOOST_TEST(parsed(text) == value);
  for (const char* text : {"", ".", "-", "e5", "1e", "1.2.3", "1,5", "inf", "0x10", "12 kg", "+-1"})
    BOOST_TEST(parsed(text) == "syntax", text);
  BOOST_TEST(parsed("1,5", DecimalMark::either) == "15e-1");
  BOOST_TEST(parsed("1.234,5", DecimalMark::either) == "syntax");
  BOOST_TEST(parsed("1.234.567,5", DecimalMark::comma) == "12345675e-1");
  BOOST_TEST(parsed("1\u00a0234", DecimalMark::comma) == "1234");
  for (const char* text : {"12.5", "0.123", "1234.567", "1.234 567", ".123"})
    BOOST_TEST(parsed(text, DecimalMark::comma) == "syntax", text);
}

BOOST_AUTO_TEST_CASE(limits) {
  BOOST_TEST(parsed(std::string(1000, '7')) == std::string(1000, '7'));
  BOOST_TEST(parsed(std::string(1001, '7')) == "limit");
  BOOST_TEST(parsed("1e-1000") == "1e-1000");
  BOOST_TEST(parsed("1e1001") == "limit");
  BOOST_TEST(parsed("1e99999999999999999999") == "limit");
}

BOOST_AUTO_TEST_CASE(both_parsers_agree_with_the_reference) {
  Random random(4);
  for (int i = 0; i < 5000; ++i) {
    const auto [text, value] = random_number(random, 27, i % 8 == 0 ? 50 : 0);
    const Decimal decimal = decimal_of(text);
    BOOST_REQUIRE_EQUAL(rational(to_big(to_number(decimal)).fraction()), value);
    const std::string padded = std::string(16, '9') + text + '9';
    Number quick;
    bool marked = false;
    if (parse_quickly(&padded[16], &padded.back(), '.', quick, marked)) {
      BOOST_REQUIRE_MESSAGE(to_decimal(quick) == decimal, text);
    } else {  // it may decline only what is long or has an exponent or a long whole part
      BOOST_REQUIRE_MESSAGE(text.size() > 18 || text.find('e') != text.npos || text.find('.') > 7, text);
    }
  }
}

BOOST_AUTO_TEST_CASE(sums_stay_exact_past_128_bits_and_across_scales) {
  Random random(5);
  ExactSum total;
  ExactSum half;
  Rational expected = 0;
  for (int i = 0; i < 2000; ++i) {
    const Int128 units = static_cast<Int128>(Uint128{random.next() >> 1} << 64 | random.next()) *
                         (random.below(4) == 0 ? -1 : 1);
    const int scale = static_cast<int>(random.below(6) * 7);
    (i % 2 == 0 ? total : half).add(units, scale);
    expected += rational(BigNumber{Integer::from_128(units), scale}.fraction());
  }
  total.merge(half);
  BOOST_TEST(rational(total.value().fraction()) == expected);
}

BOOST_AUTO_TEST_CASE(a_histogram_orders_values_of_any_length) {
  Random random(6);
  std::map<Rational, std::uint64_t> expected;
  Histogram all;
  Histogram other;
  for (int i = 0; i < 3000; ++i) {
    const auto [text, value] = random_number(random, i % 2 == 0 ? 2 : 24, i % 5 == 0 ? 60 : 0);
    const Decimal decimal = decimal_of(text);
    (random.below(2) == 0 ? all : other).add(Ordinal::of(to_number(decimal)), 2);
    expected[value] += 2;
  }
  all.merge(std::move(other));
  Histogram::Cursor cursor(all);
  for (const auto& [value, rows] : expected) {
    const Decimal decimal = cursor.value().decimal();
    BOOST_REQUIRE_EQUAL(rational(to_big(to_number(decimal)).fraction()), value);
    BOOST_REQUIRE_EQUAL(cursor.rows(), rows);
    cursor.next();
  }
  BOOST_TEST(cursor.done());
}

BOOST_AUTO_TEST_CASE(large_histograms_merge_without_doubling_a_value) {
  constexpr std::int64_t values = 270'000;  // enough to be kept as separate runs
  Histogram all;
  Histogram other;
  for (std::int64_t units = 0; units < values; ++units) {
    all.add(Ordinal::of({units, 0}), 1);
    other.add(Ordinal::of({(units + values / 2) * 10, 1}), 1);
  }
  all.merge(std::move(other));
  std::map<std::uint64_t, std::int64_t> values_by_rows;
  for (Histogram::Cursor cursor(all); !cursor.done(); cursor.next()) ++values_by_rows[cursor.rows()];
  BOOST_TEST((values_by_rows == std::map<std::uint64_t, std::int64_t>{{1, values}, {2, values / 2}}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
