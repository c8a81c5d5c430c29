// What --pretty makes of intervals, groups and p-values.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

std::string graded_rows(const std::string& group, std::size_t right, std::size_t wrong) {
  return repeat(group + ",1\n", right) + repeat(group + ",0\n", wrong);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pretty_reports, Cases)

BOOST_AUTO_TEST_CASE(whiskers_share_one_axis) {
  check({{"fold-score -m mean -p ok -g 1 -H --interval --pretty",
          "group,ok\n" + graded_rows("a", 800, 200) + graded_rows("b", 850, 150),
          "group     n    mean                                          mean-low  mean-high\n"
          "a      1000  0.8000 ├─────────●────────┤                       0.7741     0.8236\n"
          "b      1000  0.8500                      ├────────●───────┤    0.8265     0.8708\n"}});
}

BOOST_AUTO_TEST_CASE(a_comparison_marks_zero_and_a_calibration_the_prediction) {
  check({{"fold-compare -m mean -p a,b,c --pretty",
          "a,b,c\n" + repeat("0,1,0\n", 20) + repeat("1,1,0\n", 4) + repeat("0,0,1\n", 6),
          "metric  model   value    diff                               low    high        p\n"
          "mean    b      0.8000  0.6667     │         ├────●───┤   0.4491  0.8206  <0.0001\n"
          "mean    c      0.2000  0.0667 ├───┼●─────┤              -0.1675  0.2960   0.6353\n"
          "(n 30, base 0.1333, test tango)\n"},
         {"fold-score -a y -p p --positive 1 --calibration 2 --interval --pretty",
          "p,y\n" + graded_rows(".3", 4, 16) + graded_rows(".9", 10, 10),
          "  from      to   n  predicted  observed                              low    high\n"
          "0.0000  0.5000  20     0.3000    0.2000 ├──●──┼──┤                0.0807  0.4160\n"
          "0.5000  1.0000  20     0.9000    0.5000       ├─────●────┤     │  0.2993  0.7007\n"}});
}

BOOST_AUTO_TEST_CASE(a_figure_without_an_interval_is_a_dot) {
  check({warning("fold-mae -a y -p p --interval --pretty -N --digits 0", "y,p\n1,3\n",
                 "1  2 " + repeat(" ", 20) + "●" + repeat(" ", 20) + "  NA  NA\n",
                 "1 interval is printed as NA...")});
}

BOOST_AUTO_TEST_CASE(groups_of_numbers_are_in_their_order) {
  const std::string table = "g,h,ok\n10,b,1\n9,b,1\n-1.5,b,1\n9,a,1\n";
  const std::string means = "fold-score -m mean -p ok -N ";
  const std::string keys = " | awk '{ print $1, $2 }' | xargs";
  check({{means + "--pretty -g g,h" + keys, table, "-1.5 b 9 a 9 b 10 b\n"},
         {means + "--pretty -g h,g" + keys, table, "a 9 b -1.5 b 9 b 10\n"},
         {means + "--pretty -g g" + keys, table + "x,a,1\n", "-1.5 1 10 1 9 2 x 1\n"},
         {means + "--pretty -g g --query 10,9" + keys, table, "10 1 9 2\n"},
         {means + "-g g" + keys, table, "-1.5 1 10 1 9 2\n"}});
}

BOOST_AUTO_TEST_CASE(key_columns_have_their_own_names) {
  write("a.csv", "shop,kind,t,x\n10,u,1,1\n10,u,2,1\n9,u,1,1\n9,u,2,1\n");
  write("b.csv", read("a.csv"));
  const std::string header = " --pretty | awk 'NR == 1 { print $1, $2, $3 }'";
  check({{"fold-mae -a t -p x -g shop,kind a.csv" + header, "", "shop kind n\n"},
         {"fold-mae -a t -p x -g shop --partial a.csv | fold-mae --merge" + header, "", "group n mae\n"},
         {"sed 1d a.csv | fold-mae -a 3 -p 4 -g 1" + header, "", "group n mae\n"},
         {"strat-pct -p 50 -c kind a.csv" + header, "", "percent kind count\n"},
         {"strat-check -c kind a.csv b.csv" + header, "", "part kind count\n"},
         {"strat-check --keep-together shop --leaks a.csv b.csv --pretty 2>&1 | grep -o shop || true", "",
          "shop\n"},
         {"time-split -t t -g shop -m 1 --plan --pretty a.csv | awk '{ print $1 }' | xargs", "",
          "shop 9 9 10 10\n"}});
}

BOOST_AUTO_TEST_CASE(only_a_pretty_p_is_too_small_to_show) {
  const std::string table = "a,b\n" + repeat("0,1\n", 40) + "1,1\n";
  check({{"fold-compare -m mean -p a,b --pretty --digits 2 | grep -o '<[0-9.]*'", table, "<0.01\n"},
         {"fold-compare -m mean -p a,b --plain | cut -d ' ' -f 4", table, "0.0000\n"}});
}

BOOST_AUTO_TEST_CASE(a_warning_names_the_groups_of_undefined_figures) {
  const std::string table = "g,y,p,q\na,1,1,2\nb,1,2,2\nb,2,2,4\nb,3,2,4\nb,5,2,4\nc,0,1,2\n";
  check({warning(
             "fold-score -a y -p p -g g -m r2,mape >/dev/null", table, "",
             "r2 is undefined where the actuals are all equal (groups 'a', 'c'), and mape where an actual is "
             "zero (group 'c'): printed as NA"),
         warning("fold-compare -a y -p p,q -g g -m mape --query b,c >/dev/null", table, "",
                 "mape is undefined where an actual is zero (group 'c'): printed as NA"),
         warning("fold-mae -a y -p p -g g --interval >/dev/null", table + "d,1,1,1\ne,1,1,1\n", "",
                 "4 intervals are printed as NA, since ... (groups 'a', 'c', 'd' and 1 more)")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
