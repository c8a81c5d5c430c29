// time-split and time-fold under -g. The parts here follow from CUTS BY TIME in stratfold-spec(7), and may
// never change.
#include <algorithm>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string visits = "u,t\nb,20\na,3\nb,10\na,1\nc,7\na,2\nb,30\na,4\nb,30\n";

BOOST_FIXTURE_TEST_SUITE(time_groups, Cases)

BOOST_AUTO_TEST_CASE(each_group_has_its_own_cuts) {
  check({
      warning("time-split -t t -g u -m 1 | cut -d, -f3 | xargs", visits,
              "split train train train train NA train valid valid valid\n",
              "1 of 3 groups is in no part: in 'c', the part 'train' would be empty: ..."),
      {"time-split -q -t t -g u -m 1 --plan", visits,
       "group\tpart\tn\tfirst\tlast\na\ttrain\t3\t1\t3\na\tvalid\t1\t4\t4\nb\ttrain\t2\t10\t20\nb\tvalid\t2\t"
       "30\t30\n"},
      {"time-split -q -t t -g u -m 1 -o p && cat p/unlabelled.csv", visits, "u,t\nc,7\n"},
      {"time-split -t t -g u,v -m 1 --plan | head -n 2", "u,v,t\na,x,1\na,x,2\n",
       "group1\tgroup2\tpart\tn\tfirst\tlast\na\tx\ttrain\t1\t1\t1\n"},
      {"time-split -t t -g u -m 1 --loose --only valid", "u,t\na,1\nA,2\n", "u,t\nA,2\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_group_is_left_out_only_of_the_folds_that_it_cannot_fill) {
  const std::string folds = "time-fold -t t -g u -k 2 --horizon 1row ";
  check({
      warning(folds + "--plan | cut -f1-4", visits,
              "group\tfold\tpart\tn\na\t1\ttrain\t2\na\t1\tvalid\t1\na\t2\ttrain\t3\na\t2\tvalid\t1\n"
              "b\t2\ttrain\t2\nb\t2\tvalid\t2\n",
              "2 of 3 groups are in no part of some fold: in 'b', the part 'valid' of fold 1 would be empty: "
              "..."),
      {folds + "-q | grep b", visits, "b,20,NA,train\nb,10,NA,train\nb,30,NA,valid\nb,30,NA,valid\n"},
      {folds + "-q --train 1", visits, "u,t\na,1\na,2\n"},
      warning(folds + "--valid 2", visits, "u,t\nb,30\na,4\nb,30\n",
              "1 of 3 groups is in no part of this fold: in 'c', ... of fold 2 ..."),
      {folds + "-q -o f && cat f/valid-*", visits, "u,t\na,3\nu,t\nb,30\na,4\nb,30\n"},
  });
}

BOOST_AUTO_TEST_CASE(the_whole_column_decides_the_form) {
  check({{"time-split -t t -g u -m 1 --only valid", "u,t\na,1/2/2024\na,2/1/2024\nb,1/1/2024\nb,13/1/2024\n",
          "u,t\na,1/2/2024\nb,13/1/2024\n"},
         {"time-split -t t -g u -m 1 --only valid", "u,t\na,0.30000000000000004\na,0.3\nb,1e20\nb,-1e20\n",
          "u,t\na,0.30000000000000004\nb,1e20\n"},
         {"time-split -q -t t -g u -m 1 --skip-bad | cut -d, -f3 | xargs",
          "u,t\na,2024/01/09\nb,2024-01-01\nb,2024-01-02\n", "split NA train valid\n"}});
}

BOOST_AUTO_TEST_CASE(one_warning_counts_the_groups_whose_last_unit_is_short) {
  check({warning("time-split -t t -g u --part v=1month > /dev/null",
                 "u,t\na,2024-01-31\na,2024-02-01\nb,2024-01-31\nb,2024-02-29\n", "",
                 "1 of 2 groups ends early: in 'a', the times stop at 2024-02-01, ...")});
}

BOOST_AUTO_TEST_CASE(refusals) {
  check({
      refusal("time-split -t t -g u -m 4 -o new", visits,
              "<stdin>: no group has rows for every part: in 'a', ..."),
      {"test ! -e new", "", ""},
      refusal("time-fold -t t -g u -k 4 --horizon 1row", visits,
              "<stdin>: no group ...'train' of fold 1 would be empty..."),
      refusal("time-fold -t t -g u -k 4 --horizon 1row --valid 4", visits,
              "<stdin>: no group ...'train' of fold 1 would be empty..."),
      refusal("time-fold -t t -g u -k 3 --horizon 1 --valid 3", "u,t\na,1\na,2\na,4\nb,1\nb,4\n",
              "<stdin>: no group ...'valid' of fold 2 would be empty..."),
      refusal("time-split -t t -g u --part a=from:3", "",
              "a cut at from:TIME is the same for every group; ...", 2),
  });
}

BOOST_AUTO_TEST_CASE(one_fold_is_as_among_all) {
  std::string days = "u,t\n";
  for (int day = 0; day < 336; ++day) {
    for (const int group : {1, 2, 7}) {
      if (day % group == 0)
        days += std::to_string(group) + ",2023-" + std::to_string(101 + day / 28).substr(1) + '-' +
                std::to_string(101 + day % 28).substr(1) + '\n';
    }
  }
  for (const std::string spans :
       {"--horizon 20rows --step 7rows", "--horizon 5days --gap 1day --window 9days",
        "--horizon 9days --step 1month", "--horizon 1month"}) {
    const std::string folds = "time-fold -q -t t -g u -k 4 " + spans;
    check({{"cat > t.csv && " + folds +
                " --force -o f t.csv && for i in 1 2 3 4; do for p in train valid; do " + folds +
                " --$p $i t.csv | cmp - f/$p-$i.csv; done; done",
            days, ""}});
  }
}

BOOST_AUTO_TEST_CASE(equals_a_run_for_each_group) {
  Dice dice(45);
  for (int trial = 0; trial < 15; ++trial) {
    const std::string command =
        dice.pick({"time-split -m 2", "time-split --part a=20%,b=3rows", "time-split --part a=4,b=2.5",
                   "time-fold -k 3", "time-fold -k 2 --horizon 5 --step 2 --window 6rows",
                   "time-fold -k 3 --horizon 5rows --step 4rows --window 9"}) +
        dice.pick({"", " --gap 1", " --gap 2rows"}) + " -q -t t";
    BOOST_TEST_INFO_SCOPE(command);
    Strings rows;
    std::string each_alone;
    for (const char group : {'a', 'b', 'c'}) {
      Strings own;
      for (std::size_t time = dice.below(9), end = dice.between(50, 70); time < end; ++time)
        own.resize(own.size() + dice.between(1, 2), text(group, ',', time));
      each_alone += output(command + " | sed 1d", "u,t\n" + join_lines(own));
      rows.insert(rows.end(), own.begin(), own.end());
    }
    dice.shuffle(rows);
    Strings together = lines_of(
        output("STRATFOLD_CHUNK_BYTES=200 " + command + " -j 3 -g u | sed 1d", "u,t\n" + join_lines(rows)));
    Strings apart = lines_of(each_alone);
    std::ranges::sort(together);
    std::ranges::sort(apart);
    BOOST_TEST(together == apart);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
