// Calibration in bins of equal shares, and with intervals.
#include <algorithm>
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string calibrate = "fold-score -a y -p p --positive 1 --calibration ";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(calibration_by_shares, Cases)

BOOST_AUTO_TEST_CASE(a_bin_runs_from_its_least_score_to_its_greatest) {
  const std::string table = "y,p\n0,0.1\n1,.9\n0,0.2\nNA,0.5\n1,0.30\n0,0.8\n1,1\n";
  check({{calibrate + "50% -q --exact", table,
          "from\tto\tn\tpredicted\tobserved\n1/10\t3/10\t3\t1/5\t1/3\n4/5\t1\t3\t9/10\t2/3\n"},
         {calibrate + "25% --digits 1 -N", "y,p\n0,.5\n1,.50\n1,5e-1\n1,.9\n",
          "0.5\t0.5\t3\t0.5\t0.7\n0.9\t0.9\t1\t0.9\t1.0\n"},
         {"fold-score -a y --probs a,b --calibration 50% --plain --digits 1", "y,a,b\na,.6,.4\na,.1,.9\n",
          "0.6 1.0\n0.9 0.0\n"},
         {calibrate + "100% -g g --json --digits 1", "g,y,p\nu,1,.2\nv,0,.4\n",
          R"({"group":"u","from":0.2,"to":0.2,"n":1,"predicted":0.2,"observed":1.0})"
          "\n"
          R"({"group":"v","from":0.4,"to":0.4,"n":1,"predicted":0.4,"observed":0.0})"
          "\n"}});
}

BOOST_AUTO_TEST_CASE(the_share_must_divide_the_rows) {
  for (const std::string bins : {"30%", "0%", "0.05%", "33.3%", "0", "0.1", "ten"})
    check({refusal(calibrate + bins, "", "--calibration '" + bins + "' is not possible; ...", 2)});
  check({refusal(calibrate + "200%", "", "--calibration '200%' is not a percentage...", 2),
         refusal(calibrate + "10% --interval --cluster k", "",
                 "--calibration does not work with --cluster; drop one", 2),
         refusal(calibrate + "10%", "y,p\n1,.5\n0,2\n", "<stdin>:3: ...'2' is outside 0 to 1...")});
}

BOOST_AUTO_TEST_CASE(the_interval_is_that_of_the_observed_share) {
  const std::string table = "y,p\n" + repeat("1,.7\n", 6) + repeat("0,.7\n", 4);
  const std::string wilson = output("fold-score -m mean -p y --interval --plain", table);
  BOOST_TEST(wilson == "0.6000 0.3127 0.8318\n");
  check({{calibrate + "2 --interval --plain", table, "0.7000 " + wilson},
         {calibrate + "50% --interval --plain", table, "0.7000 " + wilson},
         messages(calibrate + "2 --interval --plain --require 'observed-low>0.5'", table, "0.7000 " + wilson,
                  {"the requirement ... is not met: it is 0.312674 (the bin from 0.5000)"}, 3)});
}

BOOST_AUTO_TEST_CASE(equal_scores_share_the_bin_of_their_middle) {
  for (std::size_t seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    const std::size_t bins = std::stoul(dice.pick({"2", "4", "5", "10", "25"}));
    std::vector<std::size_t> scores(dice.between(1, 200));
    std::string table = "y,p\n";
    for (std::size_t& score : scores) table += text("1,0.", score = dice.between(10, 20 + 7 * seed), '\n');
    std::ranges::sort(scores);
    std::map<std::size_t, std::vector<std::size_t>> binned;
    for (const std::size_t score : scores) {
      const auto equal = std::ranges::equal_range(scores, score);
      const auto below = static_cast<std::size_t>(equal.begin() - scores.begin());
      binned[bins * (2 * below + equal.size()) / (2 * scores.size())].push_back(score);
    }
    std::string expected;
    for (const auto& [bin, own] : binned)
      expected += text("0.", own.front(), "\t0.", own.back(), '\t', own.size(), '\n');
    check({{text(calibrate, 100 / bins, "% -N --digits 2 | cut -f 1-3"), table, expected}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
