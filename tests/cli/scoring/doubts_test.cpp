// Scores that would be wrong without a word: swapped classes, marks among the actuals, and copied actuals.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(doubtful_scores, Cases)

BOOST_AUTO_TEST_CASE(the_positive_label_may_be_listed_or_held_by_any_column) {
  const std::string negatives = "y,s\n0,0.1\n0,0.2\n";
  check({{"fold-score -m brier -a y -p s --positive 1 --labels 0,1 --plain", negatives, "0.0250\n"},
         refusal("fold-score -m brier -a y -p s --positive 1", negatives,
                 "<stdin>: the positive label '1' never occurs; pass --labels ..., or pick one of '0'"),
         {"fold-score -q -a y -p p,q -m precision --positive b --plain", "y,p,q\na,a,a\na,a,b\n",
          "NA\n0.0000\n"}});
}

BOOST_AUTO_TEST_CASE(columns_that_are_named_after_other_classes) {
  const std::string pets = "y,prob.dog,prob.cat\ndog,0.9,0.1\ncat,0.2,0.8\n";
  const std::string probs = "fold-score -m accuracy --plain -a y --probs 2,3 -H --labels ";
  const std::string auc = "fold-score -m auc --plain -a y --positive yes -p ";
  const std::string risks = "y,.pred_no,.pred_yes,no_dropout\nyes,0.1,0.9,1\nno,0.8,0.2,0\n";
  check({warning(probs + "cat,dog", pets, "0.0000\n",
                 "column 'prob.dog' is taken for the probability of 'cat'; ..."),
         {probs + "dog,cat", pets, "1.0000\n"},
         warning(auc + ".pred_no", risks, "0.0000\n", "column '.pred_no' is named after the class 'no'..."),
         {auc + ".pred_yes,no_dropout", risks, "1.0000\n1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(an_actual_that_may_mark_a_missing_value) {
  const std::string accuracy = "fold-score -m accuracy -a y -p p --plain ";
  const std::string auc = "fold-score -m auc -a y -p p --positive 1 --plain ";
  const std::string hidden = "y,p\n0,0\n1,1\n-1,0\n-1,1\n";
  check({warning(accuracy, hidden, "0.5000\n",
                 "the actual '-1', in 2 rows, is scored as a class, but may mark a missing value; list it in "
                 "--na..."),
         warning(accuracy + "--na -1", hidden, "1.0000\n", "2 rows take no part..."),
         {accuracy + "--labels -1,0,1", hidden, "0.5000\n"},
         {accuracy, "y,p\n0,0\n1,-1\n-1,0\n1,1\n", "0.5000\n"},
         {accuracy, "y,p\n-2,0\n1,1\n-1,0\n0,0\n", "0.5000\n"},
         {auc, "y,p\n1,0.8\n-1,0.3\n", "1.0000\n"},
         warning(auc, "y,p\n1,0.8\n0,0.3\n0.5,0.9\n", "0.5000\n", "the actual '0.5', in 1 row, ..."),
         {auc, "y,p\n1,0.8\n0,0.3\n0.5,0.1\n2,0\n", "1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(predictions_that_were_not_named) {
  write("gold", "id,y\n1,10\n2,20\n");
  write("copy", "id,y,model\n1,10,13\n2,20,25\n");
  write("moved", "y,id\n11,1\n21,2\n");
  check({warning("fold-mae -a y --on id --plain --pred-file copy gold", "", "0.0000\n",
                 "every prediction equals its actual...-p, such as 'model'"),
         {"fold-mae -a y -p model --on id --plain --pred-file copy gold", "", "4.0000\n"},
         {"fold-mae -a y --on id --plain --pred-file ./gold gold", "", "0.0000\n"},
         warning("fold-mae -H -a 2 --plain --pred-file moved gold", "", "13.5000\n",
                 "the actuals of 'y' are scored against column 'id'...-p")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
