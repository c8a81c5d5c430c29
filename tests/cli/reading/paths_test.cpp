// Columns that are no plain fields: @file, the elements of arrays, and nested values as keys.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

std::string classes_by(const std::string& flags) {
  return "strat-pct -p 100 -N " + flags + " | cut -f 2-";
}

BOOST_FIXTURE_TEST_SUITE(paths, Cases)

BOOST_AUTO_TEST_CASE(the_file_is_a_column) {
  write("one", "a b\nc d\n");
  write("t.csv", "y,p\n1,2\n");
  write("u.csv", "y,p\n1,4\n");
  write("p.csv", "h,p\nx,1\nx,1\n");
  check({
      {classes_by("-c @file ./one -"), "e f\n", "-\t1\t1\n./one\t2\t2\n"},
      {classes_by("-c 1,@file --no-header one"), "", "a\tone\t1\t1\nc\tone\t1\t1\n"},
      {classes_by("-c @file"), "n,@file\n1,own\n", "own\t1\t1\n"},
      {classes_by("-c @file"), R"({"n":1})", "-\t1\t1\n"},
      {"fold-mae -N -a y -p p -g @file u.csv t.csv", "", "t.csv\t1\t1.0000\nu.csv\t1\t3.0000\n"},
      {"fold-mae -N -a y -p p -g h,@file,y --pred-file p.csv t.csv u.csv", "",
       "x\tt.csv\t1\t1\t0.0000\nx\tu.csv\t1\t1\t0.0000\n"},
      {"strat-fold -k 2 --no-strata --keep-together @file -H t.csv u.csv | cut -d , -f 3 | sort", "",
       "1\n2\nfold\n"},
      {"strat-pct --list-columns t.csv", "", "y\np\n"},
      refusal("fold-mae -a y -p @file t.csv", "", "t.csv:1: @file stands only for a name, ..."),
      refusal("strat-pct -p 5 -c name:@file t.csv", "", "t.csv:1: no column is called '@file'; ..."),
  });
}

BOOST_AUTO_TEST_CASE(elements) {
  const std::string rows = join_lines({R"({"a":[{"t":"x"},["y","z"]]})", R"({"a":[{"t":"w"}],"a.0.t":"own"})",
                                       R"({"a":{"0":{"t":"x"}}})", R"({"a":[]})", R"({"a":null})"});
  check({
      {classes_by("-q -c a.0.t"), rows, "own\t1\t1\nx\t2\t2\n"},
      {classes_by("-q -c a.1.1"), rows, "z\t1\t1\n"},
      refusal("strat-pct -p 5 -c a.2", rows, "<stdin>: no row has a member 'a.2'; ..."),
      refusal("strat-pct -p 5 -c a.01", rows, "<stdin>: no row has a member 'a.01'; ..."),
      refusal("fold-score -m accuracy -a y -p a.0", R"({"y":1,"a":[]})",
              "<stdin>:1: the prediction in column 'a.0' is missing; pass --missing-wrong ..."),
      // One array as a set, as a key and by its elements.
      {"strat-split -q -m 1 -c a --multi , --keep-together a,a.1 | wc -l",
       join_lines({R"({"a":["\u0078","y"]})", R"({"a":["x","z"]})"}), "2\n"},
  });
}

BOOST_AUTO_TEST_CASE(an_array_gets_the_cure_that_fits) {
  const auto refused = [](const std::string& command, const std::string& value, const std::string& cures) {
    return refusal(command, R"({"y":1,"p":1,"a":)" + value + "}",
                   "<stdin>:1: the member 'a' is an array; " + cures);
  };
  const std::string element = "name one element, as in a.0";
  check({
      refused("strat-split -m 1 -c a", R"(["u","v"])", "pass --multi list ..., or " + element),
      refused("strat-split -m 1 -c a", "[0,1]", "pass --multi-hot ..., or " + element),
      refused("strat-split -m 1 -c a", R"(["u"])", "pass --multi list ..., or " + element),
      refused("strat-split -m 1 -c a", "[1]", "pass --multi list ..., or " + element),
      refused("fold-score -m accuracy -a y -p a", "[0.25]", element + ", or pass --skip-bad ..."),
      refused("strat-split -m 1 -c a", "[{},{}]", element + ".NAME, or pass --skip-bad ..."),
      refused("fold-score -m accuracy -a y -p a", "[0.25,0.75]", "give it to --probs ..., or " + element),
      refused("fold-score -m accuracy -a y -p p -g a", R"(["u","v"])", element + ", or pass --skip-bad ..."),
      refused("fold-mae -a a -p y", "[0,1]", element + ", or pass --skip-bad ..."),
  });
}

BOOST_AUTO_TEST_CASE(an_array_stands_for_its_elements) {
  const std::string rows =
      join_lines({R"({"h":null})", R"({"h":[1,0]})", R"({"h":[true,1]})", R"({"h":[0,0]})"});
  const std::string counts =
      "strat-check -q -N --tolerance 100 --multi-hot -c h first - | grep ^- | cut -f 2,3";
  write("first", rows);
  check({
      {counts, rows, "0\t2\n1\t1\n"},
      refusal("strat-split -m 1 --multi-hot -c h", rows + R"({"h":[1]})",
              "<stdin>:5: the array 'h' has 1 element, but the first one has 2; ..."),
      refusal("strat-split -m 1 --multi-hot -c h first -", R"({"h":[1,0,0]})",
              "<stdin>:1: the array 'h' has 3 elements, but the first one has 2; ..."),
      refusal("strat-split -m 1 --multi-hot -c h", rows + R"({"h":1})",
              "<stdin>:5: the member 'h' is no array, ..."),
      {"strat-split -q -m 1 --multi-hot -c h | wc -l", repeat("{\"h\":null}\n", 7000) + rows, "7004\n"},
      {"fold-score -N --multi-hot -a h -p h -m f1 --average micro --allow column",
       "{\"h\":[1" + repeat(",0", 40'000) + ",1]}\n", "1\t1.0000\n"},
      refusal("strat-split -m 1 --multi-hot -c h", "{\"h\":[1" + repeat(",0", 1'000'000) + "]}\n",
              "<stdin>:1: the first array 'h' has over 1,000,000 elements; ..."),
  });
}

BOOST_AUTO_TEST_CASE(a_nested_key_is_its_canonical_text) {
  std::string json;
  std::string csv = "k\n";
  for (int row = 0; row < 12; ++row) {
    json += text(R"({"k": {"n": [ )", row, R"(.0 ], "\u006d": "e\u0301"}})", '\n');
    csv += text(R"("{""m"":""é"",""n"":[)", row, R"(.0]}")", '\n');
  }
  const std::string folds =
      "strat-fold -q -k 4 --no-strata --stable --key k | grep -o '[0-9]}\\?$' | tr -d '}\\n'";
  BOOST_TEST(output(folds, json) == output(folds, csv));
  BOOST_TEST(output(folds, json) == "433432134133");
  write("gold", R"({"q":["a",{"x":1,"y":2}],"y":1})");
  check({{"fold-mae -a y -p p --on q --pred-file - --plain gold", R"({"q":[ "a", {"y":2,"x":1} ],"p":3})",
          "2.0000\n"}});
}

BOOST_AUTO_TEST_CASE(one_member_is_json_lines_unless_it_is_the_label) {
  check({
      {"strat-split -q --no-strata -m 1", R"({"text": "no comma"})",
       R"({"text": "no comma","split":"valid"})"
       "\n"},
      {"strat-split -q -m 1", R"({"text": "a label"})", "{\"text\": \"a label\"}\tvalid\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_ragged_row_too_long_for_the_new_column) {
  write("narrow", "a x\nb x y\n");
  const std::string cures =
      "so a new column would not line up; write a file for each part with -o, or print one with --only";
  check({
      refusal("strat-split -q -m 1 -c 1 -d blank --ragged", repeat("a x y\n", 12'000) + "b w x y z\n",
              "<stdin>:12001: the row has 5 fields, not 3, " + cures),
      refusal("strat-split -q -m 1 -c 1 -d blank --ragged narrow -", "a x\nb w x y z\n",
              "<stdin>:2: the row has 5 fields, not 3, " + cures),
      {"strat-split -q -m 3 -c 1 -d blank --ragged narrow -", "a\n",
       "a x NA valid\nb x y valid\na NA NA valid\n"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
