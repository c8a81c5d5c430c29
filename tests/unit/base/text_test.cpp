#include <utf8proc.h>

#include <array>
#include <boost/test/unit_test.hpp>
#include <cstdlib>

#include "base/text/message.hpp"
#include "base/text/missing.hpp"
#include "base/text/sameness.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

std::string mapped(const std::string& label, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(label.data()), std::ssize(label), &bytes,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  if (length < 0) BOOST_FAIL(utf8proc_errmsg(length));
  std::string result(bytes, bytes + length);
  std::free(bytes);
  return result;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(texts)

BOOST_AUTO_TEST_CASE(messages_show_any_text_safely) {
  BOOST_TEST(quote("a\x1b[1m\t\xe9\u200bя") == "'a\\x1b[1m\\t\\xe9\\u200bя'");
  BOOST_TEST(quote(std::string(41, 'x')) == "'" + std::string(40, 'x') + "...'");
  BOOST_TEST(some_of({"a", "b", "c"}, 2) == "a, b and 1 more");
}

BOOST_AUTO_TEST_CASE(normal_form_and_width) {
  BOOST_TEST(to_nfc("\u0438\u0306e\u0301\u212b") == "\u0439\u00e9\u00c5");
  BOOST_TEST(display_width("да日本e\u0301") == 7U);
  for (const char* bytes : {"\xc0\x80", "\xed\xa0\x80", "\xd0", "\xff"}) BOOST_TEST(!is_utf8(bytes));
}

// Every character alone, and then mixtures of letters, marks, Hangul parts, ligatures and controls.
BOOST_AUTO_TEST_CASE(normal_forms_are_those_of_utf8proc) {
  const auto agree = [](const std::string& label) {
    return to_nfc(label) == mapped(label, 0) && fold_case(label) == mapped(label, UTF8PROC_CASEFOLD) &&
           fold_appearance(label) == mapped(label, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                                                       UTF8PROC_STRIPCC | UTF8PROC_LUMP);
  };
  for (utf8proc_int32_t code = 0; code < 0x30000; ++code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const std::string label(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    if (utf8proc_codepoint_valid(code) && !agree(label)) BOOST_FAIL("character " << code);
  }
  const Strings pieces{"a",      "É",      "и",      "\u0301", "\u0306", "\u0316",
                       "\u0323", "\u0345", "\u0f73", "\u1100", "\u1161", "\u11a8",
                       "\ufdfa", "ß",      "\u200b", "\r",     "\n",     "ｙ"};
  Dice dice(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string label;
    for (std::size_t left = dice.below(12); left > 0; --left) label += dice.pick(pieces);
    BOOST_REQUIRE_MESSAGE(agree(label), quote(label));
  }
  BOOST_TEST(to_nfc("e\u0301\xff") == "e\u0301\xff");
}

BOOST_AUTO_TEST_CASE(a_long_run_of_marks_is_put_in_order) {
  std::string mixed;
  std::string below;
  std::string above;
  for (int i = 0; i < 200'000; ++i) {
    mixed += "\u0301\u0316";
    below += "\u0316";
    above += "\u0301";
  }
  BOOST_TEST((to_nfc("x" + mixed) == "x" + below + above));
}

BOOST_AUTO_TEST_CASE(spellings_of_one_label) {
  const Spelling plain;
  for (const auto& [a, b] : {std::pair("Да", "дА"), {"1", "1.0"}, {"100", "1E2"}, {"-0", "0"}, {"1,0", "1"}})
    BOOST_CHECK_MESSAGE(plain.with(Merging::loose).form(a) == plain.with(Merging::loose).form(b), a);
  for (const auto& [a, b] :
       {std::pair("yes", "yes."), {"yes", "ye\u200bs"}, {"yes", "ｙｅｓ"}, {"a b", "a\u00a0b"}}) {
    BOOST_CHECK_MESSAGE(plain.with(Merging::loose).form(a) != plain.with(Merging::loose).form(b), b);
    BOOST_CHECK_MESSAGE(plain.with(Merging::words).form(a) == plain.with(Merging::words).form(b), b);
  }
  for (const auto& [a, b] : {std::pair("A+", "A-"), {"<=50K", ">50K"}, {"1", "1,000"}, {"1", "-1"}})
    BOOST_CHECK_MESSAGE(plain.with(Merging::words).form(a) != plain.with(Merging::words).form(b), b);
  BOOST_TEST(without_stray_punctuation("(cat)?") == "cat");
  for (const char* label : {"«cat»", "„cat“", "cat…", "cat。", "「cat」", "¿cat?"})
    BOOST_TEST(without_stray_punctuation(label) == "cat");
  BOOST_TEST(without_stray_punctuation("— кошка") == "кошка");
  const std::string ruler(1'000'000, '-');
  BOOST_TEST(without_stray_punctuation(ruler + "apple" + ruler) == "apple");
  for (const char* label : {"C++", "C#", "BBB-", "BBB–", ".5", ">50K", "5′", "5‰", "a\xbb", "é\xbb"})
    BOOST_TEST(without_stray_punctuation(label) == label);
}

// Keys are hashed in this form, so it may never change.
BOOST_AUTO_TEST_CASE(the_form_of_words) {
  for (const auto& [name, form] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"\n Win  now!\t", "win now"},
           {"<=50K.", "<=50k"},
           {"Can\u2019t", "cant"},
           {"top-up", "top up"},
           {"Hello,world (again)", "hello world again"},
           {"\uff2f\uff2b\u200b", "ok"},
           {"a\u00a0\u2028b", "a b"},
           {"Stra\u00dfe\u3002", "strasse"},
           {"\u00abДа\u00bb", "да"},
           {"A-", "a-"},
           {"C++", "c++"},
           {"C#", "c#"},
           {"1-23", "1-23"},
           {"2*3", "2*3"},
           {"at 1:30, or .5", "at 1:30 or .5"},
           {"a != b", "a != b"},
           {"?", "?"},
           {":-(", ":-("},
           {"3.10", "31e-1"},
           {"007", "7"},
           {"700", "7e2"},
           {"'7.0'.", "7"},
           {"(1,20)", "1,20"},
           {"\u22125", "-5"},
           {"TRUE", "true"},
           {"2024-03-05T00:00", "2024-03-05"},
           {"2024-03-05T01:02:03.50+02:00", "2024-03-04 23:02:03.5z"},
           {"[1.0,-0,2.50]", "[1,0,2.50]"},
           {R"({"At":"2024-03-05T00:00","n":7.00})", "{ at 2024-03-05 n 7}"},
           {"", ""}})
    BOOST_TEST(Spelling{Merging::words}.form(name) == form);
}

BOOST_AUTO_TEST_CASE(each_level_merges_all_that_those_below_it_do) {
  const std::vector<std::string> names{"7",
                                       "7.0",
                                       "07",
                                       "7e0",
                                       "-0",
                                       "0",
                                       "0.00",
                                       "True",
                                       "true",
                                       "tRUE",
                                       "1,5",
                                       "1.50",
                                       "2024-03-05",
                                       "2024-03-05 00:00:00",
                                       "2024-03-05T00:00Z",
                                       "2024-03-05t01:00+01",
                                       "2024-02-30",
                                       "Ёж",
                                       "ёж",
                                       "a",
                                       "A."};
  const Spelling value{.values = SameValues::merged};
  int merged = 0;
  for (const std::string& a : names) {
    for (const std::string& b : names) {
      merged += a < b && value.same(a, b);
      BOOST_TEST((!value.same(a, b) || value.with(Merging::loose).same(a, b)), a + ' ' + b);
      BOOST_TEST((!value.with(Merging::loose).same(a, b) || value.with(Merging::words).same(a, b)),
                 a + ' ' + b);
    }
  }
  BOOST_TEST(merged == 7);
}

BOOST_AUTO_TEST_CASE(numbers_in_labels_follow_the_decimal_comma) {
  for (const auto& [label, plain, with_comma] : {std::tuple("1.500", "15e-1", "15e2"),
                                                 {"1,500", "1,500", "15e-1"},
                                                 {"1 500", "1 500", "15e2"},
                                                 {"1.234,5", "1.234,5", "12345e-1"},
                                                 {"1,50", "15e-1", "15e-1"},
                                                 {"1.0", "1", "1"},
                                                 {"0.500", "5e-1", "5e-1"}}) {
    BOOST_TEST(Spelling{Merging::loose}.form(label) == plain);
    const Spelling commas{.merging = Merging::loose, .decimal_comma = true};
    BOOST_TEST(commas.form(label) == with_comma);
  }
}

BOOST_AUTO_TEST_CASE(folds_sort_as_numbers_only_when_all_are_integers) {
  std::vector<std::string> names{"10", "2", "-1"};
  sort_folds(names);
  BOOST_TEST(some_of(names, 9) == "-1, 2, 10");
  names.emplace_back("x");
  sort_folds(names);
  BOOST_TEST(some_of(names, 9) == "-1, 10, 2, x");
}

BOOST_AUTO_TEST_CASE(numeric_marks_compare_by_value) {
  const MissingMarks marks({"-200", "0.50"});
  BOOST_TEST(*marks.equal_to({-2000, 1}) == "-200");
  BOOST_TEST(*marks.equal_to({5, 1}) == "0.50");
  BOOST_TEST(!marks.equal_to({-200, 1}));
  BOOST_TEST(!marks.in_text_column("NA"));
  BOOST_TEST((MissingMarks().in_number_column("?") && !MissingMarks().in_text_column("?")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
