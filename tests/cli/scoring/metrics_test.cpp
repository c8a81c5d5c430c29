// The figures of fold-score. Every expected value is worked out by hand.
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Scores : public Shell {
 public:
  // Each of the rows is "prediction,actual".
  Outcome score(const std::string& flags, const Strings& rows) const {
    return run("fold-score -p p -a a --plain " + flags, "p,a\n" + join_lines(rows));
  }
};

// The errors are 1, -2, 0 and 4.
const Strings numbers{"3,2", "2,4", "-5,-5", "14,10"};

// Actual x: 3 x and 1 y. Actual y: 1 x, 1 y and 1 z. Actual z: 1 z.
const Strings labels{"x,x", "x,x", "x,x", "y,x", "x,y", "y,y", "z,y", "z,z"};

BOOST_FIXTURE_TEST_SUITE(metrics, Scores)

BOOST_AUTO_TEST_CASE(regression) {
  BOOST_TEST(score("-m mae,mse,r2,bias,max-error,wape --exact", numbers) ==
             printed("7/4 21/4 125/153 3/4 4 1/3\n"));
  BOOST_TEST(score("-m rmse,mape --digits 12", numbers) == printed("2.291287847478 0.350000000000\n"));
  BOOST_TEST(run("fold-score -p 1 -a 2", join_lines(numbers)) ==
             printed("n\tmae\trmse\tr2\n4\t1.7500\t2.2913\t0.8170\n"));
  BOOST_TEST(score("-m r2,max-error --exact", {"-9,1", "2,3"}) == printed("-99/2 10\n"));
}

BOOST_AUTO_TEST_CASE(classification) {
  BOOST_TEST(score("-m accuracy,balanced-accuracy,kappa --exact", labels) == printed("5/8 25/36 2/5\n"));
  // 16 / sqrt(38 * 40)
  BOOST_TEST(score("-m mcc --digits 10", labels) == printed("0.4103913408\n"));
  BOOST_TEST(score("-m mcc,kappa", {"x,y", "y,x"}) == printed("-1.0000 -1.0000\n"));
}

BOOST_AUTO_TEST_CASE(averages_over_classes) {
  const std::string per_class = "-m precision,recall,f1 --exact ";
  BOOST_TEST(score(per_class + "--average none", labels) == printed("3/4 3/4 3/4\n1/2 1/3 2/5\n1/2 1 2/3\n"));
  BOOST_TEST(score(per_class + "--average macro", labels) == printed("7/12 25/36 109/180\n"));
  BOOST_TEST(score(per_class + "--average weighted", labels) == printed("5/8 5/8 73/120\n"));
  BOOST_TEST(score(per_class + "--positive y", labels) == printed("1/2 1/3 2/5\n"));
}

BOOST_AUTO_TEST_CASE(balanced_accuracy_is_over_the_actual_classes) {
  BOOST_TEST(score("-m balanced-accuracy --exact", {"x,x", "y,y", "z,y"}) == printed("3/4\n"));
}

BOOST_AUTO_TEST_CASE(a_prediction_beside_a_missing_actual_is_no_class) {
  BOOST_TEST(score("-q -m f1 --average macro --exact", {"x,x", "z,NA"}) == printed("1\n"));
  BOOST_TEST(refused(score("-m f1 --positive z", {"x,x", "z,NA"}), 1, {"never occurs"}));
}

BOOST_AUTO_TEST_CASE(auc_counts_ties_half) {
  const std::string auc = "-m auc --exact --positive y";
  BOOST_TEST(score(auc, {"0.9,y", "0.50,y", "5e-1,n", "0.7,m", "-1,n"}) == printed("3/4\n"));
  BOOST_TEST(score(auc, {"0,y", "-0.0,n"}) == printed("1/2\n"));
  BOOST_TEST(score(auc, {"1.0000000000000000000000000000000000000001,y", "1,n", "1e-1000,n"}) ==
             printed("1\n"));
  BOOST_TEST(score(auc, {"-1e1000,y", "-2,n"}) == printed("0\n"));
}

BOOST_AUTO_TEST_CASE(auc_is_the_share_of_pairs_in_order) {
  Dice dice(1);
  for (int trial = 0; trial < 10; ++trial) {
    // With 20 by 25 pairs and half a point for a tie, three places are exact.
    std::vector<std::size_t> scores(45);
    for (std::size_t& value : scores) value = dice.below(trial % 2 ? 6 : 100);
    Strings rows;
    std::size_t thousandths = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      rows.push_back(text(scores[i], dice.pick({"", ".00", "0e-1"}), i < 20 ? ",y" : ",n"));
      for (std::size_t j = 20; i < 20 && j < scores.size(); ++j)
        thousandths += scores[i] > scores[j] ? 2U : scores[i] == scores[j];
    }
    dice.shuffle(rows);
    BOOST_TEST(score("-m auc --positive y --digits 3", rows) == printed(text("0.", thousandths, '\n')));
  }
}

BOOST_AUTO_TEST_CASE(a_tie_goes_to_the_larger_value) {
  BOOST_TEST(score("-m mae,rmse,bias --digits 2", {"1.005,0"}) == printed("1.01 1.01 1.01\n"));
  BOOST_TEST(score("-m rmse,bias --digits 2", {"0,1.005"}) == printed("1.01 -1.00\n"));
  BOOST_TEST(score("-m bias --digits 2", {"0,0.005"}) == printed("0.00\n"));
  BOOST_TEST(score("-m rmse --digits 2", {"1.004999999999999999999999999999999999999999,0"}) ==
             printed("1.00\n"));
  // The mean of 1/3 and 2/3.
  BOOST_TEST(score("-m mape --digits 0", {"4,3", "5,3"}) == printed("1\n"));
  // Exactly -1/2.
  BOOST_TEST(score("-m mcc --digits 0", {"x,y", "y,x", "x,x"}) == printed("0\n"));
}

BOOST_AUTO_TEST_CASE(fifty_digits_are_right) {
  BOOST_TEST(score("-m rmse --digits 50", {"2,0", "0,0"}) ==
             printed("1.41421356237309504880168872420969807856967187537695\n"));
  BOOST_TEST(score("-m mape --digits 50", {"8,7"}) ==
             printed("0.14285714285714285714285714285714285714285714285714\n"));
}

BOOST_AUTO_TEST_CASE(a_huge_offset_changes_nothing) {
  for (const std::size_t zeros : {0U, 8U, 17U, 18U, 37U, 900U}) {
    const std::string offset = "9" + std::string(zeros, '0');
    const Strings rows{text(offset, "1.5,", offset, 1), text(offset, "2,", offset, 2),
                       text(offset, "2,", offset, 3)};
    BOOST_TEST(score("-m mae,mse,r2,bias,max-error --exact", rows) == printed("1/2 5/12 3/8 -1/6 1\n"));
  }
  BOOST_TEST(score("-m bias --exact", {"1e1000,0", "1,0", "-1e1000,0"}) == printed("1/3\n"));
}

BOOST_AUTO_TEST_CASE(an_undefined_figure_is_na_with_a_warning) {
  BOOST_TEST(warned(score("-m mape,mae", {"1,0", "1,1"}), "NA 0.5000\n", {"mape"}));
  BOOST_TEST(warned(score("-m wape", {"1,0", "1,-0.0"}), "NA\n", {"wape"}));
  BOOST_TEST(warned(score("-m r2", {"1,2", "3,2.0"}), "NA\n", {"r2"}));
  BOOST_TEST(warned(score("-m r2", {"2,2"}), "NA\n", {"r2"}));
  BOOST_TEST(warned(score("-m kappa,accuracy", {"x,x"}), "NA 1.0000\n", {"kappa"}));
  BOOST_TEST(warned(score("-m mcc,kappa", {"x,x", "x,y"}), "NA 0.0000\n", {"mcc"}));
  BOOST_TEST(warned(score("-m mcc", {"x,x", "y,x"}), "NA\n", {"mcc"}));
  BOOST_TEST(warned(score("-m precision,f1 --positive y", {"x,x", "x,y"}), "NA 0.0000\n", {"precision"}));
  BOOST_TEST(warned(score("-m recall --positive y", {"x,x", "y,x"}), "NA\n", {"recall"}));
  BOOST_TEST(warned(score("-m f1 --average none --labels y,x", {"x,x"}), "NA\n1.0000\n", {"f1"}));
  BOOST_TEST(warned(score("-m auc --positive y", {"1,y", "2,y"}), "NA\n", {"auc"}));
}

BOOST_AUTO_TEST_CASE(inside_an_average_it_counts_as_zero) {
  BOOST_TEST(
      warned(score("-m precision --average macro --exact", {"x,x", "x,y"}), "1/4\n", {"precision", "0"}));
  BOOST_TEST(warned(score("-m recall --average macro --exact", {"x,x", "y,x"}), "1/4\n", {"recall", "0"}));
  BOOST_TEST(warned(score("-m f1 --average macro --exact --labels x,y", {"x,x"}), "1/2\n", {"f1", "0"}));
}

BOOST_AUTO_TEST_CASE(likely_mistakes_are_named) {
  BOOST_TEST(refused(score("", {"x,x"}), 1, {"<stdin>:2: ", "-m accuracy"}));
  BOOST_TEST(refused(score("", {"1,1", "NA,1"}), 1, {"<stdin>:3: ", "prediction"}));
  BOOST_TEST(refused(score("-m auc --positive q", {"1,x"}), 1, {"'q'", "never occurs"}));
  BOOST_TEST(refused(score("-m accuracy --labels x", {"y,x"}), 1, {"<stdin>:2: ", "'y'"}));
  BOOST_TEST(warned(score("-m accuracy", {"yes,true"}), "0.0000\n", {"share no label"}));
  BOOST_TEST(
      warned(score("-m accuracy", {"1,1", "0.9,1", "2e-5,0"}), "0.3333\n", {"2 of 3 predictions", "-m auc"}));
  BOOST_TEST(score("-m accuracy", {"0.5,0.5", "0.5,1.5", "2.5,1.5"}) == printed("0.3333\n"));
  BOOST_TEST(refused(score("-q -m f1 --positive NA", {"NA,NA", "EU,EU"}), 1, {"means missing", "--labels"}));
  BOOST_TEST(score("-m f1 --positive 1.0 --loose", {"1.0,1", "0.0,0"}) == printed("1.0000\n"));
}

BOOST_AUTO_TEST_CASE(wrong_command_lines_are_refused) {
  for (const std::string flags :
       {"-m rmse --exact", "-m mcc --exact", "-m mape --exact", "-m mae,accuracy",
        "-m accuracy,auc --positive 1", "-m median", "-m f1", "-m auc", "-m f1 --average macro --positive 1",
        "-m mae --average macro", "-m accuracy --confusion", "--per-fold", "-f 1 --per-fold --unweighted",
        "--query x"}) {
    BOOST_TEST(refused(score(flags, {"1,1"}), 2, {"fold-score: "}), flags);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
