// The state formats. Other machines may run other releases, so these states must always be read,
// and whatever prints something else must call it another version.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string golden_table =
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

void check_golden(const Golden& golden, const std::string& rows = golden_table) {
  const std::string tool = golden.tool + " -q ";
  Cases().check({{tool + "--partial " + golden.reading, rows, golden.state},
                 {tool + "--merge --partial", golden.state, golden.state},
                 {tool + "--merge -N " + golden.query, golden.state, golden.report}});
}

// A state of version 1 gives its report, and stands for the same rows as the state that is written today:
// alone, and in a merge with that one.
void check_old_golden(const Golden& golden) {
  const Cases cases;
  const std::string tool = golden.tool + " -q ";
  const std::string state = cases.output(tool + "--partial " + golden.reading, golden_table);
  BOOST_TEST(state.starts_with("stratfold/2\topen\t-\t"));
  cases.check({{tool + "--merge -N " + golden.query, golden.state, golden.report},
               {tool + "--merge --partial", golden.state, state},
               {tool + "--merge --partial", golden.state + state,
                cases.output(tool + "--merge --partial", state + state)}});
}

BOOST_AUTO_TEST_SUITE(golden_states)

BOOST_AUTO_TEST_CASE(percentages) {
  check_old_golden({.tool = "strat-pct",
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
  check_old_golden({.tool = "strat-count --loose",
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
  check_old_golden({.tool = "strat-count --loose",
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
  check_old_golden({.tool = "strat-count --labels late",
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
  check_old_golden({.tool = "fold-mae",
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
  check_old_golden(
      {.tool = "fold-score -m mae,mse,rmse,r2,bias,max-error,mape,wape",
       .reading = "-p pred -a actual",
       .state = "stratfold/1\topen\tfold-score\t--metrics\tbias\tmae\tmape\tmax-error\tmse\tr2\trmse\twape\n"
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
  check_old_golden({.tool = "fold-score -m f1,accuracy",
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
  check_old_golden({.tool = "fold-score --confusion",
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
  check_old_golden({.tool = "fold-score -m auc --positive late",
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

// Version 2.
const std::string newer_table =
    "fold,y,p,q,w,c,a,b,s,t\n"
    "1,2,2.5,2,0.5,a,0.75,0.25,a|b,b\n"
    "1,0,4,-0.5,2,b,0.5,0.5,,NA\n"
    "2,NA,1,1,1,,0.5,0.5,NA,a\n"
    "2,1,1,1,0,a,0,0.5,a,a\n";

BOOST_AUTO_TEST_CASE(several_models_with_weights) {
  check_golden({.tool = "fold-mae",
                .reading = "-p p,q -a y -w w -f fold",
                .state = "stratfold/2\topen\t-\tfold-mae\t--metrics\tmae\n"
                         "stratfold/2\tshape\t-\t0\t1\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tvalue+weight\t2\tp\tq\n"
                         "stratfold/2\tcell\t-\tvalue+weight\t1\terrors\t1\t2\t25e-1\t825e-2\n"
                         "stratfold/2\tcell\t-\tvalue+weight\t1\terrors\t2\t1\t0\t0\n"
                         "stratfold/2\tcell\t-\tvalue+weight\t2\terrors\t1\t2\t25e-1\t1\n"
                         "stratfold/2\tcell\t-\tvalue+weight\t2\terrors\t2\t1\t0\t0\n"
                         "stratfold/2\tclose\t-\t8\tc91573b73b165832\n",
                .query = "--per-fold",
                .report = "1\tp\t2\t3.3000\n"
                          "1\tq\t2\t0.4000\n"
                          "2\tp\t1\tNA\n"
                          "2\tq\t1\tNA\n"},
               newer_table);
}

BOOST_AUTO_TEST_CASE(each_sum_of_values) {
  check_golden(
      {.tool = "fold-score -m median-ae,rmsle,smape,pinball --quantile 0.90",
       .reading = "-p p -a y",
       .state =
           "stratfold/2\topen\t-\tfold-score\t--metrics\tmedian-ae\tpinball\trmsle\tsmape\t--quantile\t9e-1\n"
           "stratfold/2\tshape\t-\t0\t0\n"
           "stratfold/2\tmissing\t-\t1\tNA\n"
           "stratfold/2\tscored\t-\tvalue\t0\n"
           "stratfold/2\tcell\t-\tvalue\t1\tdistances\t1\t0\n"
           "stratfold/2\tcell\t-\tvalue\t1\tdistances\t1\t5e-1\n"
           "stratfold/2\tcell\t-\tvalue\t1\tdistances\t1\t4\n"
           "stratfold/2\tcell\t-\tvalue\t1\trmsle\t3\t2614052826071440832445039302698193e-33\n"
           "stratfold/"
           "2\tcell\t-"
           "\tvalue\t1\tsmape\t3\t2222222222222222222222222222222222222222222222222222222222222222222222223e-"
           "72\n"
           "stratfold/2\tcell\t-\tvalue\t1\tpinball\t3\t45e-2\n"
           "stratfold/2\tclose\t-\t10\tb77a1fd066f93f94\n",
       .query = "",
       .report = "3\t0.5000\t0.9335\t0.7407\t0.1500\n"},
      newer_table);
}

BOOST_AUTO_TEST_CASE(a_score_and_its_threshold) {
  check_golden(
      {.tool = "fold-score -m average-precision,log-loss,brier,f1 --positive a --threshold 0.5",
       .reading = "-p a -a c -w w",
       .state = "stratfold/"
                "2\topen\t-\tfold-score\t--metrics\taverage-precision\tbrier\tf1\tlog-loss\t--threshold\t5e-"
                "1\t--positive\ta\n"
                "stratfold/2\tshape\t-\t0\t0\n"
                "stratfold/2\tmissing\t-\t1\t\n"
                "stratfold/2\tscored\t-\tscore+weight\t0\n"
                "stratfold/2\tclipped\t-\t1\t0\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tpairs\ta\t0\t1\t0\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tpairs\ta\t1\t1\t5e-1\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tpairs\tb\t1\t1\t2\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tpairs\t%ff\t%ff\t0\t0\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tlog-loss\ta\t2\t5e-1\t143841036225890465e-18\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tlog-loss\tb\t1\t2\t138629436111989062e-17\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tlog-loss\t%ff\t0\t0\t0\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tbrier\ta\t2\t5e-1\t3125e-5\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tbrier\tb\t1\t2\t5e-1\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tbrier\t%ff\t0\t0\t0\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tscores\ta\t2\t5e-1\t75e-2\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tscores\tb\t1\t2\t5e-1\n"
                "stratfold/2\tcell\t-\tscore+weight\t1\tscores\t%ff\t0\t0\t0\n"
                "stratfold/2\tclose\t-\t18\t5ac665c6d81f6c34\n",
       .query = "",
       .report = "3\t1.0000\t0.6121\t0.2125\t0.3333\n"},
      newer_table);
}

BOOST_AUTO_TEST_CASE(probabilities) {
  check_golden({.tool = "fold-score -m auc,log-loss",
                .reading = "--probs a,b -a c --allow column",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tauc\tlog-loss\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\t\n"
                         "stratfold/2\tscored\t-\tprobabilities\t0\ta\tb\n"
                         "stratfold/2\tclipped\t-\t1\t0\n"
                         "stratfold/2\tunbalanced\t-\t1\t5e-1\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tlog-loss\ta\t2\t3633133546156893702e-17\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tlog-loss\tb\t1\t69314718055994531e-17\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tlog-loss\t%ff\t0\t0\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tactuals\ta\t2\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tactuals\tb\t1\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tactuals\t%ff\t0\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t1\t0\t1\t5e-1\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t1\t1\t1\t0\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t1\t1\t1\t75e-2\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t2\t0\t1\t25e-2\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t2\t0\t1\t5e-1\n"
                         "stratfold/2\tcell\t-\tprobabilities\t1\tscores\t2\t1\t1\t5e-1\n"
                         "stratfold/2\tclose\t-\t18\td05edd1f6a09efb3\n",
                .query = "",
                .report = "3\t0.6250\t12.3415\n"},
               newer_table);
}

BOOST_AUTO_TEST_CASE(sets) {
  check_golden({.tool = "fold-score -m accuracy,f1 --missing-wrong",
                .reading = "--multi '|' -p t -a s",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\taccuracy\tf1\t--missing-wrong\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tset\t0\n"
                         "stratfold/2\tcell\t-\tset\t1\tsizes\t0\t0\t0\t0\n"
                         "stratfold/2\tcell\t-\tset\t1\tsizes\t0\tNA\t0\t1\n"
                         "stratfold/2\tcell\t-\tset\t1\tsizes\t1\t1\t1\t1\n"
                         "stratfold/2\tcell\t-\tset\t1\tsizes\t2\t1\t1\t1\n"
                         "stratfold/2\tcell\t-\tset\t1\tmembers\ta\ta\t1\n"
                         "stratfold/2\tcell\t-\tset\t1\tmembers\ta\t%ff\t1\n"
                         "stratfold/2\tcell\t-\tset\t1\tmembers\tb\tb\t1\n"
                         "stratfold/2\tclose\t-\t11\tdd3b184a711acb9a\n",
                .query = "--average micro",
                .report = "3\t0.3333\t0.8000\n"},
               newer_table);
}

const std::string hot_table =
    "x,y,p,q,ok\n"
    "1,0,0.9,0.5,true\n"
    "0,0,0.25,0.5,\n"
    ",,0.5,0.5,FALSE\n"
    "1,1,0.25,1,0.5\n";

BOOST_AUTO_TEST_CASE(correlations_and_the_mean) {
  check_golden({.tool = "fold-score -m mean,pearson,spearman",
                .reading = "-p p -a y",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tmean\tpearson\tspearman\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tvalue\t0\n"
                         "stratfold/2\tcell\t-\tvalue\t1\tmean\t3\t75e-1\n"
                         "stratfold/2\tcell\t-\tvalue\t1\tproducts\t3\t3\t75e-1\t5\t2325e-2\t6\n"
                         "stratfold/2\tcell\t-\tvalue\t1\tvalues\t1\t0\t4\n"
                         "stratfold/2\tcell\t-\tvalue\t1\tvalues\t1\t1\t1\n"
                         "stratfold/2\tcell\t-\tvalue\t1\tvalues\t1\t2\t25e-1\n"
                         "stratfold/2\tclose\t-\t9\tb8badebe6f9511b1\n",
                .query = "",
                .report = "3\t2.5000\t-0.5000\t-0.5000\n"},
               newer_table);
}

BOOST_AUTO_TEST_CASE(grades) {
  check_golden({.tool = "fold-score -m mean --missing-wrong",
                .reading = "-p ok",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tmean\t--missing-wrong\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tscored\t-\tgrade\t0\n"
                         "stratfold/2\tcell\t-\tgrade\t1\tmean\t0\t3\t15e-1\n"
                         "stratfold/2\tcell\t-\tgrade\t1\tmean\t%ff\t1\t0\n"
                         "stratfold/2\tclose\t-\t5\tfab0e1fc6f370bde\n",
                .query = "",
                .report = "4\t0.3750\n"},
               hot_table);
}

BOOST_AUTO_TEST_CASE(grades_from_labels) {
  check_golden({.tool = "fold-score -m mean --positive a --missing-wrong",
                .reading = "-p t -w w",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tmean\t--missing-wrong\t--positive\ta\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tscored\t-\tgrade+weight\t0\n"
                         "stratfold/2\tcell\t-\tgrade+weight\t1\tmean\ta\t2\t1\t1\n"
                         "stratfold/2\tcell\t-\tgrade+weight\t1\tmean\tb\t1\t5e-1\t0\n"
                         "stratfold/2\tcell\t-\tgrade+weight\t1\tmean\t%ffNA\t1\t2\t0\n"
                         "stratfold/2\tclose\t-\t6\tf2d9d5dae530fa3e\n",
                .query = "",
                .report = "4\t0.2857\n"},
               newer_table);
}

BOOST_AUTO_TEST_CASE(specificity) {
  check_golden({.tool = "fold-score -m specificity",
                .reading = "-p t -a c --skip-bad",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tspecificity\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\t\n"
                         "stratfold/2\tskipped\t-\t1\n"
                         "stratfold/2\tscored\t-\tlabel\t0\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tpairs\ta\ta\t1\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tpairs\ta\tb\t1\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tpairs\t%ff\ta\t0\n"
                         "stratfold/2\tclose\t-\t8\t7034ab3955a65315\n",
                .query = "--average micro",
                .report = "2\t0.5000\n"},
               newer_table);
}

BOOST_AUTO_TEST_CASE(a_column_for_each_label) {
  check_golden({.tool = "fold-score -m f1,auc --threshold 0.5",
                .reading = "--multi-hot -a x,y -p p,q",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tauc\tf1\t--threshold\t5e-1\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\t\n"
                         "stratfold/2\tscored\t-\tmulti-hot\t0\tx\ty\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t0\t0\t0\t0\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t0\t1\t0\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t1\t2\t1\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t2\t1\t1\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\tx\tx\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\tx\t%ff\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\ty\ty\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\t%ff\ty\t2\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\trows\t3\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t1\t0\t1\t25e-2\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t1\t1\t1\t25e-2\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t1\t1\t1\t9e-1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t2\t0\t2\t5e-1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t2\t1\t1\t1\n"
                         "stratfold/2\tclose\t-\t18\t5275d5ee781006ca\n",
                .query = "--average macro",
                .report = "3\t0.5833\t0.8750\n"},
               hot_table);
}

const std::string forecast_table =
    "y,lo,hi,a,b,p,q,s,t\n"
    "2,1.5,2,1,NA,0.5,,u|v,v|w\n"
    "3,4,4,0,1,0.75,1,u,u\n"
    "NA,0,1,NA,NA,0,0,NA,w\n";

BOOST_AUTO_TEST_CASE(bounds) {
  check_golden({.tool = "fold-score -m coverage,width",
                .reading = "-a y --bounds lo,hi",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tcoverage\twidth\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tbounds\t0\n"
                         "stratfold/2\tcell\t-\tbounds\t1\tcoverage\t2\t1\n"
                         "stratfold/2\tcell\t-\tbounds\t1\twidth\t2\t5e-1\n"
                         "stratfold/2\tclose\t-\t6\t50631a0dfd1780c3\n",
                .query = "",
                .report = "2\t0.5000\t0.2500\n"},
               forecast_table);
}

BOOST_AUTO_TEST_CASE(masked_labels) {
  check_golden({.tool = "fold-score -m npv,auc --threshold 0.5",
                .reading = "--multi-hot -a a,b -p p,q",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tauc\tnpv\t--threshold\t5e-1\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tmulti-hot\t0\ta\tb\n"
                         "stratfold/2\tmasked\t-\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t0\t0\t0\t0\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t1\t2\t1\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tsizes\t2\t1\t1\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\ta\ta\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\tb\tb\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\t%ff\ta\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tmembers\t%ff2\t%ff\t1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\trows\t2\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t1\t0\t1\t75e-2\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t1\t1\t1\t5e-1\n"
                         "stratfold/2\tcell\t-\tmulti-hot\t1\tscores\t2\t1\t1\t1\n"
                         "stratfold/2\tclose\t-\t16\ta0ef3b142c1e685b\n",
                .query = "--average none",
                .report = "a\t1\tNA\t0.0000\n"
                          "b\t1\tNA\tNA\n"},
               forecast_table);
}

BOOST_AUTO_TEST_CASE(chosen_labels) {
  check_golden(
      {.tool = "fold-score -m f1,positives --positive v --positive u",
       .reading = "--multi '|' -a s -p t",
       .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tf1\tpositives\t--positive\tu\t--positive\tv\n"
                "stratfold/2\tshape\t-\t0\t0\n"
                "stratfold/2\tmissing\t-\t1\tNA\n"
                "stratfold/2\tscored\t-\tset\t0\n"
                "stratfold/2\tcell\t-\tset\t1\tsizes\t0\t0\t0\t0\n"
                "stratfold/2\tcell\t-\tset\t1\tsizes\t1\t1\t1\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tsizes\t2\t2\t1\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tmembers\tu\tu\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tmembers\tu\t%ff\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tmembers\tv\tv\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tmembers\t%ff\tw\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tchosen-sizes\t0\t0\t0\t0\n"
                "stratfold/2\tcell\t-\tset\t1\tchosen-sizes\t1\t1\t1\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tchosen-sizes\t2\t1\t1\t1\n"
                "stratfold/2\tcell\t-\tset\t1\tclasses\tu\t2\n"
                "stratfold/2\tcell\t-\tset\t1\tclasses\tv\t1\n"
                "stratfold/2\tclose\t-\t16\t43d93a58c415b235\n",
       .query = "--average samples",
       .report = "2\t0.8333\t3\n"},
      forecast_table);
}

BOOST_AUTO_TEST_CASE(positives) {
  check_golden({.tool = "fold-score -m positives --positive 1",
                .reading = "-a a -p lo",
                .state = "stratfold/2\topen\t-\tfold-score\t--metrics\tpositives\t--positive\t1\n"
                         "stratfold/2\tshape\t-\t0\t0\n"
                         "stratfold/2\tmissing\t-\t1\tNA\n"
                         "stratfold/2\tscored\t-\tlabel\t0\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tclasses\t0\t1\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tclasses\t1\t1\n"
                         "stratfold/2\tcell\t-\tlabel\t1\tclasses\t%ffNA\t0\n"
                         "stratfold/2\tclose\t-\t7\t46063333d4308e41\n",
                .query = "",
                .report = "2\t1\n"},
               forecast_table);
}

BOOST_AUTO_TEST_CASE(a_named_state) {
  Cases().check({{"fold-score -m accuracy -q --partial -p t -a s --shard 1/1", newer_table,
                  "stratfold/2\topen\t1/1\tfold-score\t--metrics\taccuracy\n"
                  "stratfold/2\tshape\t1/1\t0\t0\n"
                  "stratfold/2\tmissing\t1/1\t1\t\n"
                  "stratfold/2\tmissing\t1/1\t1\tNA\n"
                  "stratfold/2\tscored\t1/1\tlabel\t0\n"
                  "stratfold/2\tcell\t1/1\tlabel\t1\tpairs\ta\ta\t1\n"
                  "stratfold/2\tcell\t1/1\tlabel\t1\tpairs\ta|b\tb\t1\n"
                  "stratfold/2\tcell\t1/1\tlabel\t1\tpairs\t%ff\t%ffNA\t0\n"
                  "stratfold/2\tcell\t1/1\tlabel\t1\tpairs\t%ffNA\ta\t0\n"
                  "stratfold/2\tclose\t1/1\t9\tedaffce6a15d69f1\n"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
