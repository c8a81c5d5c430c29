// Files that are easily misread, and cures that must lead to the right answer.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

BOOST_FIXTURE_TEST_SUITE(traps, Cases)

BOOST_AUTO_TEST_CASE(line_breaks_in_quoted_fields_between_tabs) {
  const std::string torn = "y\tt\na\t\"one\ntwo\"\nb\t\"x\r\n\"\"y\"\"\"\n";
  const std::string doubtful = "y\tt\na\t\"so it began\nb\tbolt\nb\tnail 5\"\na\tpin\n";
  const std::string doubt =
      "<stdin>:2: a later line closes the quote of '\"so it began'; pass --quotes ..., or --no-quotes ...";
  check({
      {"strat-pct -p 100 -c y --plain", torn, "1 1\n"},
      {"strat-split -q -p 100 -c y --only valid", torn, torn},
      refusal("strat-pct -p 100 -c y --no-quotes", torn, "<stdin>:3: the row has 1 field, ..."),
      refusal("strat-pct -p 100 -c y", "y\tt\na\t\"one\ntwo\"\n", "<stdin>:3: ...; pass --quotes..."),
      refusal("strat-pct -p 100 -c y --plain", doubtful, doubt),
      refusal("STRATFOLD_CHUNK_BYTES=9 strat-pct -p 100 -c y --plain", doubtful, doubt),
      refusal("strat-pct -p 100 -c y --plain", "y\tt\n" + repeat("a\t\"x\"\n", 70'000) + doubtful.substr(4),
              "<stdin>:70002: a later line ..."),
      {"strat-pct -p 100 -c 2 --plain", "\"\tPUNCT\nso\tADV\n\"\tPUNCT\nit\tADV\n", "2 2\n"},
      {"strat-pct -p 100 -c y --plain --no-quotes", doubtful, "2 2\n"},
      {"strat-pct -p 100 -c y --plain --quotes", doubtful, "2\n"},
      {"strat-pct -p 100 -c y --plain", "y\tt\na\t\"so\" it began\nb\tnail 5\"\na\t\"open\nb\t\"shut\"\n",
       "2 2\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_first_row_longer_than_the_sample) {
  const std::string words = repeat("word ", 30'000);
  check({
      {"strat-pct -p 100 -c y --plain", "t,y\n" + words + ",a\nhi,b\nho,b\n", "1 2\n"},
      {"strat-pct -p 100 -c y --plain", "t\ty\n\"" + words + "\"\ta\nhi\tb\nho\tb\n", "1 2\n"},
      {"strat-pct -p 100 -c y --plain", "y\n" + words + "\n", "1\n"},
  });
}

BOOST_AUTO_TEST_CASE(the_header_of_numpy) {
  check({
      {"fold-mae -a y -p p --plain", "# y p w\n1 2 9\n3 4 9\n", "1.0000\n"},
      {"fold-mae -a 1 -p 2 --plain", "# y p w\n1 2 9\n3 4 9\n", "1.0000\n"},
      {"fold-mae -a y -p p --plain", "# y,p\n1,2\n3,4\n", "1.0000\n"},
      {"fold-mae -a y -p p --plain -q", "# run 7\n# y p\n1 2\n# y p\n3 4\n", "1.0000\n"},
      {"fold-mae -a y -p p --plain", "# y p\n1 5 6\n2 7 9\n", "1.5000\n"},
      {"fold-mae --list-columns", "# y p\n1 2\n3 4\n", "y\np\n"},
      {"strat-split -q -p 100 -c y", "# y p\n1 2\n", "# y p split\n1 2 valid\n"},
      refusal("fold-mae -a 1 -p 2", "# y p\n1 2\n# the end\n",
              "<stdin>:3: ...; remove the line if it is a comment..."),
  });
}

BOOST_AUTO_TEST_CASE(the_unnamed_columns_of_pandas) {
  const std::string doubt =
      "<stdin>:1: the first row looks like a header: '0', '1'; pass -H ..., or --no-header ...";
  check({
      refusal("fold-mae -p 1 -a 2 --plain", "0,1\n1.0,4.0\n", doubt),
      refusal("strat-split --no-strata -m 1", "0,1\n1.0,4.0\n2.0,4.0\n", doubt),
      {"fold-mae -p 1 -a 2 --plain -H", "0,1\n1.0,4.0\n", "3.0000\n"},
      {"fold-mae -p 1 -a 2 --plain --no-header", "0,1\n1.0,4.0\n", "2.0000\n"},
      {"fold-mae -p 1 -a 2 --plain", "0,1\n1.0,4\n", "2.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(comments) {
  const std::string input = "# made; \"today\n#\nt,y\n#x,a\n\"1\n#2\",a\n# \"\n3,b\n# end";
  check({
      {"strat-split -q -p 100 -c y --comment '#'", input, "t,y,split\n\"1\n#2\",a,valid\n3,b,valid\n"},
      {"fold-mae -p 1 -a 2 --comment % --plain", repeat("% a; b\n", 20'000) + "1,2\n", "1.0000\n"},
      refusal("fold-mae -p 1 -a 2", "1,2\n% note\n3,4\n", "<stdin>:2: ...; pass --comment '%' ..."),
      refusal("fold-mae -p 1 -a 2", "%note\n1,2\n3,4\n", "<stdin>:1: ...; pass --comment '%' ..."),
      refusal("fold-mae -p 1 -a 2 --comment '##'", "", "--comment '##' is not possible; ...", 2),
      refusal("fold-mae -p 1 -a 2 --comment ';' -d ';'", "", "--comment ';' is not possible; ...", 2),
  });
}

BOOST_AUTO_TEST_CASE(arff_is_named_and_its_cure_works) {
  const std::string input =
      "% irises\n@RELATION iris\n@ATTRIBUTE x REAL\n@ATTRIBUTE y {a,b}\n@DATA\n1,a\n% so far\n2,b\n";
  check({
      refusal("strat-pct -p 100 -c y", input,
              "<stdin>:...: this is an ARFF file, not a table; convert it to CSV with sed '1,/^@data/Id; "
              "/^%/d', ..."),
      {"sed '1,/^@data/Id; /^%/d' | strat-pct -p 100 -c 2 --plain", input, "1 1\n"},
  });
}

BOOST_AUTO_TEST_CASE(no_cure_shifts_columns) {
  for (const char* input :
       {"g,a,p\nx,28,27,5\ny,30,31\n", "g,a,p\nx,28,27,5\ny,30,31,5\n", "a,p,q,r\n1,2,3\n4,5,6\n"}) {
    const Outcome outcome = run("fold-mae -a a -p p", input);
    BOOST_TEST(refused(outcome, 1, {"<stdin>:2: the row has"}));
    BOOST_TEST(outcome.err.find("--ragged") == std::string::npos, outcome.err);
    BOOST_TEST(outcome.err.find("--row-names") == std::string::npos, outcome.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
