// The reports of strat-pct, strat-count and fold-mae, in each output format.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

const std::string pets = "dog\ncat\ndog\nrat\ndog\ncat\ndog\n";
const std::string runs = "g,f,p,a\nb,10,0,6\nb,9,0,1\nb,9,3,1\nc,9,1,NA\na,9,2,2\n";
const std::string mae = "fold-mae -q -p p -a a ";

BOOST_FIXTURE_TEST_SUITE(report, Cases)

BOOST_AUTO_TEST_CASE(quota_formats) {
  const std::string rows = "50\tcat\t2\t1\n50\tdog\t4\t2\n50\trat\t1\t0\n";
  check({
      {"strat-pct -p 50", pets, "percent\tlabel\tcount\tquota\n" + rows},
      {"strat-pct -p 50 --tsv -N", pets, rows},
      {"strat-count -m 1", "a\n", "size\tlabel\tcount\tquota\n1\ta\t1\t1\n"},
      {"strat-count -m 7,0,4 --plain", pets, "2 4 1\n0 0 0\n1 2 1\n"},
      {"strat-count -m 4 --explain -N", pets,
       "4\tcat\t2\t1\t8/7\t0\n4\tdog\t4\t2\t16/7\t0\n4\trat\t1\t1\t4/7\t1\n"},
      {"strat-pct -p 50,2/3 --json --explain", "7\n7\n",
       R"({"percent":50,"label":"7","count":2,"quota":1,"exact":"1","extra":0})"
       "\n"
       R"({"percent":"200/3%","label":"7","count":2,"quota":1,"exact":"1","extra":0})"
       "\n"},
      {"strat-count -m 3 --pretty", "ёж\n猫猫猫\n猫猫猫\n",
       "size  label   count  quota\n"
       "   3  ёж          1      1 " +
           repeat("█", 10) +
           "\n"
           "   3  猫猫猫      2      2 " +
           repeat("█", 20) + "\n"},
  });
}

BOOST_AUTO_TEST_CASE(labels_are_escaped_on_output_only) {
  const std::string table = "y,n\n\"a\tb\r\n\"\"c\\t\",1\n";
  check({
      {"strat-count -m 1 -c y -N", table, "1\ta\\tb\\r\\n\"c\\\\t\t1\t1\n"},
      {"strat-count -m 1 -c y --json", table,
       R"({"size":1,"label":"a\tb\r\n\"c\\t","count":1,"quota":1})"
       "\n"},
  });
}

BOOST_AUTO_TEST_CASE(keys_and_ties_go_in_byte_order) {
  check({
      {"strat-count -m 2 -N", "é\nb\nZ\n9\n10\n",
       "2\t10\t1\t1\n2\t9\t1\t1\n2\tZ\t1\t0\n2\tb\t1\t0\n2\té\t1\t0\n"},
      {"strat-count -m 1 -c x,y", "x,y\na b,a\na,z\n",
       "size\tlabel1\tlabel2\tcount\tquota\n1\ta\tz\t1\t1\n1\ta b\ta\t1\t0\n"},
      {"strat-count -m 1 -l b,c,a --plain", "b\na\n", "0 0 1\n"},
  });
}

BOOST_AUTO_TEST_CASE(percentages_and_rounding) {
  const std::string ten = repeat("a\n", 10);
  check({
      {"strat-pct -p 20%,12.50,1/8,1/3,100/3%,0.5%,1 -N | cut -f 1,4", repeat("a\n", 600),
       "20\t120\n12.5\t75\n12.5\t75\n100/3%\t200\n100/3%\t200\n0.5\t3\n1\t6\n"},
      {"strat-pct -p 20,24,25,29 --plain", ten, "2\n2\n2\n2\n"},
      {"strat-pct -p 20,24,25,29 --plain --round down", ten, "2\n2\n2\n2\n"},
      {"strat-pct -p 20,24,25,29 --plain --round nearest", ten, "2\n2\n3\n3\n"},
      {"strat-pct -p 20,24,25,29 --plain --round up", ten, "2\n3\n3\n3\n"},
      {"strat-pct -p 57,58 --plain", repeat("a\n", 100), "57\n58\n"},
      refusal("strat-count -m 3,11", ten, "<stdin>: a hold-out of 11 ...; ask for 0 to 10"),
  });
}

BOOST_AUTO_TEST_CASE(label_sets) {
  write("labels", "\ufeffrat\r\nelk\r\n\r\ndog\r\ncat");
  check({
      {"strat-count -m 7 --labels-file labels --plain", pets, "1 0 4 2\n"},
      refusal("strat-count -m 1 -l cat,dog", pets, "<stdin>:4: label 'rat' is not one of 'cat', 'dog'; ..."),
      refusal("strat-count -m 1 --labels-file absent", pets, "absent: cannot open: ..."),
  });
}

BOOST_AUTO_TEST_CASE(at_least) {
  const std::string tool = "strat-count --uniq-c --plain ";
  check({
      {tool + "-m 10,90 --at-least 1", "97 a\n2 b\n1 c\n", "9 1 0\n89 1 0\n"},
      {tool + "-m 10 --at-least 2", "97 a\n3 b\n", "9 1\n"},
      {tool + "-m 4 --at-least 1", "49 a\n49 b\n2 c\n", "2 1 1\n"},
      {tool + "-m 6 --at-least 1", "50 a\n50 b\n2 c\n2 d\n2 e\n", "2 1 1 1 1\n"},
      {"strat-count --uniq-c -m 3 --at-least 1 --explain -N", "96 a\n2 b\n2 c\n",
       "3\ta\t96\t1\t72/25\t-1\n3\tb\t2\t1\t3/50\t1\n3\tc\t2\t1\t3/50\t1\n"},
      refusal(tool + "-m 1 --at-least 1", "5 a\n5 b\n", "<stdin>: ...ask for 2 to 8 rows..."),
      refusal(tool + "-m 1 --at-least 1", "1 a\n1 b\n", "<stdin>: ...ask for 0 rows..."),
      refusal(tool + "-m 9 --at-least 1", "5 a\n5 b\n", "<stdin>: ...ask for 2 to 8 rows..."),
  });
}

BOOST_AUTO_TEST_CASE(weights) {
  const std::string tool = "strat-pct -p 50 -c y -w w --plain";
  check({
      {tool, "y,w\na,3\nb,0\na,1.0\nc,1e2\n", "2 0 50\n"},
      {tool, "y,w\na,2" + repeat("0", 999) + "\n", "1" + repeat("0", 999) + "\n"},
      refusal(tool, "y,w\na,1.5\n", "<stdin>:2: ...'1.5' is not a whole number..."),
      refusal(tool, "y,w\na,-1\n", "<stdin>:2: ...'-1' is not a whole number..."),
      refusal(tool, "y,w\na,NA\n", "<stdin>:2: the weight in column 'w' is missing..."),
      {"sort | uniq -c | strat-count --uniq-c -m 3 -N", "a, b\nc d\na, b\n", "3\ta, b\t2\t2\n3\tc d\t1\t1\n"},
      refusal("strat-count --uniq-c -m 1", "  2 cat\ndog\n", "<stdin>:2: ..."),
  });
}

BOOST_AUTO_TEST_CASE(groups_and_folds) {
  check({
      {mae, runs, "n\tmae\n4\t2.2500\n"},
      {mae + "-g g -f f", runs, "group\tn\tmae\na\t1\t0.0000\nb\t3\t3.0000\nc\t0\tNA\n"},
      {mae + "-g g --plain", runs, "0.0000\n3.0000\nNA\n"},
      {mae + "-g g,f", runs,
       "group1\tgroup2\tn\tmae\na\t9\t1\t0.0000\nb\t10\t1\t6.0000\nb\t9\t2\t1.5000\nc\t9\t0\tNA\n"},
      {mae + "-g g -f f --per-fold", runs,
       "group\tfold\tn\tmae\na\t9\t1\t0.0000\nb\t9\t2\t1.5000\nb\t10\t1\t6.0000\n"},
      {mae + "-f f --per-fold -N", runs + "a,x,0,0\n", "10\t1\t6.0000\n9\t3\t1.0000\nx\t1\t0.0000\n"},
      {mae + "-g g -f f --unweighted --query b,a -N", runs, "b\t3\t3.7500\na\t1\t0.0000\n"},
      refusal(mae + "-g g --query a,c", runs, "<stdin>: the group 'c' has no row with a known actual; ..."),
  });
}

BOOST_AUTO_TEST_CASE(score_formats) {
  const std::string table = "g,p,a\nx,0,1.5\ny,0,NA\n";
  check({
      {mae + "-g g --json", table,
       R"({"group":"x","n":1,"mae":1.5000})"
       "\n"
       R"({"group":"y","n":0,"mae":null})"
       "\n"},
      {mae + "--json --exact", table,
       R"({"n":1,"mae":"3/2"})"
       "\n"},
      {mae + "-g g --pretty", table, "g  n     mae\nx  1  1.5000 " + repeat("█", 20) + "\ny  0      NA\n"},
      {mae + "--plain --digits 0", "p,a\n0,2.5\n", "3\n"},
      {mae + "--plain --digits 50", "p,a\n0,2\n0,0\n0,0\n", "0." + repeat("6", 49) + "7\n"},
      {mae + "--plain", "p,a\n0,0.00005\n", "0.0001\n"},
      {mae + "--plain", "p,a\n0,0.000049999999999999999999999\n", "0.0000\n"},
      {mae + "--plain", "p,a\n0,9.99995\n", "10.0000\n"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
