// fold-compare on tables whose answers are known, and what it refuses.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// Student's data of 1908 on two sleeping drugs, for which R's t.test gives these figures.
const std::string sleep_gains =
    "y,a,b\n0,0.7,1.9\n0,-1.6,0.8\n0,-0.2,1.1\n0,-1.2,0.1\n0,-0.1,-0.1\n0,3.4,4.4\n0,3.7,5.5\n0,0.8,1.6\n0,0,"
    "4.6\n0,2,3.4\n";
// The differences in error are 1, 2 and 6. With two degrees of freedom, p is 1 - t / sqrt(2 + t^2).
const std::string three_rows = "k,y,a,b\n1,0,0,1\n2,0,0,2\n3,0,0,6\n";
const std::string compare = "fold-compare -a y -p a,b";

BOOST_FIXTURE_TEST_SUITE(comparisons, Cases)

BOOST_AUTO_TEST_CASE(the_paired_test) {
  check({
      {compare + " -m bias --digits 7", sleep_gains,
       "metric\tmodel\tn\tbase\tvalue\tdiff\tlow\thigh\tp\ttest\n"
       "bias\tb\t10\t0.7500000\t2.3300000\t1.5800000\t0.7001142\t2.4598858\t0.0028329\tpaired-t\n"},
      {compare + " -m bias --level 99 --plain", sleep_gains, "1.5800 0.3159 2.8441 0.0028\n"},
      {compare + " --json", three_rows,
       R"({"metric":"mae","model":"b","n":3,"base":0.0000,"value":3.0000,"diff":3.0000,"low":-3.5724,"high":9.5724,"p":0.1885,"test":"paired-t"})"
       "\n"},
  });
}

BOOST_AUTO_TEST_CASE(folds_count_alike_and_widen_the_interval) {
  check({
      {compare + " -f k -N", three_rows + "3,0,0,6\n",
       "mae\tb\t4\t0.0000\t3.0000\t3.0000\t-7.3919\t13.3919\t0.3401\tcorrected-t\n"},
      {compare + " -f k --folds 2 -m rmse --plain", three_rows, "3.0000 -10.1448 16.1448 0.4296\n"},
      warning(compare + " -f k --plain", three_rows + "NA,0,0,99\n", "3.0000 -7.3919 13.3919 0.3401\n",
              "1 row takes no part..."),
  });
}

BOOST_AUTO_TEST_CASE(copies_of_a_row_in_its_group_add_no_evidence) {
  const std::string paired = "3.0000 -3.5724 9.5724 0.1885\n";
  const std::string bundled = compare + " --cluster k --plain";
  check({
      {bundled, three_rows + "1,0,0,1\n2,0,0,2\n3,0,0,6\n", paired},
      {bundled, "k,y,a,b\n1,0,0,1\nNA,0,0,2\nNA,0,0,6\n", paired},
      {bundled + " -m accuracy", "k,y,a,b\n1,x,x,z\n1,x,x,z\n2,x,z,x\n2,z,x,z\n3,z,x,z\n3,z,x,z\n",
       "0.3333 -1.0000 1.0000 0.6667\n"},
  });
}

BOOST_AUTO_TEST_CASE(shares_of_the_same_rows_have_tangos_test) {
  const std::string last_columns = " -N | cut -f 6-";
  const std::string four_wins = "y,a,b\n" + repeat("1,0,1\n", 4) + repeat("1,1,1\n", 26);
  const std::string of_four = "0.1333\t-0.0233\t0.3164\t0.0801\ttango\n";
  const std::string labels = "y,a,b\nx,z,x\nx,z,x\nx,x,z\nx,x,x\nx,z,z\nz,z,x\nz,z,z\nz,x,x\n";
  const std::string grades = "fold-compare -m mean -p a,b --plain";
  check({
      {compare + " -m accuracy,recall --positive 1" + last_columns, four_wins, of_four + of_four},
      {"fold-compare -m mean -p a,b" + last_columns, four_wins, of_four},
      {compare + " -m recall,specificity --positive x --plain", labels,
       "0.2000 -0.5202 0.7564 0.7728\n-0.3333 -0.8747 0.5477 0.6171\n"},
      {grades, "a,b\n" + repeat("1,1\n", 10), "0.0000 -0.3445 0.3445 1.0000\n"},
      {grades, "a,b\n" + repeat("0,1\n", 20), "1.0000 0.6373 1.0000 0.0000\n"},
      {grades, "a,b\n" + repeat("1,0\n", 4), "-1.0000 -1.0000 0.1001 0.0801\n"},
      {grades, "a,b\n0,1\n", "1.0000 -0.7642 1.0000 0.6171\n"},
      {"fold-compare -m mean -p a,b -g g -N | cut -f 1,11", "g,a,b\nu,0,1\nu,1,1\nv,0,1\nv,2,1\n",
       "u\ttango\nv\tpaired-t\n"},
      {compare + " -m precision,f1 --positive x -N | cut -f 10", labels, "jackknife\njackknife\n"},
      {compare + " -m mae -N | cut -f 10", four_wins, "paired-t\n"},
  });
}

// The positive rows gain 1/2, 0 and 1 in placement, and the others 1/3 and 2/3: V is 1/12 + 1/36.
BOOST_AUTO_TEST_CASE(delong_goes_by_ranks) {
  const std::string auc = compare + " -m auc --positive p --plain";
  const std::string expected = "0.5000 -0.4255 1.0000 0.2733\n";
  const std::string nearly = "-0." + repeat("3", 30);
  check({
      {auc, "y,a,b\np,3,9\np,5,9\np,1,9\nn,2,0\nn,4,0\n", expected},
      {auc, "y,a,b\np," + nearly + "3,1e900\np,5,9\np," + nearly + "5,9\nn," + nearly + "4,-1e-900\nn,0,0\n",
       expected},
  });
}

BOOST_AUTO_TEST_CASE(rows_go_by_group_then_metric_then_model) {
  write("a", "1\n2\n3\n5\n");
  write("b", "0\n1\n1\n2\n");
  write("c", "0\n0\n0\n1\n");
  check(
      {{"fold-compare -a y -g g -m mse,mae --pred-file a --pred-file c --pred-file b -p 1 -N | cut -f1-3 | "
        "xargs",
        "g,y\nv,0\nv,0\nu,0\nu,0\n", "u mse c u mse b u mae c u mae b v mse c v mse b v mae c v mae b\n",
        anything}});
}

BOOST_AUTO_TEST_CASE(a_difference_that_does_not_vary) {
  const std::string plain = compare + " --plain";
  const std::string constant =
      "there is no test where the difference does not vary, as for ...model 'b': ...NA";
  check({
      {plain, "y,a,b\n" + repeat("1,2,0\n5,6,4\n", 15), "0.0000 0.0000 0.0000 1.0000\n"},
      warning(plain, "y,a,b\n" + repeat("1,2,0\n", 29), "0.0000 NA NA NA\n",
              "...fewer than 30 rows or clusters..."),
      {plain + " -f k", "k,y,a,b\n1,1,2,0\n2,5,6,4\n", "0.0000 0.0000 0.0000 1.0000\n"},
      {plain + " -m mcc,kappa", "y,a,b\n" + repeat("x,x,x\nz,z,z\nx,z,z\n", 2),
       repeat("0.0000 -0.5903 0.5903 1.0000\n", 2)},
      warning(plain, "y,a,b\n1,2,4\n1,3,5\n", "2.0000 NA NA NA\n", constant),
      // These are equal only before their terms are rounded.
      warning(plain + " -m mape", "y,a,b\n3,3,4\n3,4,5\n3,5,6\n", "0.3333 NA NA NA\n", constant),
      warning(plain + " -m log-loss --positive 1", "y,a,b\n1,0.1,0.2\n1,0.15,0.3\n1,0.35,0.7\n",
              "-0.6931 NA NA NA\n", constant),
  });
}

BOOST_AUTO_TEST_CASE(too_little_data_for_a_test) {
  const std::string plain = compare + " --plain";
  const std::string one_key = "k,y,a,b\n1,0,0,1\n1,0,0,3\n";
  check({
      warning(plain, "y,a,b\n0,0,1\n", "1.0000 NA NA NA\n", "...fewer than two rows..."),
      warning(plain + " -f k", one_key, "2.0000 NA NA NA\n", "...fewer than two folds..."),
      warning(plain + " --cluster k", one_key, "2.0000 NA NA NA\n", "...fewer than two clusters..."),
      warning(plain + " -m precision --positive x", "y,a,b\nx,x,x\nz,x,z\nz,z,z\n", "0.5000 NA NA NA\n",
              "...undefined without one of the rows..."),
      warning(plain + " -m mape", three_rows, "NA NA NA NA\n",
              "mape is undefined where an actual is zero..."),
      {plain + " -q -g k", "k,y,a,b\n1,NA,0,1\n", "NA NA NA NA\n"},
      refusal(plain, "y,a,b\n", "<stdin>: there are no rows to score..."),
  });
}

BOOST_AUTO_TEST_CASE(requirements_gate_the_status) {
  const std::string gate = compare + " -m bias --plain --require ";
  const std::string row = "1.5800 0.7001 2.4599 0.0028\n";
  check({
      {gate + "'low>0' --require 'p<0.01'", sleep_gains, row},
      messages(gate + "'high<0'", sleep_gains, row, {"...high<0...model 'b'..."}, 3),
      {gate + "'low>0' -q", "y,a,b\n0,0,1\n", "1.0000 NA NA NA\n", anything, 3},
      refusal(gate + "'bias>0'", sleep_gains, "...'bias'...", 2),
  });
}

BOOST_AUTO_TEST_CASE(what_has_no_test_is_refused) {
  check({
      refusal(compare + " -m median-ae", "",
              "median-ae has no test without folds; name the folds of a cross-validation with -f...", 2),
      refusal(compare + " -m max-error --cluster k", "", "max-error has no test for clusters; compare mae",
              2),
      refusal(compare + " -f k --cluster k", "", "--cluster has no test beside -f; ...", 2),
      refusal(compare + " --keep-together k", "", "unknown option '--keep-together'; ...--cluster", 2),
      refusal(compare + " --folds 5", "", "--folds is for a cross-validation; ...-f", 2),
      refusal("fold-compare -a y -p a", three_rows, "a comparison needs two or more models; ...", 2),
      refusal("fold-compare -a y -p 4-", three_rows, "<stdin>: -p finds only one column..."),
  });
  const std::vector<std::pair<std::string, std::string>> causes{
      {"--confusion", "unknown option"},
      {"-f k --per-fold", "unknown option"},
      {"-f k --spread", "unknown option"},
      {"--partial", "unknown option"},
      {"--exact", "unknown option"},
      {"-m f1 --average none", "no single figure"},
      {"-m f1 --positive 1 --threshold 0.3,0.5", "one --threshold"},
      {"--digits 13", "right to 12 places"},
      {"--level 0", "above 0 and below 100"},
      {"--level 100", "above 0 and below 100"},
      {"--level 0.95", "a share or a percentage"},
      {"-f k --folds 1", "from 2 up"}};
  for (const auto& [flags, cause] : causes)
    check({refusal(compare + ' ' + flags, three_rows, "..." + cause + "...", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
