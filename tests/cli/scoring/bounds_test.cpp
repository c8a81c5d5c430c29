// Prediction intervals: --bounds, coverage and width.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(bounds, Cases)

const std::string of_bounds = "fold-score -a y --bounds lo,hi ";
const std::string forecasts = "id,y,lo,hi\n1,2,2.0,3\n2,3,1,3e0\n3,-1,0,0.5\n4,7,7,7\n";

BOOST_AUTO_TEST_CASE(an_actual_on_a_bound_is_covered) {
  check({{of_bounds + "--exact", forecasts, "n\tcoverage\twidth\n4\t3/4\t7/8\n"},
         {of_bounds + "--exact --plain -w id", forecasts, "7/10 13/20\n"},
         {"fold-score -a y --bounds 3-4 -m width --json", forecasts, "{\"n\":4,\"width\":0.8750}\n"},
         {of_bounds + "--exact --plain",
          "{\"y\":1,\"lo\":1.00000000000000000000000000000000000000001,\"hi\":2}\n",
          "0 " + repeat("9", 41) + "/1" + repeat("0", 41) + '\n'},
         warning(of_bounds + "--plain", "y,lo,hi\nNA,2,1\n1,0,2\n", "1.0000 2.0000\n",
                 "1 row takes no part...")});
}

BOOST_AUTO_TEST_CASE(bounds_that_cross_make_a_bad_row) {
  const std::string rows = "y,lo,hi\n1,0,2\n1,2.5,2\n1,x,2\n";
  write("t", forecasts);
  write("a", forecasts);
  write("b", "id,lo,hi\n4,0,1\n3,1,0\n2,0,1\n1,0,1\n");
  check({refusal(of_bounds, rows, "<stdin>:3: the low bound '2.5' is above the high bound '2'; ..."),
         warning(of_bounds + "--skip-bad -N", rows, "1\t1.0000\t2.0000\n", "skipped 2 bad rows..."),
         refusal(of_bounds, "y,lo,hi\n1,0,\n", "<stdin>:2: ...'hi' is missing..."),
         refusal(of_bounds + "--pred-file a --pred-file b --on id t", "",
                 "b:3: the low bound '1' is above...")});
}

BOOST_AUTO_TEST_CASE(wrong_command_lines) {
  check({refusal("fold-score -a y --bounds lo", "", "--bounds names 1 column; ...", 2),
         refusal("fold-score -a y --bounds 2-", forecasts, "<stdin>:1: --bounds names 3 columns; ..."),
         refusal("fold-score --bounds lo,hi", "", "a table needs --actual...", 2),
         refusal("fold-score -a y -p lo -m coverage", "", "coverage needs a prediction interval; ...", 2),
         refusal(of_bounds + "-m mae", "", "mae is for values, and the predictions are intervals; ...", 2),
         refusal(of_bounds + "-m width,mae", "", "...different kinds of prediction...", 2),
         refusal(of_bounds + "-p lo", "", "--pred and --bounds contradict...", 2),
         refusal(of_bounds + "--positive 1", "", "--positive is for classes; ...", 2)});
}

// Coverage is the mean of a column of 0 and 1, and width that of the differences.
BOOST_AUTO_TEST_CASE(intervals_and_tests_are_those_of_a_mean) {
  for (std::size_t seed = 0; seed < 3; ++seed) {
    Dice dice(seed);
    std::string rows = "id,c,w,m,y,lo,hi,coverage,width\n";
    for (std::size_t id = 0; id < 30; ++id) {
      const std::string start = text(id, ',', id % 7, ',', 1 + id % 3, ',');
      const std::size_t actual = dice.below(9);
      for (const char* model : {"old", "new"}) {
        const std::size_t low = dice.below(5);
        const std::size_t width = dice.between(2, 6);
        rows += text(start, model, ',', actual, ',', low, ',', low + width, ',',
                     low <= actual && actual <= low + width, ',', width, '\n');
      }
    }
    const std::string design = Strings{"", " --cluster c", " -w w"}[seed];
    const std::string compare = "fold-compare -N --model m --base old --on id" + design;
    for (const std::string metric : {"coverage", "width"}) {
      check({{text(compare, " -a y --bounds lo,hi -m ", metric, " | cut -f 2-"), rows,
              output(text(compare, " -m mean -p ", metric, " | cut -f 2-"), rows)}});
    }
    check({{of_bounds + "-m coverage -N -g m --interval" + design, rows,
            output("fold-score -m mean -p coverage -N -g m --interval" + design, rows)}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
