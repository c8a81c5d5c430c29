// --per-class.
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

BOOST_FIXTURE_TEST_SUITE(per_class, Cases)

BOOST_AUTO_TEST_CASE(each_class_gives_so_many_rows_or_all_it_has) {
  Dice dice(16);
  for (int trial = 0; trial < 30; ++trial) {
    std::map<std::string, std::size_t> counts;
    Strings rows;
    std::size_t smallest = 99;
    for (std::size_t label = dice.between(1, 6); label > 0; --label) {
      const std::size_t count = counts[text('c', label)] = dice.between(1, 12);
      smallest = std::min(smallest, count);
      for (std::size_t i = 0; i < count; ++i) rows.push_back(text(rows.size(), ",c", label));
    }
    dice.shuffle(rows);
    const std::size_t wanted = trial % 3 == 0 ? smallest : dice.between(1, 8);
    const std::string command = text("strat-split -q -c y --seed ", trial, dice.pick({"", " --key id"}),
                                     " --per-class ", trial % 3 == 0 ? "min" : text(wanted));
    std::map<std::string, std::map<std::string, std::size_t>> cells;
    for (const Strings& row : rows_of(output(command, "id,y\n" + join_lines(rows))))
      ++cells[row.at(1)][row.at(2)];
    for (const auto& [label, count] : counts) {
      BOOST_CHECK_MESSAGE(cells[label]["sample"] == std::min(count, wanted), command);
      BOOST_CHECK_MESSAGE(cells[label]["rest"] == count - std::min(count, wanted), command);
    }
  }
}

BOOST_AUTO_TEST_CASE(only_a_smaller_class_draws_a_warning) {
  write("t", "a\na\na\nb\n");
  check({warning("strat-split --per-class 2 --only sample t", "", "a\na\nb\n",
                 "1 class has fewer than 2 rows, ...'b' (1 row); lower --per-class to 1"),
         {"strat-split --per-class min --labels a,b,unseen --only sample t", "", "a\nb\n"}});
}

BOOST_AUTO_TEST_CASE(goes_with_bins_and_a_name_for_the_rest) {
  check({{"seq 0 99 | strat-split --bins 4 --per-class 1 --only sample | awk '{ print int($1 / 25) }'", "",
          "0\n1\n2\n3\n"},
         {"strat-split --per-class 1 --rest pool -o out && ls out", "a\na\n", "pool.txt\nsample.txt\n"}});
}

BOOST_AUTO_TEST_CASE(other_sizes_and_methods_are_refused) {
  for (const std::string flags : {"-p 20", "-m 1", "--part a=1%"})
    check(
        {refusal("strat-split --per-class 1 " + flags, "a\n", "...--per-class contradict each other...", 2)});
  for (const std::string flags : {"--keep-together 1", "--multi ,", "--multi-hot", "--no-strata",
                                  "--at-least 1", "--round up", "--ties seed"})
    check({refusal("strat-split --per-class 1 " + flags, "a\n", "--per-class does not work with ...", 2)});
  check({
      refusal("strat-split --per-class 0", "", "--per-class '0' is not possible...", 2),
      refusal("strat-split --per-class -1", "", "--per-class '-1' is not possible...", 2),
      refusal("strat-split --per-class max", "", "--per-class 'max' is not possible...", 2),
      refusal("strat-split --per-class 1.5", "", "--per-class '1.5' is not possible...", 2),
      refusal("strat-split --per-class 1 --rest sample", "", "two parts have the name 'sample'...", 2),
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
