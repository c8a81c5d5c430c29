// The rows of a score report: groups, folds, classes and confusion cells.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string errors =
    "city,fold,p,a\n"
    "Oslo,10,5,1\nOslo,9,2,1\nOslo,9,1,2\nOslo,NA,7,1\nOslo,8,1,NA\n"
    "Bern,9,1,NA\n"
    "NA,9,3,1\n";
const std::string by_city = " -p p -a a -g city -f fold";

const std::string guesses = "city,fold,p,a\nOslo,1,x,x\nOslo,1,x,y\nOslo,2,y,y\nOslo,2,x,x\nBern,1,y,y\n";

BOOST_FIXTURE_TEST_SUITE(groups, Cases)

BOOST_AUTO_TEST_CASE(one_figure_over_all_rows_of_a_group) {
  for (const std::string tool : {"fold-mae", "fold-score -m mae"}) {
    check({warning(tool + by_city, errors, "group\tn\tmae\nBern\t0\tNA\nNA\t1\t2.0000\nOslo\t4\t3.0000\n",
                   "...2 rows...")});
  }
}

BOOST_AUTO_TEST_CASE(per_fold_leaves_out_folds_without_a_known_actual) {
  check({warning("fold-score -m mae,bias --exact --per-fold" + by_city, errors,
                 "group\tfold\tn\tmae\tbias\nNA\t9\t1\t2\t2\nOslo\t9\t2\t1\t0\nOslo\t10\t1\t4\t4\n",
                 "...3 rows...")});
}

BOOST_AUTO_TEST_CASE(unweighted_is_the_mean_of_the_folds) {
  check({{"fold-score -q -N -m mae,rmse,max-error --unweighted --query Oslo" + by_city, errors,
          "Oslo\t3\t2.5000\t2.5000\t2.5000\n"},
         messages("fold-score --plain -m r2 --unweighted --query Oslo" + by_city, errors, "NA\n",
                  {"warning: 3 rows ...", "warning: r2 is undefined..."}),
         {"fold-score --plain --exact -m f1 --average macro --unweighted --query Oslo" + by_city, guesses,
          "2/3\n"}});
}

BOOST_AUTO_TEST_CASE(a_mean_of_roots_keeps_a_tie) {
  // The roots are 1/3 and 2/3.
  const std::string table = "fold,p,a\n1,1,0\n2,2,0\n" + join_lines(Strings(8, "1,0,0\n2,0,0"));
  check({{"fold-score -p p -a a -f fold -m rmse --unweighted --plain --digits 0", table, "1\n"}});
}

BOOST_AUTO_TEST_CASE(spread_is_the_deviation_of_the_folds) {
  check({messages("fold-mae --spread --query Oslo,NA" + by_city, errors,
                  "group\tn\tmae\tmae-sd\nOslo\t3\t2.5000\t2.1213\nNA\t1\t2.0000\tNA\n",
                  {"warning: 3 rows ...", "warning: the spread is undefined where there is one fold..."}),
         refusal("fold-mae --spread --exact" + by_city, errors, "--exact ...", 2),
         refusal("fold-mae --spread --per-fold" + by_city, errors, "...--spread...", 2),
         refusal("fold-mae --spread -p p -a a", errors, "--spread needs folds...", 2)});
}

BOOST_AUTO_TEST_CASE(a_class_that_a_fold_lacks_has_no_mean) {
  check({warning("fold-score -p p -a a -f fold -m recall --average none --spread -N -l x,y,z",
                 guesses + "Oslo,3,y,y\n", "x\t2\tNA\tNA\ny\t4\t0.8333\t0.2887\nz\t0\tNA\tNA\n",
                 "recall is undefined...")});
}

BOOST_AUTO_TEST_CASE(a_requirement_judges_every_row_before_rounding) {
  const std::string gate = "fold-score -q -p p -a a --plain --require ";
  check({{gate + "'mae<=0.1' --require ' n >= 1 ' -m mae", "p,a\n0.1,0\n", "0.1000\n"},
         messages(gate + "'mae<0.1' --require 'mae>0.1' -m mae", "p,a\n0.1,0\n", "0.1000\n",
                  {"the requirement 'mae<0.1' is not met: it is 0.1",
                   "the requirement 'mae>0.1' is not met: it is 0.1"},
                  3),
         messages(gate + "'mae<=0.1' -m mae", "p,a\n0.10004,0\n", "0.1000\n", {"...it is 0.10004"}, 3),
         messages(gate + "'mae<3' -m mae -g city", errors, "NA\n2.0000\n3.0000\n",
                  {"...it is NA (group 'Bern'), 3 (group 'Oslo')"}, 3),
         {gate + "'rmse<=5' --require 'rmse>=5' -m rmse", "p,a\n1,0\n7,0\n", "5.0000\n"},
         // The mean of 1/3 and 2/3, each rounded up.
         {gate + "'mape<=0.5' -m mape", "p,a\n4,3\n5,3\n", "0.5000\n"},
         {gate + "'mae-sd<2.2' -m mae -f fold --spread -g city --query Oslo", errors, "2.5000 2.1213\n"},
         refusal(gate + "'rsme<1'", "", "...no numeric column...did you mean 'rmse'?...", 2),
         refusal(gate + "'mae=1'", "", "--require 'mae=1' is not ...", 2),
         refusal("fold-mae -p p -a a --partial --require 'mae<1'", "", "--require ...--merge...", 2)});
}

BOOST_AUTO_TEST_CASE(a_query_picks_groups_in_its_order) {
  check({{"fold-mae -q --plain --query Oslo,NA" + by_city, errors, "3.0000\n2.0000\n"},
         refusal("fold-mae --query Oslo,Bern" + by_city, errors, "...'Bern'..."),
         refusal("fold-mae --query Rome" + by_city, errors, "...'Rome'...")});
}

// The first groups are summed by a quicker way than the later ones.
BOOST_AUTO_TEST_CASE(equal_groups_score_alike_however_many_there_are) {
  const std::string rows = "9e18,-2e17 3000000000000000001,3000000000000000000 0.5,2 1.00005,-1 7,8 2.5,2.25";
  const std::string scores =
      "; do for row in " + rows + " " + rows +
      "; do echo $g,$row; done; done | fold-score -g 1 -p 2 -a 3 --plain --digits 30 -m ";
  for (const std::string metrics : {"mae", "mae,mse,r2,bias,max-error,mape,wape"})
    check(
        {{"for g in {1..2100}" + scores + metrics + " | uniq", "", output("for g in 1" + scores + metrics)}});
}

BOOST_AUTO_TEST_CASE(json_has_null_for_na) {
  check({{"fold-score -q -p p -a a -g city,fold -m mae --json", "city,fold,p,a\nBern,9,1,NA\n",
          "{\"group1\":\"Bern\",\"group2\":\"9\",\"n\":0,\"mae\":null}\n"}});
}

BOOST_AUTO_TEST_CASE(a_row_for_each_class) {
  check({{"fold-score -m recall --average none --exact" + by_city, guesses,
          "group\tlabel\tn\trecall\nBern\ty\t1\t1\nOslo\tx\t2\t1\nOslo\ty\t2\t1/2\n"},
         {"fold-score -q -p p -a a -m recall --average none --exact --labels y,z,x", guesses,
          "label\tn\trecall\ny\t3\t2/3\nz\t0\tNA\nx\t2\t1\n"}});
}

BOOST_AUTO_TEST_CASE(confusion_has_no_empty_cells_unless_pretty) {
  check({{"fold-score --confusion --per-fold --query Oslo" + by_city, guesses,
          "group\tfold\tactual\tpred\tn\n"
          "Oslo\t1\tx\tx\t1\nOslo\t1\ty\tx\t1\nOslo\t2\tx\tx\t1\nOslo\t2\ty\ty\t1\n"},
         {"fold-score -p p -a a --confusion --pretty", guesses,
          "actual \\ pred  x  y\nx              2  0\ny              1  2\n"}});
}

BOOST_AUTO_TEST_CASE(a_bar_shows_its_sign_and_never_makes_a_table_too_wide) {
  const std::string command = "fold-score -p p -a a -g g -m bias --digits 0 --pretty -N";
  const std::string name(66, 'x');
  check({{command, "g,p,a\n" + name + ",4,0\ny,0,2\n",
          name + "  1   4 ██████\ny" + std::string(65, ' ') + "  1  -2 ░░░\n"},
         {command, "g,p,a\n" + name + "xxxxxxxx,4,0\n", name + "xxxxxxxx  1  4\n"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
