// Version 1 of the state format. Other machines may run other releases, so these states must always be read,
// and whatever prints something else must call it another version.
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string table =
    "city,fold,pred,actual,guess,status\n"
    "Oslo,1,2.5,2,late,late\n"
    "Oslo,2,-1,3,ok,late\n"
    "São Paulo,1,1e3,800,ok,ok\n"
    "São Paulo,1,4,NA,ok,\n"
    "Oslo,NA,2.5,0.5,ok,ok\n"
    "Oslo,1,0,4,late,ok\n";

struct Golden {
  std::string tool;  // with the flags that go on both sides
  std::string reading;
  std::string state;
  std::string query;
  std::string report;
};

void check(const Golden& golden) {
  const Shell shell;
  const std::string tool = golden.tool + " -q ";
  BOOST_TEST(shell.run(tool + "--partial " + golden.reading, table) == printed(golden.state));
  BOOST_TEST(shell.run(tool + "--merge --partial", golden.state) == printed(golden.state));
  BOOST_TEST(shell.run(tool + "--merge -N " + golden.query, golden.state) == printed(golden.report));
}

BOOST_AUTO_TEST_SUITE(golden_states)

BOOST_AUTO_TEST_CASE(percentages) {
  check({.tool = "strat-pct",
         .reading = "-c status",
         .state = "stratfold/1\topen\tstrat-pct\n"
                  "stratfold/1\tshape\t1\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tlate\t2\n"
                  "stratfold/1\tcell\tok\t3\n"
                  "stratfold/1\tclose\t5\t720a52c08ee94a63\n",
         .query = "-p 40",
         .report = "40\tlate\t2\t1\n"
                   "40\tok\t3\t1\n"});
}

BOOST_AUTO_TEST_CASE(sizes_of_combined_labels) {
  check({.tool = "strat-count --loose",
         .reading = "-c city,status",
         .state = "stratfold/1\topen\tstrat-count\t--loose\n"
                  "stratfold/1\tshape\t2\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tOslo\tlate\t2\n"
                  "stratfold/1\tcell\tOslo\tok\t2\n"
                  "stratfold/1\tcell\tS%c3%a3o%20Paulo\tok\t1\n"
                  "stratfold/1\tclose\t6\t6076949d2b82de9c\n",
         .query = "-m 2",
         .report = "2\tOslo\tlate\t2\t1\n"
                   "2\tOslo\tok\t2\t1\n"
                   "2\tSão Paulo\tok\t1\t0\n"});
}

BOOST_AUTO_TEST_CASE(loose_names_with_a_decimal_comma) {
  check({.tool = "strat-count --loose",
         .reading = "-c status -d , --decimal-comma",
         .state = "stratfold/1\topen\tstrat-count\t--loose\n"
                  "stratfold/1\tshape\t1\t0\tcomma\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tlate\t2\n"
                  "stratfold/1\tcell\tok\t3\n"
                  "stratfold/1\tclose\t5\t190c7a4621d81e31\n",
         .query = "-m 2",
         .report = "2\tlate\t2\t1\n"
                   "2\tok\t3\t1\n"});
}

BOOST_AUTO_TEST_CASE(listed_labels_and_skipped_rows) {
  check({.tool = "strat-count --labels late",
         .reading = "-c status --skip-bad",
         .state = "stratfold/1\topen\tstrat-count\t--labels\tlate\n"
                  "stratfold/1\tshape\t1\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tskipped\t3\n"
                  "stratfold/1\tcell\tlate\t2\n"
                  "stratfold/1\tclose\t5\t66ff2074cb946e5f\n",
         .query = "-m 1",
         .report = "1\tlate\t2\t1\n"});
}

BOOST_AUTO_TEST_CASE(groups_and_folds) {
  check({.tool = "fold-mae",
         .reading = "-p pred -a actual -g city -f fold",
         .state = "stratfold/1\topen\tfold-mae\t--metrics\tmae\n"
                  "stratfold/1\tshape\t1\t1\n"
                  "stratfold/1\tmissing\t1\tNA\n"
                  "stratfold/1\tcell\tOslo\t1\t2\t45e-1\n"
                  "stratfold/1\tcell\tOslo\t2\t1\t4\n"
                  "stratfold/1\tcell\tOslo\t%ffNA\t1\t2\n"
                  "stratfold/1\tcell\tS%c3%a3o%20Paulo\t1\t1\t2e2\n"
                  "stratfold/1\tclose\t7\t0b0a8f0c250e5917\n",
         .query = "--per-fold",
         .report = "Oslo\t1\t2\t2.2500\n"
                   "Oslo\t2\t1\t4.0000\n"
                   "São Paulo\t1\t1\t200.0000\n"});
}

BOOST_AUTO_TEST_CASE(regression) {
  check({.tool = "fold-score -m mae,mse,rmse,r2,bias,max-error,mape,wape",
         .reading = "-p pred -a actual",
         .state =
             "stratfold/1\topen\tfold-score\t--metrics\tbias\tmae\tmape\tmax-error\tmse\tr2\trmse\twape\n"
             "stratfold/1\tshape\t0\t0\n"
             "stratfold/1\tmissing\t1\tNA\n"
             "stratfold/"
             "1\tcell\t5\t2105e-1\t1945e-1\t4003625e-"
             "2\t2e2\t6833333333333333333333333333333333333333333333333333333333333333333333334e-"
             "72\t0\t8095e-1\t8095e-1\t64002925e-2\n"
             "stratfold/1\tclose\t4\t180fc7ef61d4e8d1\n",
         .query = "",
         .report = "5\t42.1000\t8007.2500\t89.4832\t0.9213\t38.9000\t200.0000\t1.3667\t0.2600\n"});
}

BOOST_AUTO_TEST_CASE(classification) {
  check({.tool = "fold-score -m f1,accuracy",
         .reading = "-p guess -a status -g city",
         .state = "stratfold/1\topen\tfold-score\t--metrics\taccuracy\tf1\n"
                  "stratfold/1\tshape\t1\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tOslo\tlate\tlate\t1\n"
                  "stratfold/1\tcell\tOslo\tlate\tok\t1\n"
                  "stratfold/1\tcell\tOslo\tok\tlate\t1\n"
                  "stratfold/1\tcell\tOslo\tok\tok\t1\n"
                  "stratfold/1\tcell\tS%c3%a3o%20Paulo\tok\tok\t1\n"
                  "stratfold/1\tcell\tS%c3%a3o%20Paulo\t%ff\tok\t0\n"
                  "stratfold/1\tclose\t9\t99d9493b817359b8\n",
         .query = "--average macro",
         .report = "Oslo\t4\t0.5000\t0.5000\n"
                   "São Paulo\t1\t1.0000\t1.0000\n"});
}

BOOST_AUTO_TEST_CASE(confusion) {
  check({.tool = "fold-score --confusion",
         .reading = "-p guess -a status",
         .state = "stratfold/1\topen\tfold-score\t--confusion\n"
                  "stratfold/1\tshape\t0\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tlate\tlate\t1\n"
                  "stratfold/1\tcell\tlate\tok\t1\n"
                  "stratfold/1\tcell\tok\tlate\t1\n"
                  "stratfold/1\tcell\tok\tok\t2\n"
                  "stratfold/1\tcell\t%ff\tok\t0\n"
                  "stratfold/1\tclose\t8\t9c1191764799fd54\n",
         .query = "",
         .report = "late\tlate\t1\n"
                   "late\tok\t1\n"
                   "ok\tlate\t1\n"
                   "ok\tok\t2\n"});
}

BOOST_AUTO_TEST_CASE(ranking) {
  check({.tool = "fold-score -m auc --positive late",
         .reading = "-p pred -a status",
         .state = "stratfold/1\topen\tfold-score\t--metrics\tauc\t--positive\tlate\n"
                  "stratfold/1\tshape\t0\t0\n"
                  "stratfold/1\tmissing\t1\t\n"
                  "stratfold/1\tcell\tlate\t1\t-1\n"
                  "stratfold/1\tcell\tlate\t1\t25e-1\n"
                  "stratfold/1\tcell\tok\t1\t0\n"
                  "stratfold/1\tcell\tok\t1\t25e-1\n"
                  "stratfold/1\tcell\tok\t1\t1e3\n"
                  "stratfold/1\tcell\t%ff\t0\t0\n"
                  "stratfold/1\tclose\t9\t7ff177f8ae7fc820\n",
         .query = "",
         .report = "5\t0.2500\n"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
