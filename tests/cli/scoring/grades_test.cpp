// The metric mean, on rows that are already graded.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(grades, Cases)

const std::string mean_of = "fold-score -m mean --exact --plain -p ";

BOOST_AUTO_TEST_CASE(without_actuals_every_row_counts) {
  check({{mean_of + "ok", "ok\n1\nTRUE\nfalse\nFalse\n0.5\n", "1/2\n"},
         {mean_of + "ok", "{\"ok\":true}\n{\"ok\":0}\n{\"ok\":-4e0}\n", "-1\n"},
         {mean_of + "ok -w w", "ok,w\n1,3\n0,1\n", "3/4\n"},
         {mean_of + "v --positive C", "v\nC\nI\nP\nC\n", "1/2\n"},
         {mean_of + "v --positive c --loose", "v\nC\nI\nc\n", "2/3\n"},
         {mean_of + "v --positive C --labels C,I", "v\nI\n", "0\n"},
         {mean_of + "v,u --positive C", "v,u\nI,C\n", "0\n1\n"},
         refusal(mean_of + "v --positive C", "v\nI\n",
                 "<stdin>: the positive label 'C' never occurs; pass --labels...")});
}

BOOST_AUTO_TEST_CASE(beside_actuals_it_is_a_metric_of_values) {
  check({warning("fold-score -m mean,mae -p p -a y --exact --plain", "y,p\n1,2\n1,5\nNA,9\n", "7/2 5/2\n",
                 "1 row takes no part..."),
         refusal(mean_of + "p -a y", "y,p\n1,true\n", "<stdin>:2: ...'true' is not a number..."),
         refusal(mean_of + "p -a y --missing-wrong", "", "--missing-wrong is for classes; ...drop -a...", 2),
         refusal("fold-score -m mean,mae -p p", "", "a table needs --actual...-m mean", 2),
         refusal("echo 1 >p; fold-score -m mae --pred-file p", "1,2\n",
                 "<stdin>:1: the input has 2 columns...-m mean"),
         refusal(mean_of + "p --threshold 0.5", "", "--threshold is for classes; ...", 2)});
}

BOOST_AUTO_TEST_CASE(a_missing_grade_is_an_error_with_two_cures) {
  const std::string log = "{\"ok\":1}\n{\"ok\":null}\n{\"id\":3}\n{\"ok\":1}\n";
  check({refusal(mean_of + "ok", log, "<stdin>:2: ...missing; pass --missing-wrong to count it as 0"),
         warning(mean_of + "ok --missing-wrong", log, "1/2\n",
                 "2 of 4 predictions are missing, and count as 0"),
         warning(mean_of + "ok --missing-wrong --positive 1", log, "1/2\n",
                 "2 of 4 predictions are missing, and count as 0"),
         warning(mean_of + "ok --skip-bad", log, "1\n", "skipped 2 bad rows..."),
         refusal(mean_of + "ok --missing-wrong", "ok\n1\npass\n",
                 "<stdin>:3: ...'pass' is not a number...--positive...")});
}

BOOST_AUTO_TEST_CASE(the_first_file_of_predictions_supplies_the_rows) {
  write("old", "id,ok\n1,1\n2,0\n3,1\n4,0\n");
  write("new", "id,ok\n3,1\n2,\n");
  write("tasks", "id,topic\n2,a\n3,b\n");
  const std::string both = "fold-score -m mean -p ok --on id --exact -N --pred-file old --pred-file new ";
  check({warning(both + "--missing-wrong", "not read", "old\t4\t1/2\nnew\t4\t1/4\n",
                 "for the model 'new', 3 of 4 predictions are missing, and count as 0: 2 keys are absent, "
                 "and 1 answer is empty"),
         {both + "-q --missing-wrong -g topic tasks", "",
          "a\told\t1\t0\na\tnew\t1\t0\nb\told\t1\t1\nb\tnew\t1\t1\n"},
         refusal(both, "", "old:2: ...new...--missing-wrong...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
