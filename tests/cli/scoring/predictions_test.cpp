// Each kind of prediction, with weights and with several models. Every expected value is worked out from the
// definitions.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

const std::string plain = "fold-score -p p -a a --plain ";
const std::string by_probs = "fold-score --probs x,y,z -a a --plain ";
const std::string by_sets = "fold-score -p p -a a --multi '|' --plain --exact ";

// The errors are 1, -2, 0 and 4.
const std::string values = "p,a,w\n3,2,1\n2,4,0.5\n5,5,2.5\n14,10,0\n";
const std::string risks = "p,a,w\n0.9,y,1\n0.5,n,2\n0.5,y,3\n0.2,m,1\n";
const std::string chances = "a,x,y,z\nx,0.5,0.5,0\ny,0.25,0.25,0.5\ny,0,1,0\nz,0.25,0.25,0.5\n";
const std::string tags = "p,a,w\nb|a,a|b,1\na|c,a,2\n,,1\n,b|c,4\n";

BOOST_FIXTURE_TEST_SUITE(predictions, Cases)

BOOST_AUTO_TEST_CASE(values_of_several_families_in_one_pass) {
  check({{plain + "-m pinball,mae,median-ae --quantile 0.75 --exact", values, "11/16 7/4 3/2\n"},
         // (2/5 + 2/3 + 0 + 1/3) / 4
         {plain + "-m smape --digits 30", values, "0.350000000000000000000000000000\n"},
         {plain + "-m smape", "p,a\n0,0\n1,-1\n", "1.0000\n"},
         // ln 2 / sqrt 2
         {plain + "-m rmsle --digits 12", "p,a\n0,-0.5\n7,7.0\n", "0.490129071734\n"},
         {plain + "-m median-ae --exact", "p,a\n1e40,1\n0,0\n3,1\n", "2\n"},
         refusal(plain + "-m rmsle", "p,a\n1,1\n1,-1\n", "<stdin>:3: in column 'a', '-1' is -1 or less...")});
}

BOOST_AUTO_TEST_CASE(quadratic_kappa_measures_by_place) {
  const std::string grades = "p,a\n1,1\n2,1\n10,2\n10,10\n";
  check({{plain + "-m quadratic-kappa --exact", grades, "9/13\n"},
         {plain + "-m quadratic-kappa --exact -l 1,2,5,10", grades, "2/3\n"},
         refusal(plain + "-m quadratic-kappa", "p,a\nlow,high\nlow,low\n",
                 "<stdin>: ...'high' is not a number; pass --labels...")});
}

BOOST_AUTO_TEST_CASE(scores_for_one_class) {
  check({{plain + "--positive y -m auc,brier --exact", risks, "7/8 11/80\n"},
         // 1/2 * 1 + 1/2 * 2/3, and -(ln 0.9 + 2 ln 0.5 + ln 0.8) / 4
         {plain + "--positive y -m average-precision,log-loss --digits 12", risks,
          "0.833333333333 0.428699607023\n"},
         warning(plain + "--positive y -m log-loss", "p,a\n0,y\n", "36.0437\n",
                 "1 prediction gives ...2^-52, such as '0'..."),
         warning(plain + "--positive y -m average-precision -g a", risks, "NA\nNA\n1.0000\n",
                 "average-precision is undefined..."),
         refusal(plain + "--positive y -m brier", "p,a\n1.5,y\n",
                 "<stdin>:2: ...'1.5' is outside 0 to 1...logits..."),
         refusal(plain + "--positive y -m log-loss", "p,a\n-1e-50,y\n", "<stdin>:2: ...outside 0 to 1..."),
         refusal(plain + "--positive Y -m log-loss", risks,
                 "<stdin>: the positive label 'Y' never occurs...")});
}

BOOST_AUTO_TEST_CASE(a_threshold_makes_two_classes) {
  const std::string confusion = "fold-score -p p -a a --confusion -N --threshold 0.50 --positive ";
  check(
      {{plain + "--positive y --threshold 0.5 -m accuracy,precision,auc --exact", risks, "3/4 2/3 7/8\n"},
       {plain + "--positive y --threshold 0.5 -m precision,auc --average macro --exact", risks, "5/6 7/8\n"},
       {confusion + "y", risks, "other\tother\t1\nother\ty\t1\ny\ty\t2\n"},
       {confusion + "y", "p,a\n1,n\n0,y\n", "n\ty\t1\ny\tn\t1\n"},
       {confusion + "y -l y,n", "p,a\n1,n\n0,y\n", "y\tn\t1\nn\ty\t1\n"},
       {confusion + "other", "p,a\n1,other\n0,b\n0,c\n", "not other\tnot other\t2\nother\tother\t1\n"}});
}

BOOST_AUTO_TEST_CASE(probabilities_for_each_class) {
  check({{by_probs + "-m accuracy,brier,auc --exact", chances, "3/4 7/16 59/72\n"},
         {by_probs + "-m log-loss --digits 12", chances, "0.693147180560\n"},
         {by_probs + "-m auc,recall --average none --exact", chances, "1 1\n5/8 1/2\n5/6 1\n"},
         {by_probs + "-m auc --average weighted --exact", chances, "37/48\n"},
         {by_probs + "-m auc,f1 --positive y --exact", chances, "5/8 2/3\n"},
         {"fold-score --probs 2- -a 1 -l n,y -m brier --plain --exact", "y,0.25,0.75\n", "1/16\n"},
         warning(by_probs + "-m auc", "a,x,y,z\nx,1,0,0\ny,0,1,0\n", "NA\n", "auc is undefined..."),
         {by_probs + "-m accuracy", "a,x,y,z\nx,0.5,0.49,0\nx,1,0.01,0\nx,1,1e-44,0\n", "1.0000\n"},
         doubt(by_probs + "-m accuracy", "a,x,y,z\nx,1,0.01,1e-44\nx,0.5,0.4,0\n",
               "the probabilities of 2 predictions ...'0.9'...", "column")
             .unless_allowed("1.0000\n"),
         refusal(by_probs + "-m accuracy", chances + "q,1,0,0\n", "<stdin>:6: label 'q' is not one of..."),
         refusal("fold-score --probs 2,3 -a 1 -m brier", "2,0.25,0.75\n",
                 "<stdin>:1: ...no names...--labels..."),
         refusal("fold-score --probs 2- -a 1 -l x,y -m brier", chances,
                 "<stdin>:1: --probs names 3 columns...")});
}

BOOST_AUTO_TEST_CASE(sets_of_labels) {
  check(
      {{by_sets + "-m accuracy,precision,recall --average micro", tags, "1/2 3/4 3/5\n"},
       {by_sets + "-m f1 --average macro", tags, "5/9\n"},
       warning(by_sets + "-m recall --average samples", tags, "1/2\n", "recall ...counted as 0..."),
       {by_sets + "-m recall --positive b", tags, "1/2\n"},
       {by_sets + "-m accuracy,recall --average micro -w w", tags, "1/4 1/3\n"},
       {"fold-score -p p -a a --multi '|' -m recall --average none -N --exact", tags,
        "a\t2\t1\nb\t2\t1/2\nc\t1\t0\n"},
       {"fold-score -p p -a a --multi blank --loose -m f1 --average none -N --exact", "p,a\nb B a,A  b\n",
        "A\t1\t1\nB\t1\t1\n"},
       doubt(by_sets + "-m accuracy", "p,a\nb|a|a,a|b\n", "<stdin>:2: the label 'a' repeats...--multi-hot...",
             "kind")
           .unless_allowed("1\n"),
       warning(by_sets + "-m accuracy --missing-wrong", "p,a\nNA,\n,\n", "1/2\n",
               "1 of 2 predictions is missing, and counts as wrong"),
       refusal(by_sets + "-m accuracy", "p,a\nNA,a\n", "<stdin>:2: ...is missing; pass --missing-wrong...")});
}

BOOST_AUTO_TEST_CASE(weights) {
  check({{"fold-mae -p p -a a -w w --exact -N", values, "4\t1/2\n"},
         {plain + "-w w -m bias,mse,median-ae,wape --exact", values, "0 3/4 0 4/33\n"},
         {plain + "-w w -m median-ae --exact", "p,a,w\n1,0,1.5\n2,0,0\n5,0,1\n9,0,0.5\n", "3\n"},
         {plain + "-w w -m auc,accuracy --positive y --threshold 0.5 --exact", risks, "3/4 5/7\n"},
         warning(plain + "-w w -m mae,median-ae,smape", "p,a,w\n1,2,0\n", "NA NA NA\n",
                 "...weights add up to 0..."),
         refusal(plain + "-w w", "p,a,w\n1,2,-1\n", "<stdin>:2: in column 'w', '-1' is negative..."),
         refusal(plain + "-w w", "p,a,w\n1,2,\n", "<stdin>:2: the weight in column 'w' is missing...")});
}

BOOST_AUTO_TEST_CASE(a_missing_prediction_may_be_wrong) {
  const std::string answers = "p,a\nx,x\n,y\nN/A,x\ny,y\n";
  const std::string two = "2 of 4 predictions are missing, and count as wrong";
  check(
      {warning(plain + "--missing-wrong -m accuracy,precision,recall,kappa --average macro --exact", answers,
               "1/2 1 1/2 1/3\n", two),
       warning(plain + "--missing-wrong -m precision,recall --average micro --exact", answers, "1 1/2\n",
               two),
       warning("fold-score -p p -a a --missing-wrong --confusion --pretty", answers,
               "actual \\ pred  x  y  NA\nx              1  0   1\ny              0  1   1\n", two),
       warning(plain + "--missing-wrong -m accuracy --positive y --threshold 0.5", "p,a\n1,y\nNA,n\n",
               "0.5000\n", "1 of 2 ..."),
       warning(by_probs + "--missing-wrong -m accuracy", "a,x,y,z\nx,1,0,0\nx,1,,0\n", "0.5000\n",
               "1 of 2 ..."),
       {plain + "--missing-wrong -m accuracy", "p,a\nx,x\n,NA\n", "1.0000\n", "...1 row takes no part...\n"},
       refusal(plain + "-m accuracy", answers,
               "<stdin>:3: ...; pass --missing-wrong to count it as a wrong answer")});
}

BOOST_AUTO_TEST_CASE(several_models_are_scored_on_the_same_rows) {
  check({warning("fold-mae -a a -p old,new -f f --per-fold --exact --skip-bad",
                 "f,a,new,old\n1,1,2,4\n1,1,1,NA\n2,5,5,6\n",
                 "fold\tmodel\tn\tmae\n1\told\t1\t3\n1\tnew\t1\t1\n2\told\t1\t1\n2\tnew\t1\t0\n",
                 "skipped 1 bad row..."),
         {"fold-score -a 1 -p 2- --confusion", "1,1,2\n2,2,2\n",
          "model\tactual\tpred\tn\n2\t1\t1\t1\n2\t2\t2\t1\n3\t1\t2\t1\n3\t2\t2\t1\n"}});
}

BOOST_AUTO_TEST_CASE(predictions_in_other_files) {
  write("gold.csv", "id,a\n1,x\n2,y\n");
  write("one.csv", "key,x,y,w\n2,0.25,0.75,3\n1,0,1,1\n");
  write("two.csv", "key,y,x\n1,0,1\n2,1,0\n");
  const std::string joined =
      "fold-score -a a -m accuracy --exact --on id --pred-on key gold.csv --pred-file one.csv ";
  check(
      {{joined + "--probs x,y -w w", "", "n\taccuracy\n2\t3/4\n"},
       {joined + "--pred-file ./two.csv --probs x,y", "",
        "model\tn\taccuracy\none.csv\t2\t1/2\n./two.csv\t2\t1\n"},
       refusal(joined + "--pred-file two.csv --probs 2,3", "", "two.csv:1: the classes here are 'y', 'x'..."),
       refusal(joined + "--pred-file two.csv -p x,y", "", "...each file is one model...", 2),
       refusal(joined + "--partial", "", "...--partial...", 2),
       refusal("fold-mae -p p -a a --on id", "", "--on ...--pred-file...", 2),
       refusal("fold-mae --pred-file one.csv --pred-on id", "", "--pred-on ...--on...", 2),
       refusal("fold-mae --pred-file one.csv --on a,b --pred-on c", "", "...different numbers of columns...",
               2),
       refusal("fold-mae --pred-file -", "", "standard input ...", 2)});
}

BOOST_AUTO_TEST_CASE(flags_that_do_not_go_together_are_refused) {
  for (const std::string flags : {"-m pinball",
                                  "-m pinball --quantile 90",
                                  "-m mae --quantile 0.5",
                                  "-m smape --exact",
                                  "-m rmsle --digits 13",
                                  "-m log-loss --positive 1 --exact",
                                  "-m average-precision --positive 1 --exact",
                                  "-m brier",
                                  "-m accuracy --threshold 0.5",
                                  "-m mae --threshold 0.5",
                                  "-m f1 --positive 1 --threshold half",
                                  "-m auc,f1 --positive 1 --threshold 0.5 --average none",
                                  "-m f1 --average samples",
                                  "-m kappa --multi ,",
                                  "-m accuracy --multi ab",
                                  "--confusion --multi ,",
                                  "--confusion --positive 1",
                                  "--confusion -w 1",
                                  "-m max-error -w 1",
                                  "-m quadratic-kappa --missing-wrong",
                                  "-m auc --positive 1 --missing-wrong",
                                  "-m mae --missing-wrong",
                                  "-m accuracy --probs 1,2"})
    check({refusal(plain + flags, "", "...", 2)});
  for (const std::string flags :
       {"-m mae", "-m f1", "-m auc --average micro", "-m brier --average none", "-m auc -l x,y"})
    check({refusal(by_probs + flags, "", "...", 2)});
  for (const std::string flags : {"-w 1", "--spread", "--require 'mae<1'", "--on 1"})
    check({refusal("fold-mae " + flags, "", "...is for a table, which needs --pred...", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
