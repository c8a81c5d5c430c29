// The canonical text of JSON keys. Seeds depend on it, so these values may never change.
#include "table/jsonl/canonical.hpp"

#include <boost/test/unit_test.hpp>

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(canonical_json)

namespace {

std::string canonical(std::string_view json) {
  return std::string(CanonicalJson().of(json).value_or("no value"));
}

}  // namespace

BOOST_AUTO_TEST_CASE(golden_texts) {
  const std::vector<std::pair<std::string, std::string>> texts{
      {R"({"b": [1.0, "\u0041\/"], "a": null})", R"({"a":null,"b":[1.0,"A/"]})"},
      {" [ ] ", "[]"},
      {"[ { } ,\t[ [ ] , 2 ] ]", "[{},[[],2]]"},
      {"[1E+2, -0.50, true, false, NaN, -Infinity]", "[1E+2,-0.50,true,false,NaN,-Infinity]"},
      {R"({"b": {"z": 1, "y": {"k": 2, "j": 3}}, "B": 4, "": 5})",
       R"({"":5,"B":4,"b":{"y":{"j":3,"k":2},"z":1}})"},
      {R"({"b": 1, "a": 3, "a": 2})", R"({"a":3,"a":2,"b":1})"},
      // By the names' own bytes, and not by their quoted or escaped text, or by UTF-16.
      {R"({"a b": 1, "a": 2, "A": 3, "\n": 4})", R"({"\n":4,"A":3,"a":2,"a b":1})"},
      {R"({"\ud83d\ude00": 1, "\uff21": 2, "e\u0301": 3, "f": 4})", R"({"f":4,"é":3,"Ａ":2,"😀":1})"},
      {R"([" \u0022\u005C\u0008\u000c\u000A\u000d\u0009\u001F\u0000\u007e "])",
       R"([" \"\\\b\f\n\r\t\u001f\u0000~ "])"},
      {R"(["\ud83d \u0041", "\udc00", "\q"])", R"(["\ud83d \u0041","\udc00","\q"])"},
      {"[\"\xff\"]", "[\"\xff\"]"},
  };
  for (const auto& [written, text] : texts) {
    BOOST_TEST(canonical(written) == text);
    BOOST_TEST(canonical(text) == text);
  }
}

BOOST_AUTO_TEST_CASE(what_is_no_value) {
  for (const char* text : {"", "[", "[1,]", "[1 2]", "[,1]", "[1}", "{1:2}", R"({"a"})", R"({"a":})",
                           R"({"a":1,})", "[yes]", R"(["a\"])", "[] []"})
    BOOST_TEST(canonical(text) == "no value");
}

BOOST_AUTO_TEST_CASE(any_depth) {
  constexpr std::size_t depth = 100'000;
  const std::string opening(depth, '[');
  const std::string closing(depth, ']');
  BOOST_TEST(
      (canonical(opening + R"({"b": 1, "a": 2})" + closing) == opening + R"({"a":2,"b":1})" + closing));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
