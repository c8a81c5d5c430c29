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
  check({doubt(probs + "cat,dog", pets, "column 'prob.dog' is taken for the probability of 'cat'; ...",
               "column")
             .unless_allowed("0.0000\n"),
         {probs + "dog,cat", pets, "1.0000\n"},
         doubt(auc + ".pred_no", risks, "column '.pred_no' is named after the class 'no'...", "column")
             .unless_allowed("0.0000\n"),
         {auc + ".pred_yes,no_dropout", risks, "1.0000\n1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(an_actual_that_may_mark_a_missing_value) {
  const std::string accuracy = "fold-score -m accuracy -a y -p p --plain ";
  const std::string auc = "fold-score -m auc -a y -p p --positive 1 --plain ";
  const std::string hidden = "y,p\n0,0\n1,1\n-1,0\n-1,1\n";
  check({doubt(accuracy, hidden,
               "the actual '-1', in 2 rows, is scored as a class, but may mark a missing value; list it in "
               "--na...",
               "mark")
             .unless_allowed("0.5000\n"),
         warning(accuracy + "--na -1", hidden, "1.0000\n", "2 rows take no part..."),
         {accuracy + "--labels -1,0,1", hidden, "0.5000\n"},
         {accuracy, "y,p\n0,0\n1,-1\n-1,0\n1,1\n", "0.5000\n"},
         {accuracy, "y,p\n-2,0\n1,1\n-1,0\n0,0\n", "0.5000\n"},
         {auc, "y,p\n1,0.8\n-1,0.3\n", "1.0000\n"},
         doubt(auc, "y,p\n1,0.8\n0,0.3\n0.5,0.9\n", "the actual '0.5', in 1 row, ...", "mark")
             .unless_allowed("0.5000\n"),
         {auc, "y,p\n1,0.8\n0,0.3\n0.5,0.1\n2,0\n", "1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(predictions_that_were_not_named) {
  write("gold", "id,y\n1,10\n2,20\n");
  write("copy", "id,y,model\n1,10,13\n2,20,25\n");
  write("moved", "y,id\n11,1\n21,2\n");
  check({doubt("fold-mae -a y --on id --plain --pred-file copy gold", "",
               "every prediction equals its actual...-p, such as 'model'", "column")
             .unless_allowed("0.0000\n"),
         {"fold-mae -a y -p model --on id --plain --pred-file copy gold", "", "4.0000\n"},
         {"fold-mae -a y --on id --plain --pred-file ./gold gold", "", "0.0000\n"},
         doubt("fold-mae -H -a 2 --plain --pred-file moved gold", "",
               "the actuals of 'y' are scored against column 'id'...-p", "column")
             .unless_allowed("13.5000\n")});
}

BOOST_AUTO_TEST_CASE(a_grade_that_may_mark_a_missing_value) {
  const std::string mean = "fold-score -m mean -p s --plain ";
  check({doubt(mean, "s\n9\n8\n-1\n10\n", "the grade -1, in 1 row, ...--na=-1...", "mark")
             .unless_allowed("6.5000\n"),
         warning(mean + "--na=-1 --skip-bad", "s\n9\n8\n-1\n10\n", "9.0000\n", "skipped 1 bad row..."),
         {mean, "s\n1\n-1\n1\n1\n", "0.5000\n"},
         {mean, "s\n9\n8\n-1\n-2\n", "3.5000\n"}});
}

BOOST_AUTO_TEST_CASE(a_number_in_na_is_no_mark_among_scores) {
  check({warning("fold-score -m brier --positive 1 -a y -p s --na 0.5 --plain",
                 "y,s\n1,0.5\n0.5,0.2\n0,0.1\n", "0.1300\n", "1 row takes no part...")});
}

BOOST_AUTO_TEST_CASE(logits_need_not_add_up) {
  check({{"fold-score -m accuracy -a y --probs a,b --plain", "y,a,b\na,2.5,-1\nb,0.1,0.3\n", "1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(a_gate_sees_every_row) {
  write("old", "id,ok\n1,0\n2,1\n");
  write("new", "id,ok\n1,1\n2,1\n3,0\n");
  write("none", "id,ok\n");
  const std::string both = "fold-score -m mean -p ok --on id --plain --pred-file old --pred-file new";
  const std::string gated = "fold-mae -q -a y -p p --skip-bad --require 'mae<1' --plain";
  check({doubt(both, "", "the first model gives the rows, and new has 1 prediction with no matching row, ...",
               "unscored")
             .unless_allowed("0.5000\n1.0000\n"),
         doubt(gated, "y,p\n1,1\n2,\n", "<stdin>:3: --require would not see the 1 row ...", "unscored")
             .unless_allowed("0.0000\n"),
         {gated, "y,p\n1,1\nx,2\n", "0.0000\n"},
         messages("fold-score -m mean -p ok -g @file --require 'mean>0.4' -N old none", "",
                  "none\t0\tNA\nold\t2\t0.5000\n", {"the requirement ... it is NA (group 'none')"}, 3)});
}

BOOST_AUTO_TEST_CASE(a_file_without_rows_is_a_group_in_states_too) {
  write("full", "ok\n1\n");
  write("none", "ok\n");
  write("void", "");
  const std::string shard = "fold-score -m mean -p ok -g @file --partial ";
  check({{shard + "none | grep group", "", "stratfold/2\tgroup\t-\tnone\n"},
         {"for f in full none void; do " + shard + "$f; done | fold-score -m mean --merge -N", "",
          "full\t1\t1.0000\nnone\t0\tNA\nvoid\t0\tNA\n"}});
}

BOOST_AUTO_TEST_CASE(states_without_a_scored_row) {
  write("states", output("fold-mae -q -a y -p p --partial", "y,p\nNA,1\n"));
  check({doubt("fold-mae -q --merge --plain states", "", "states: no state has a scored row; ...", "empty")
             .unless_allowed("NA\n"),
         refusal("fold-mae --merge states ./states", "",
                 "./states: this is the same file as states; name it once")});
}

BOOST_AUTO_TEST_CASE(no_cure_changes_the_question) {
  const std::string compare = "fold-compare -m mean -p ok --model m --base a --on id -g task";
  const std::string base = "m,task,id,ok\na,x,1,1\na,x,2,0\na,z,3,1\nb,x,1,1\n";
  check(
      {refusal(compare, base + "b,z,3,1\n",
               "<stdin>:3: ...; pass --missing-wrong to count it as 0, or add one"),
       refusal(compare, base + "b,x,2,1\n",
               "<stdin>:4: ..., nor for any other row of 'z'; run the model on that group, or take the group "
               "out of the input"),
       refusal("fold-score -m accuracy -a y -p p -l a", "y,p\nb,a\n",
               "<stdin>:2: label 'b' is not one of 'a'; add it to the labels (to --na if it means missing)"),
       refusal("strat-split --no-strata -m 1", "Well, it is so\nYes, it is\nIt is not\n",
               "<stdin>:3: ...; pass -d none --no-quotes if each line is one value")});
}

BOOST_AUTO_TEST_CASE(of_several_doubts_the_first_in_the_table_is_raised) {
  const std::string table = "n,y\na,yes\nb,Yes\nc,?\nTotal,x\n";
  const std::string count = "strat-pct -q -p 100 -c y --plain";
  check({doubt(count, table, "...", "spelling"), doubt(count + " --allow spelling", table, "...", "mark"),
         doubt(count + " --allow spelling,mark", table, "...", "totals").unless_allowed("1 1 1 1\n"),
         refusal(count + " --allow all", table, "--allow 'all' names no doubt; ...", 2)});
}

BOOST_AUTO_TEST_CASE(printed_lists_are_sets) {
  const std::string score = "fold-score -m accuracy -a y -p p --multi list --plain";
  check({{score, "y\tp\n[0 3]\t[3, 0]\n['a b', 'c']\t[c, a b]\n[]\t\n", "1.0000\n"},
         {score, "y,p\n[1 2],[1. 2.]\n[3],[3.]\n", "1.0000\n"},
         {score, R"({"y":["a,b"],"p":"['a,b']"})", "1.0000\n"},
         refusal(score, "y\tp\n[a]\t[a, b\n", "<stdin>:2: '[a, b' is not a whole list of labels; ...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
