// Finding the fields of a table: delimiter, header, columns, quotes and rows.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// Each class and its rows.
std::string classes(const std::string& flags) {
  return "strat-pct -p 100 -N " + flags + " | cut -f 2- | sed 's/\t[0-9]*$//'";
}

const std::string two_and_one = "a\t2\nb\t1\n";

BOOST_FIXTURE_TEST_SUITE(layout, Cases)

BOOST_AUTO_TEST_CASE(delimiter_is_found) {
  for (const char* input :
       {"n,y\n1,a\n2,b\n3,a\n", "n\ty\n1\ta\n2\tb\n3\ta\n", "n;y\n1;a\n2;b\n3;a\n", "n|y\n1|a\n2|b\n3|a\n",
        "n, y\n1, a\n2, b\n3, a\n", " n   y\n 1 \ta\n20   b\n 3   a \n", "n;y\n1,5;a\n2,5;b\n3,5;a\n",
        "n,y\n1;2,a\n3;4;5,b\n6;7,a\n", "\"n;\",y\n\"1;\",a\n\"2;\",b\n\"3;\",a\n",
        "sep=:\nn:y\n1:a\n2:b\n3:a\n"}) {
    check({{classes("-c y"), input, two_and_one}});
  }
  check({
      {classes("-c 1"), "a\t1;2\nb\t3;4\na\t5;6\n", two_and_one},
      {classes("-c 1"), "a;1,5\nb;2,5\na;3,5\n", two_and_one},
      {classes("-c 1"), "a x\nb x\na x\n", two_and_one},
      {classes(""), "a x\nb x\na x\n", "a x\t2\nb x\t1\n"},
      {classes("-c town"), "town\nSan Remo\nLa Paz\n", "La Paz\t1\nSan Remo\t1\n"},
      {classes(""), "a\nb, c\na\n", "a\t2\nb, c\t1\n"},
  });
}

BOOST_AUTO_TEST_CASE(delimiter_is_given) {
  check({
      {classes("-c 2 -d '\\t'"), "1,,\ta\n2,,\tb\n3,,\ta\n", two_and_one},
      {classes("-c 2 -d tab"), "1\ta\n2\tb\n3\ta\n", two_and_one},
      {classes("-c 2 -d blank"), "1,2  a\n3,4\tb\n5,6 a\n", two_and_one},
      {classes("-c 2 -d §"), "1§a\n2§b\n3§a\n", two_and_one},
      {classes("-d none"), "a,1\na,1\n", "a,1\t2\n"},
      refusal(classes("-c y"), "n:y\n1:a\n", "<stdin>:1: no column is called 'y'; ...-d ':'..."),
      refusal("strat-split --no-strata -p 50", "well, yes\nno\nno, sir\n", "<stdin>:2: ...pass -d none..."),
      refusal(classes("-c y -d ,"), "n;y\n1;a\n", "<stdin>:1: no column is called 'y'; ...-d ';'..."),
      refusal(classes("-c 3"), "1 2 a\tx\n3 4 b\ty\n", "<stdin>:1: there is no column 3; ...-d blank..."),
  });
}

BOOST_AUTO_TEST_CASE(columns) {
  const std::string table = "y,Y, Kind ,7,\"p,q\"\na,b,c,d,e\n";
  check({
      {classes("-c Y"), table, "b\t1\n"},
      {classes("-c kIND"), table, "c\t1\n"},
      {classes("-c name:7"), table, "d\t1\n"},
      {classes("-c 'p\\,q'"), table, "e\t1\n"},
      {classes("-c 4,y"), table, "d\ta\t1\n"},
      {classes("-H -c 2-3 -c 1"), table, "b\tc\ta\t1\n"},
      {classes("-H -c 4-"), table, "d\te\t1\n"},
      {classes("-H -c -2"), table, "a\tb\t1\n"},
      {classes("-c ВИД"), "n,вид\n1,a\n", "a\t1\n"},
      refusal(classes("-H -c 7"), table, "<stdin>:1: there is no column 7; ...4 '7'..."),
      refusal(classes("-c z"), "n,y\n1,a\n", "<stdin>:1: no column is called 'z'; pick one of 1 'n', 2 'y'"),
      refusal(classes("-c ab"), "Ab,aB\n1,2\n", "<stdin>:1: 2 columns are called 'ab'; ...1 'Ab', 2 'aB'"),
      refusal(classes(""), "n,y\n1,a\n", "<stdin>:1: the input has 2 columns; ...-c: 1 'n', 2 'y'..."),
  });
}

BOOST_AUTO_TEST_CASE(header_with_numbered_columns) {
  const std::string table = "n,y\n1,a\n2,b\n3,a\n";
  const std::string doubt = "<stdin>:1: the first row looks like a header...-H...--no-header...";
  check({
      {classes("-c 2 -H"), table, two_and_one},
      {classes("-c 2 --no-header"), table, two_and_one + "y\t1\n"},
      {classes("-c 2"), "1,a\n2,b\n3,a\n", two_and_one},
      refusal(classes("-c 2"), table, doubt),
      refusal(classes("-c 2"), ",kind\n0,a\n1,b\n2,a\n", doubt),
      refusal(classes(""), "label\na\nb\na\n", doubt),
      refusal(classes(""), "hue\n" + repeat("a\nb\n", 15), doubt),
      refusal("strat-split -p 50 -c 2", table, doubt),
      refusal("fold-mae -p 1 -a 2", "p,a\n1,2\n", "<stdin>:1: ...-H..."),
  });
}

BOOST_AUTO_TEST_CASE(titles_and_repeated_headers) {
  const std::string table = "n,y,z\n1,a,x\n2,b,x\n3,a,x\n";
  check({
      warning(classes("-c y"), "Survey\n\n" + table, two_and_one, "skipped 1 title line ... <stdin>:3"),
      warning(classes("-c y"), "Survey,,\nJune,,\n" + table, two_and_one,
              "skipped 2 title lines ... <stdin>:3"),
      warning(classes("-c y"), table + table + "\ufeff" + table, "a\t6\nb\t3\n",
              "skipped 2 repeated headers, the first at <stdin>:5"),
      {classes("-c y"), "y\na\ny\n", "a\t1\ny\t1\n"},
      refusal(classes("-c y"), "made,on,Monday\n" + table,
              "<stdin>:1: no column is called 'y'; ...--skip 1..."),
      {classes("-c y --skip 2"), "\"made,on,Monday\n\n" + table, two_and_one},
      refusal(classes("-c y --skip 1"), "title\n" + table + "4\n", "<stdin>:6: the row has 1 field..."),
  });
}

BOOST_AUTO_TEST_CASE(title_that_holds_a_column_name) {
  const std::string rows = "1,a,1,2,3\n2,b,4,5,6\n3,a,7,8,9\n";
  const std::string table = "id,city,p,q,r\n" + rows;
  check({
      warning(classes("-c city"), "City,Moscow,,,\n" + table, two_and_one, "skipped 1 title line..."),
      warning(classes("-c city"), "Target,city,,,\nMonth,June,,,\n" + table, two_and_one,
              "skipped 2 title lines..."),
      warning(classes("-c city"), "City,,,,\n" + table, two_and_one, "skipped 1 title line..."),
      warning(classes("-c y"), ",Survey\nn,y\n1,a\n2,b\n3,a\n", two_and_one, "skipped 1 title line..."),
      refusal(classes("-c towns"), "Towns,,,,\n" + table, "<stdin>:2: no column is called 'towns'; ..."),
      // These are headers with unnamed columns.
      {classes("-c city"), ",city,,,\n" + rows, two_and_one},
      {classes("-c city"), "id,city,,,\n" + rows, two_and_one},
      {classes("-c y"), "y,n,,\na,1,,\na,2,,\ny,3,see,notes\n", "a\t2\ny\t1\n"},
      {classes("-H -c towns"), "Towns,,\nid,p,q\n1,2,3\n", "1\t1\nid\t1\n"},
  });
}

BOOST_AUTO_TEST_CASE(header_over_unnamed_row_numbers) {
  const std::string doubt = "<stdin>:1: the first row looks like a header...";
  check({
      {classes("-c spam"), ",spam\n0,spam\n1,ham\n2,ham\n3,spam\n", "ham\t2\nspam\t2\n"},
      {classes("-c y"), ",y\nr7,Y\nr2,N\n", "N\t1\nY\t1\n"},
      {classes("-c x"), "\"\",\"x\"\n\"1\",\"x\"\n\"2\",\"o\"\n", "o\t1\nx\t1\n"},
      refusal(classes("-c cat"), ",0\n0,cat\n1,dog\n", "<stdin>:1: no column is called 'cat'; ..."),
      refusal(classes("-c 2"), ",0\n0,1\n1,0\n2,1\n", doubt),
      refusal("strat-split -p 50 -c 3", ",0,1\n7,2.5,1\n3,0.5,0\n5,1.5,1\n", doubt),
      {classes("-c 2"), ",a\n2,b\n3,a\n", two_and_one},
  });
}

BOOST_AUTO_TEST_CASE(joined_tables_whose_columns_differ_in_order) {
  const std::string first = "kind,pred,actual\na,1,2\nb,1,2\n";
  const std::string message = "<stdin>:4: the header recurs with its names in another order...";
  const std::string probabilities = "obs,pred,cat,dog\ncat,dog,0.4,0.6\ndog,dog,0.1,0.9\n";
  check({
      refusal(classes("-c kind"), first + "pred,actual,kind\n1,2,a\n", message),
      refusal(classes("-c kind"), first + "\ufeff\"Actual\",Kind,Pred\n1,a,2\n", message),
      refusal("fold-score -m bias -p pred -a actual --skip-bad", first + "kind,actual,pred\na,2,1\n",
              message),
      refusal("strat-split --no-strata -H -p 50", first + "pred,actual,kind\n1,2,a\n", message),
      refusal(classes("-c вид"), "вид,вес\nа,1\nб,2\nВес,Вид\n3,а\n", message),
      refusal(classes("-c obs"), probabilities + "pred,obs,cat,dog\n", message),
      refusal("fold-score -m accuracy -p pred -a obs", probabilities + "pred,obs,cat,dog\n", message),
      {classes("-c obs"), probabilities, "cat\t1\ndog\t1\n"},
      {classes("-c kind"), first + "pred,pred,kind\n", "a\t1\nb\t1\npred\t1\n"},
      {classes("-c name:0"), "0,1\n1,0\n1,1\n", "1\t2\n"},
      {classes("-c a"), "a,b\nb,a\nb,b\n", "b\t2\n"},
  });
}

BOOST_AUTO_TEST_CASE(row_names) {
  const std::string from_r = "\"y\" \"n\"\n\"1\" \"a\" 5\n\"2\" \"b\" 6\n\"3\" \"a\" 7\n";
  check({
      {classes("-c y --row-names"), from_r, two_and_one},
      {classes("-c 1 --row-names"), from_r, two_and_one},
      {classes("-c y"), "y,n\na,1,\nb,2,\na,3,\n", two_and_one},
      refusal(classes("-c y"), from_r,
              "<stdin>:2: the row has 3 fields, but the header has 2; ...--row-names..."),
  });
}

BOOST_AUTO_TEST_CASE(several_files_are_one_table) {
  write("first", "title\ny,n\na,1");
  write("second", "title\r\ny,n\r\nb,2\r\na,3\r\n");
  write("swapped", "title\nn,y\n1,a\n");
  write("short", "title\ny,n\na,1\nb\n");
  write("empty", "");
  check({
      {classes("-c y --skip 1 first empty second"), "", two_and_one},
      {classes("-c y --skip 1 - second"), read("first"), two_and_one},
      refusal(classes("-c y --skip 1 first swapped"), "",
              "swapped:2: the header, with 'n' as column 1, differs from that of first; ..."),
      refusal(classes("-c y --skip 1 first short"), "", "short:4: the row has 1 field..."),
  });
}

BOOST_AUTO_TEST_CASE(quotes) {
  const std::string unclosed = "y,n\na,1\nb,\"2\na,3\n";
  check({
      {classes("-c y"), "y,n\n\"a,\"\"b\"\"\",1\n\"c\r\nd\",2\n", "a,\"b\"\t1\nc\\r\\nd\t1\n"},
      {classes("-c y"), "y,n\n\"a\",1\n \"b\" ,2\na,3\n", two_and_one},
      {classes("-c y"), "y,n\na,5\" nail\nb,6\" nail\na,7\n", two_and_one},
      {classes("-c y"), "y,n\na,1\nb,\"" + repeat("some words\n", 9000) + "\"\na,3\n", two_and_one},
      {classes("-c y --no-quotes"), unclosed, two_and_one},
      {classes("-c y --no-quotes"), "y,n\n\"a\",1\n", "\"a\"\t1\n"},
      refusal(classes("-c y"), unclosed,
              "<stdin>:3: the quote that opens here is never closed; ...--no-quotes..."),
      refusal(classes("-c 1 -H"), unclosed + repeat("words\n", 40), "<stdin>:3: ...never closed..."),
      refusal(classes("-c y"), "y,n\n\"a\"b,1\n",
              "<stdin>:2: ...text after its closing quote...--no-quotes..."),
  });
}

BOOST_AUTO_TEST_CASE(quotes_escaped_by_a_backslash) {
  const std::string advice =
      R"(<stdin>:3: ...; if \" means a quote, save it as "" (qmethod="double" in R...)";
  for (const std::string field : {R"("say \"hi\"")", R"("5\"")", R"("a\",b")"})
    check({refusal(classes("-c y"), "y,n\na,1\n" + field + ",2\nb,3\n", advice)});
  check({
      refusal(classes("-c y --row-names"), "y n\n1 a 1\n2 \"say \\\"hi\\\"\" 2\n3 b 3\n", advice),
      {classes("-c y"), "y,n\na,\"C:\\\"\nb,2\na,3\n", two_and_one},
      refusal("fold-mae -p p -a a", "p,a,path\n1,2,x\nten,2,\"C:\\\"\n",
              "<stdin>:3: ...not a number; fix..."),
  });
}

BOOST_AUTO_TEST_CASE(quotes_between_tabs_or_blanks_stay_within_a_line) {
  const std::string two_lines = "a\t\"one\ntwo\"\nb\t2\na\t3\n";
  check({
      refusal(classes("-c y"), "y\tn\na\t\"opens\nb\t2\na\tcloses\"\n", "<stdin>:2: ...--quotes..."),
      {classes("-c y"), "y n\na \"opens\nb 2\na closes\"\n", two_and_one},
      {classes("-c y"), "y\tn\n\"a\"\t1\n\"b\" c\t2\n", "\"b\" c\t1\na\t1\n"},
      {classes("-c y"), "y n\n\"a b\" 1\n", "a b\t1\n"},
      {classes("-c y --quotes"), "y\tn\n" + two_lines, two_and_one},
      refusal(classes("-c y"), "y\tn\n" + two_lines, "<stdin>:3: ...--quotes..."),
      refusal(classes("-c y"), "y\tn\n" + repeat("a\t1\n", 20000) + two_lines,
              "<stdin>:20003: ...--quotes..."),
  });
}

BOOST_AUTO_TEST_CASE(rows) {
  for (const char* input : {"y,n\r\na,1\r\nb,2\r\na,3\r\n", "y,n\ra,1\rb,2\ra,3\r", "y,n\na,1\r\nb,2\ra,3",
                            "\ny,n\n\na,1\n  \n,\nb,2\n,,,\na,3\n\n"}) {
    check({{classes("-c y"), input, two_and_one}});
  }
  const std::string uneven = "n,y,z\n1,a\n2,b,x,x,x\n3,a,x\n";
  check({
      refusal(classes("-c y"), uneven,
              "<stdin>:2: the row has 2 fields, but the header has 3; ...--ragged..."),
      refusal(classes("-c 2"), "1,a\n2,b,x\n3,a\n", "<stdin>:2: the row has 3 fields..."),
      refusal(classes("-c y"), "y,n\r\n\r\na,\"1\r\n2\"\r\nb\r\n", "<stdin>:5: the row has 1 field..."),
      {classes("-c y --ragged"), uneven, two_and_one},
      refusal(classes("-c y --ragged"), uneven + "4\n", "<stdin>:5: the row has 1 field..."),
      refusal(classes("-c y"), "y,n\n", "<stdin>: ..."),
      refusal("fold-mae -p 1 -a 2", "", "<stdin>: ..."),
  });
}

BOOST_AUTO_TEST_CASE(skipping_bad_rows) {
  check({
      warning(classes("-c y --skip-bad -l a,b"), "y,n\na,1\nb\nb,2\nc,3\na,4\n", two_and_one,
              "skipped 2 bad rows, the first at <stdin>:3: ..."),
      warning("fold-mae -p p -a a --skip-bad --plain", "p,a\n1,3\nten,1\nNA,1\n", "2.0000\n",
              "skipped 2 bad rows, the first at <stdin>:3: ...'ten'..."),
      refusal(classes("-c y --skip-bad"), "y,n\na,1\nb,\"2\n", "<stdin>:3: ...never closed..."),
      refusal(classes("-c y --skip-bad"), "y,n\na,1\n\xe9,2\n", "<stdin>:3: ...--encoding..."),
  });
}

BOOST_AUTO_TEST_CASE(no_dialect_is_advised_that_would_not_help) {
  for (const auto& [command, input] : {std::pair{"fold-mae -p p -a a", "p,a\n1,2\n,3\n"},
                                       {"strat-pct -p 5 -c y -w w", "y,w\na,1\nb,1.5\n"},
                                       {"strat-pct -p 5 -c y -l a", "y,n\na,1\nb,2\n"}}) {
    const Outcome got = run(command, input);
    BOOST_TEST_CONTEXT(command << got) {
      BOOST_TEST(got.status == 1);
      BOOST_TEST(got.err.find("quotes") == std::string::npos);
      BOOST_TEST(got.err.find("-d ") == std::string::npos);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
