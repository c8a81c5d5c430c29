#include <boost/test/unit_test.hpp>

#include "text/message.hpp"
#include "text/missing.hpp"
#include "text/spelling.hpp"
#include "text/unicode.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(text)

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

BOOST_AUTO_TEST_CASE(spellings_of_one_label) {
  for (const auto& [a, b] : {std::pair("Да", "дА"), {"1", "1.0"}, {"100", "1E2"}, {"-0", "0"}, {"1,0", "1"}})
    BOOST_TEST(loose_form(a) == loose_form(b), a);
  for (const auto& [a, b] :
       {std::pair("yes", "yes."), {"yes", "ye\u200bs"}, {"yes", "ｙｅｓ"}, {"a b", "a\u00a0b"}}) {
    BOOST_TEST(loose_form(a) != loose_form(b), b);
    BOOST_TEST(visual_form(a) == visual_form(b), b);
  }
  for (const auto& [a, b] : {std::pair("A+", "A-"), {"<=50K", ">50K"}, {"1", "1,000"}, {"1", "-1"}})
    BOOST_TEST(visual_form(a) != visual_form(b), b);
  BOOST_TEST(without_stray_punctuation("(cat)?") == "cat");
  for (const char* label : {"«cat»", "„cat“", "cat…", "cat。", "「cat」", "¿cat?"})
    BOOST_TEST(without_stray_punctuation(label) == "cat");
  BOOST_TEST(without_stray_punctuation("— кошка") == "кошка");
  const std::string ruler(1'000'000, '-');
  BOOST_TEST(without_stray_punctuation(ruler + "apple" + ruler) == "apple");
  for (const char* label : {"C++", "C#", "BBB-", "BBB–", ".5", ">50K", "5′", "5‰", "a\xbb", "é\xbb"})
    BOOST_TEST(without_stray_punctuation(label) == label);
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
