// The rows of a score report: groups, folds, classes and confusion cells.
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

BOOST_FIXTURE_TEST_SUITE(groups, Shell)

BOOST_AUTO_TEST_CASE(one_figure_over_all_rows_of_a_group) {
  for (const std::string tool : {"fold-mae", "fold-score -m mae"}) {
    BOOST_TEST(warned(run(tool + by_city, errors),
                      "group\tn\tmae\nBern\t0\tNA\nNA\t1\t2.0000\nOslo\t4\t3.0000\n", {"2 rows"}));
  }
}

BOOST_AUTO_TEST_CASE(per_fold_leaves_out_folds_without_a_known_actual) {
  BOOST_TEST(warned(run("fold-score -m mae,bias --exact --per-fold" + by_city, errors),
                    "group\tfold\tn\tmae\tbias\nNA\t9\t1\t2\t2\nOslo\t9\t2\t1\t0\nOslo\t10\t1\t4\t4\n",
                    {"3 rows"}));
}

BOOST_AUTO_TEST_CASE(unweighted_is_the_mean_of_the_folds) {
  BOOST_TEST(run("fold-score -q -N -m mae,rmse,max-error --unweighted --query Oslo" + by_city, errors) ==
             printed("Oslo\t3\t2.5000\t2.5000\t2.5000\n"));
  BOOST_TEST(
      warned(run("fold-score --plain -m r2 --unweighted --query Oslo" + by_city, errors), "NA\n", {"r2"}));
  BOOST_TEST(run("fold-score --plain --exact -m f1 --average macro --unweighted --query Oslo" + by_city,
                 guesses) == printed("2/3\n"));
}

BOOST_AUTO_TEST_CASE(a_mean_of_roots_keeps_a_tie) {
  // The roots are 1/3 and 2/3.
  const std::string table = "fold,p,a\n1,1,0\n2,2,0\n" + join_lines(Strings(8, "1,0,0\n2,0,0"));
  BOOST_TEST(run("fold-score -p p -a a -f fold -m rmse --unweighted --plain --digits 0", table) ==
             printed("1\n"));
}

BOOST_AUTO_TEST_CASE(a_query_picks_groups_in_its_order) {
  BOOST_TEST(run("fold-mae -q --plain --query Oslo,NA" + by_city, errors) == printed("3.0000\n2.0000\n"));
  BOOST_TEST(refused(run("fold-mae --query Oslo,Bern" + by_city, errors), 1, {"'Bern'"}));
  BOOST_TEST(refused(run("fold-mae --query Rome" + by_city, errors), 1, {"'Rome'"}));
}

BOOST_AUTO_TEST_CASE(json_has_null_for_na) {
  BOOST_TEST(run("fold-score -q -p p -a a -g city,fold -m mae --json", "city,fold,p,a\nBern,9,1,NA\n") ==
             printed("{\"group1\":\"Bern\",\"group2\":\"9\",\"n\":0,\"mae\":null}\n"));
}

BOOST_AUTO_TEST_CASE(a_row_for_each_class) {
  BOOST_TEST(run("fold-score -m recall --average none --exact" + by_city, guesses) ==
             printed("group\tlabel\tn\trecall\nBern\ty\t1\t1\nOslo\tx\t2\t1\nOslo\ty\t2\t1/2\n"));
  BOOST_TEST(run("fold-score -q -p p -a a -m recall --average none --exact --labels y,z,x", guesses) ==
             printed("label\tn\trecall\ny\t3\t2/3\nz\t0\tNA\nx\t2\t1\n"));
}

BOOST_AUTO_TEST_CASE(confusion_has_no_empty_cells_unless_pretty) {
  BOOST_TEST(run("fold-score --confusion --per-fold --query Oslo" + by_city, guesses) ==
             printed("group\tfold\tactual\tpred\tn\n"
                     "Oslo\t1\tx\tx\t1\nOslo\t1\ty\tx\t1\nOslo\t2\tx\tx\t1\nOslo\t2\ty\ty\t1\n"));
  BOOST_TEST(run("fold-score -p p -a a --confusion --pretty", guesses) ==
             printed("actual \\ pred  x  y\nx              2  0\ny              1  2\n"));
}

BOOST_AUTO_TEST_CASE(a_bar_shows_its_sign_and_never_makes_a_table_too_wide) {
  const std::string command = "fold-score -p p -a a -g g -m bias --digits 0 --pretty -N";
  const std::string name(66, 'x');
  BOOST_TEST(run(command, "g,p,a\n" + name + ",4,0\ny,0,2\n") ==
             printed(name + "  1   4 ██████\ny" + std::string(65, ' ') + "  1  -2 ░░░\n"));
  BOOST_TEST(run(command, "g,p,a\n" + name + "xxxxxxxx,4,0\n") == printed(name + "xxxxxxxx  1  4\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
