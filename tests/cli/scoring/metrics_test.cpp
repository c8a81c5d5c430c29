// The figures of fold-score. Every expected value is worked out by hand.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string score = "fold-score -p p -a a --plain ";

// Each of the rows is "prediction,actual".
std::string table(const Strings& rows) {
  return "p,a\n" + join_lines(rows);
}

// The errors are 1, -2, 0 and 4.
const Strings numbers{"3,2", "2,4", "-5,-5", "14,10"};

// Actual x: 3 x and 1 y. Actual y: 1 x, 1 y and 1 z. Actual z: 1 z.
const Strings labels{"x,x", "x,x", "x,x", "y,x", "x,y", "y,y", "z,y", "z,z"};

BOOST_FIXTURE_TEST_SUITE(metrics, Cases)

BOOST_AUTO_TEST_CASE(regression) {
  check(
      {{score + "-m mae,mse,r2,bias,max-error,wape --exact", table(numbers), "7/4 21/4 125/153 3/4 4 1/3\n"},
       {score + "-m rmse,mape --digits 12", table(numbers), "2.291287847478 0.350000000000\n"},
       {"fold-score -p 1 -a 2", join_lines(numbers), "n\tmae\trmse\tr2\n4\t1.7500\t2.2913\t0.8170\n"},
       {score + "-m r2,max-error --exact", table({"-9,1", "2,3"}), "-99/2 10\n"}});
}

BOOST_AUTO_TEST_CASE(classification) {
  check({{score + "-m accuracy,balanced-accuracy,kappa --exact", table(labels), "5/8 25/36 2/5\n"},
         // 16 / sqrt(38 * 40)
         {score + "-m mcc --digits 10", table(labels), "0.4103913408\n"},
         {score + "-m mcc,kappa", table({"x,y", "y,x"}), "-1.0000 -1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(averages_over_classes) {
  const std::string per_class = "-m precision,recall,f1 --exact ";
  check({{score + per_class + "--average none", table(labels), "3/4 3/4 3/4\n1/2 1/3 2/5\n1/2 1 2/3\n"},
         {score + per_class + "--average macro", table(labels), "7/12 25/36 109/180\n"},
         {score + per_class + "--average weighted", table(labels), "5/8 5/8 73/120\n"},
         {score + per_class + "--positive y", table(labels), "1/2 1/3 2/5\n"}});
}

BOOST_AUTO_TEST_CASE(balanced_accuracy_is_over_the_actual_classes) {
  check({{score + "-m balanced-accuracy --exact", table({"x,x", "y,y", "z,y"}), "3/4\n"}});
}

BOOST_AUTO_TEST_CASE(a_prediction_beside_a_missing_actual_is_no_class) {
  check({{score + "-q -m f1 --average macro --exact", table({"x,x", "z,NA"}), "1\n"},
         refusal(score + "-m f1 --positive z", table({"x,x", "z,NA"}), "...never occurs...")});
}

BOOST_AUTO_TEST_CASE(auc_counts_ties_half) {
  const std::string auc = "-m auc --exact --positive y";
  check({{score + auc, table({"0.9,y", "0.50,y", "5e-1,n", "0.7,m", "-1,n"}), "3/4\n"},
         {score + auc, table({"0,y", "-0.0,n"}), "1/2\n"},
         {score + auc, table({"1.0000000000000000000000000000000000000001,y", "1,n", "1e-1000,n"}), "1\n"},
         {score + auc, table({"-1e1000,y", "-2,n"}), "0\n"}});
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
    check({{score + "-m auc --positive y --digits 3", table(rows), text("0.", thousandths, '\n')}});
  }
}

BOOST_AUTO_TEST_CASE(a_tie_goes_to_the_larger_value) {
  check({{score + "-m mae,rmse,bias --digits 2", table({"1.005,0"}), "1.01 1.01 1.01\n"},
         {score + "-m rmse,bias --digits 2", table({"0,1.005"}), "1.01 -1.00\n"},
         {score + "-m bias --digits 2", table({"0,0.005"}), "0.00\n"},
         {score + "-m rmse --digits 2", table({"1.004999999999999999999999999999999999999999,0"}), "1.00\n"},
         // The mean of 1/3 and 2/3.
         {score + "-m mape --digits 0", table({"4,3", "5,3"}), "1\n"},
         // Exactly -1/2.
         {score + "-m mcc --digits 0", table({"x,y", "y,x", "x,x"}), "0\n"}});
}

BOOST_AUTO_TEST_CASE(fifty_digits_are_right) {
  check({{score + "-m rmse --digits 50", table({"2,0", "0,0"}),
          "1.41421356237309504880168872420969807856967187537695\n"},
         {score + "-m mape --digits 50", table({"8,7"}),
          "0.14285714285714285714285714285714285714285714285714\n"}});
}

BOOST_AUTO_TEST_CASE(a_huge_offset_changes_nothing) {
  for (const std::size_t zeros : {0U, 8U, 17U, 18U, 37U, 900U}) {
    const std::string offset = "9" + std::string(zeros, '0');
    const Strings rows{text(offset, "1.5,", offset, 1), text(offset, "2,", offset, 2),
                       text(offset, "2,", offset, 3)};
    check({{score + "-m mae,mse,r2,bias,max-error --exact", table(rows), "1/2 5/12 3/8 -1/6 1\n"}});
  }
  check({{score + "-m bias --exact", table({"1e1000,0", "1,0", "-1e1000,0"}), "1/3\n"}});
}

BOOST_AUTO_TEST_CASE(an_undefined_figure_is_na_with_a_warning) {
  check({warning(score + "-m mape,mae", table({"1,0", "1,1"}), "NA 0.5000\n", "...mape..."),
         warning(score + "-m wape", table({"1,0", "1,-0.0"}), "NA\n", "...wape..."),
         warning(score + "-m r2", table({"1,2", "3,2.0"}), "NA\n", "...r2..."),
         warning(score + "-m r2", table({"2,2"}), "NA\n", "...r2..."),
         warning(score + "-m kappa,accuracy", table({"x,x"}), "NA 1.0000\n", "...kappa..."),
         warning(score + "-m mcc,kappa", table({"x,x", "x,y"}), "NA 0.0000\n", "...mcc..."),
         warning(score + "-m mcc", table({"x,x", "y,x"}), "NA\n", "...mcc..."),
         warning(score + "-m precision,f1 --positive y", table({"x,x", "x,y"}), "NA 0.0000\n",
                 "...precision..."),
         warning(score + "-m recall --positive y", table({"x,x", "y,x"}), "NA\n", "...recall..."),
         warning(score + "-m f1 --average none --labels y,x", table({"x,x"}), "NA\n1.0000\n", "...f1..."),
         warning(score + "-m auc --positive y", table({"1,y", "2,y"}), "NA\n", "...auc...")});
}

BOOST_AUTO_TEST_CASE(inside_an_average_it_counts_as_zero) {
  check({warning(score + "-m precision --average macro --exact", table({"x,x", "x,y"}), "1/4\n",
                 "...precision...0..."),
         warning(score + "-m recall --average macro --exact", table({"x,x", "y,x"}), "1/4\n",
                 "...recall...0..."),
         warning(score + "-m f1 --average macro --exact --labels x,y", table({"x,x"}), "1/2\n",
                 "...f1...0...")});
}

BOOST_AUTO_TEST_CASE(likely_mistakes_are_named) {
  check(
      {refusal(score + "", table({"x,x"}), "<stdin>:2: ...-m accuracy..."),
       refusal(score + "", table({"1,1", "NA,1"}), "<stdin>:3: ...prediction..."),
       refusal(score + "-m auc --positive q", table({"1,x"}), "...'q'...never occurs..."),
       refusal(score + "-m accuracy --labels x", table({"y,x"}), "<stdin>:2: ...'y'..."),
       doubt(score + "-m accuracy", table({"yes,true"}), "...share no label...", "kind")
           .unless_allowed("0.0000\n"),
       doubt(score + "-m accuracy", table({"1,1", "0.9,1", "2e-5,0"}),
             "2 of 3 predictions are fractions ...'0.9'...--threshold...", "kind")
           .unless_allowed("0.3333\n"),
       {score + "-m accuracy", table({"0.5,0.5", "0.5,1.5", "2.5,1.5"}), "0.3333\n"},
       refusal(score + "-q -m f1 --positive NA", table({"NA,NA", "EU,EU"}), "...means missing...--labels..."),
       {score + "-m f1 --positive 1.0 --loose", table({"1.0,1", "0.0,0"}), "1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(wrong_command_lines_are_refused) {
  for (const std::string flags :
       {"-m rmse --exact", "-m mcc --exact", "-m mape --exact", "-m mae,accuracy",
        "-m accuracy,auc --positive 1", "-m median", "-m f1", "-m auc", "-m f1 --average macro --positive 1",
        "-m mae --average macro", "-m accuracy --confusion", "--per-fold", "-f 1 --per-fold --unweighted",
        "--query x"}) {
    check({refusal(score + flags, table({"1,1"}), "...", 2)});
  }
}

// Alone, mae has a quick way for values of one scale. Beside bias it goes the general way.
BOOST_AUTO_TEST_CASE(values_with_the_same_places_give_the_same_mae) {
  Dice dice(34);
  for (int trial = 0; trial < 12; ++trial) {
    const std::string places = dice.pick({"", ".5", ".25"});
    const auto value = [&] {
      const std::string whole =
          dice.below(4) == 0 ? "9" + repeat("1", 18 - places.size() + !places.empty()) : text(dice.below(99));
      return dice.pick({"", "-"}) + whole + places;
    };
    std::string rows = "g,p,a\n";
    for (int row = 0; row < 40; ++row)
      rows += text(dice.below(3), ',', value(), ',', trial % 4 == 0 && row == 30 ? "0.125" : value(), '\n');
    const std::string score = "fold-score -p p -a a -g g --exact -m mae";
    check({{score, rows, output(score + ",bias | cut -f 1-3", rows)}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
