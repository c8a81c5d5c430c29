#include <boost/test/unit_test.hpp>
#include <charconv>
#include <cmath>
#include <map>
#include <random>

#include "base/exact/histogram.hpp"
#include "base/exact/quick_number.hpp"
#include "base/exact/shortest.hpp"
#include "base/exact/sums.hpp"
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
    BOOST_CHECK_MESSAGE(parsed(text) == "syntax", text);
  BOOST_TEST(parsed("1,5", DecimalMark::either) == "15e-1");
  BOOST_TEST(parsed("1.234,5", DecimalMark::either) == "syntax");
  BOOST_TEST(parsed("1.234.567,5", DecimalMark::comma) == "12345675e-1");
  BOOST_TEST(parsed("1\u00a0234", DecimalMark::comma) == "1234");
  for (const char* text : {"12.5", "0.123", "1234.567", "1.234 567", ".123"})
    BOOST_CHECK_MESSAGE(parsed(text, DecimalMark::comma) == "syntax", text);
}

BOOST_AUTO_TEST_CASE(limits) {
  BOOST_TEST(parsed(std::string(1000, '7')) == std::string(1000, '7'));
  BOOST_TEST(parsed(std::string(1001, '7')) == "limit");
  BOOST_TEST(parsed("1e-1000") == "1e-1000");
  BOOST_TEST(parsed("1e1001") == "limit");
  BOOST_TEST(parsed("1e99999999999999999999") == "limit");
}

BOOST_AUTO_TEST_CASE(all_parsers_agree_with_the_reference) {
  Random random(4);
  for (int i = 0; i < 5000; ++i) {
    const auto [text, value] = random_number(random, 29, i % 4 == 0 ? 50 : i % 16 == 1 ? 999 : 0);
    const Decimal decimal = decimal_of(text);
    BOOST_REQUIRE_EQUAL(rational(to_big(to_number(decimal)).fraction()), value);
    const std::string padded = std::string(16, '9') + text + "99999999";
    const char* const end = &padded[16 + text.size()];
    Number quick;
    bool marked = false;
    BOOST_REQUIRE_MESSAGE(parse_any_spelling(&padded[16], end, '.', quick, marked), text);
    BOOST_REQUIRE_MESSAGE(to_decimal(quick) == decimal && Ordinal::of(quick).decimal() == decimal, text);
    BOOST_REQUIRE_EQUAL(is_count(quick), value >= 0 && denominator(value) == 1);
    if (parse_quickly(&padded[16], end, '.', quick, marked)) {
      BOOST_REQUIRE_MESSAGE(to_decimal(quick) == decimal, text);
    } else {  // it may decline only what is long or has an exponent or a long whole part
      BOOST_REQUIRE_MESSAGE(text.size() > 18 || text.find('e') != text.npos || text.find('.') > 7, text);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_quick_parsers_accept_nothing_that_the_plain_one_reads_otherwise) {
  Random random(7);
  constexpr std::string_view odd = "..eE+-,: \xff";
  int accepted = 0;
  for (int i = 0; i < 40'000; ++i) {
    const std::size_t length = random.below(i % 2 == 0 ? 7 : 45);
    std::string padded(16 + length + 8, '0');
    for (char& c : padded) {
      c = random.below(1 + length) < 2 ? odd[random.below(odd.size())]
                                       : static_cast<char>('0' + random.below(10));
    }
    const std::string_view text(&padded[16], length);
    for (const bool any : {false, true}) {
      Number quick;
      bool marked = false;
      if (!(any ? parse_any_spelling(text.begin(), text.end(), '.', quick, marked)
                : parse_quickly(text.begin(), text.end(), '.', quick, marked))) {
        continue;
      }
      BOOST_REQUIRE_EQUAL(canonical_text(to_decimal(quick)), parsed(text));
      BOOST_REQUIRE(marked == (text.find('.') != text.npos) && (!quick.wide || quick.scaled().units != 0));
      ++accepted;
    }
  }
  BOOST_TEST(accepted > 3000);
}

BOOST_AUTO_TEST_CASE(fixed_places_read_just_the_short_numbers_that_have_them) {
  Random random(33);
  int accepted = 0;
  for (int i = 0; i < 40'000; ++i) {
    const std::size_t length = random.below(11);
    std::string padded(16 + length + 8, '0');
    for (char& c : padded)
      c = random.below(5) == 0 ? "....--/,:\xff"[random.below(10)]
                               : static_cast<char>('0' + random.below(10));
    const std::string_view text(&padded[16], length);
    const auto places = static_cast<int>(random.below(8));
    Number usual;
    bool marked = false;
    const bool fits = parse_quickly(text.begin(), text.end(), '.', usual, marked) && usual.scale == places &&
                      marked == (places > 0) && length - text.starts_with('-') <= 8;
    Number fixed;
    BOOST_REQUIRE_MESSAGE(FixedPlaces(places, '.').parse(text.begin(), text.end(), fixed) == fits, text);
    BOOST_REQUIRE(!fits || (fixed.units == usual.units && fixed.scale == places));
    accepted += fits && places > 0;
  }
  BOOST_TEST(accepted > 300);
}

BOOST_AUTO_TEST_CASE(numbers_compare_and_multiply_exactly_in_every_form) {
  Random random(8);
  ExactSum products;
  Rational expected = 0;
  for (int i = 0; i < 1500; ++i) {
    const Sampled a = random_number(random, 40, 30);
    const Sampled b = i % 10 == 0 ? a : random_number(random, 40, 30);
    const std::array decimals{decimal_of(a.text), decimal_of(b.text)};
    const Number x = to_number(decimals[0]);
    const Number y = to_number(decimals[1]);
    BOOST_REQUIRE(compare_numbers(x, y) == (a.value.compare(b.value) <=> 0));
    if (x.huge || y.huge) continue;
    products.add_product(x.scaled(), y.scaled());
    expected += a.value * b.value;
  }
  BOOST_TEST(rational(products.value().fraction()) == expected);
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

  // These overflow both halves of a slot, many times and either way.
  for (const int sign : {1, -1}) {
    const Int128 units = sign * static_cast<Int128>(~Uint128{0} >> 1);
    ExactSum sum;
    for (int i = 0; i < 100'000; ++i) sum.add(units, 1);
    BOOST_TEST((sum.value().fraction() == Fraction{Integer::from_128(units) * 10'000}));
  }
}

BOOST_AUTO_TEST_CASE(a_histogram_orders_values_of_any_length) {
  Random random(6);
  std::map<Rational, std::uint64_t> expected;
  Histogram all;
  Histogram other;
  for (int i = 0; i < 3000; ++i) {
    const auto [text, value] = random_number(random,
                                             i % 2 == 0   ? 2
                                             : i % 3 == 0 ? 45
                                                          : 24,
                                             i % 5 == 0 ? 60 : 0);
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
    all.add(Ordinal::of(units, 0), 1);
    other.add(Ordinal::of(Int128{units + values / 2} * 10, 1), 1);
  }
  all.merge(std::move(other));
  std::map<std::uint64_t, std::int64_t> values_by_rows;
  for (Histogram::Cursor cursor(all); !cursor.done(); cursor.next()) ++values_by_rows[cursor.rows()];
  BOOST_TEST((values_by_rows == std::map<std::uint64_t, std::int64_t>{{1, values}, {2, values / 2}}));
}

using Floats = std::tuple<float, double>;

BOOST_AUTO_TEST_CASE_TEMPLATE(the_shortest_decimal_is_that_of_to_chars, Float, Floats) {
  std::size_t found = 0;
  const auto compare = [&](Float value) {
    const std::optional<ShortDecimal> shortest = shortest_decimal(value);
    if (!shortest) return;
    ++found;
    std::array<char, 48> text{};
    const std::string written(
        text.data(), std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr);
    if (to_decimal(Number{shortest->units, shortest->scale}) != decimal_of(written) ||
        (shortest->scale > 0 && shortest->units % 10 == 0))
      BOOST_FAIL(written << " became " << shortest->units << " at the scale " << shortest->scale);
  };
  std::mt19937_64 bits(34);
  for (int trial = 0; trial < 30'000; ++trial) {
    // Few bits make ties and powers of two, and few digits make trailing zeros.
    const auto whole = static_cast<Float>(bits() >> (11 + trial % 53));
    const Float binary = std::ldexp(whole, static_cast<int>(bits() % 100) - 90);
    const Float decimal = whole / static_cast<Float>(short_power(trial % 19));
    for (const Float value :
         {binary, -decimal, std::nextafter(binary, Float{0}), std::nextafter(decimal, whole)})
      compare(value);
  }
  BOOST_TEST(found > 50'000U);
  using Limits = std::numeric_limits<Float>;
  for (const Float odd :
       {Float{-0.0}, Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min(), Limits::max()})
    BOOST_TEST(!shortest_decimal(odd));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
