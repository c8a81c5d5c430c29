// Audits of times pair by pair and group by group.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(backtests, Cases)

BOOST_AUTO_TEST_CASE(dev_is_ordered_as_val) {
  const auto late_train = [](const std::string& early) { return "t,s\n1," + early + "\n2,train\n"; };
  for (const std::string name : {"dev", "DEV2", "my_dev.set"})
    check({messages("strat-check -t t --in s", late_train(name), anything,
                    {"1 part is out of the order...", "  'train' starts at 2..."}, 3)});
  for (const std::string name : {"devices", "webdev", "dev-train"})
    check({{"strat-check -t t --in s", late_train(name), anything}});
  check({{"strat-check -t t --in s", "t,s\n1,train\n2,dev\n3,test\n", anything},
         {"strat-check -t t --in s", "t,s\n1,test\n2,dev\n", anything, anything, 3}});
}

BOOST_AUTO_TEST_CASE(a_folder_of_backtests_is_audited_pair_by_pair) {
  std::string table = "t,y\n";
  for (int time = 1; time <= 30; ++time) table += text(time, time % 2 == 0 ? ",a\n" : ",b\n");
  output("time-fold -t t -k 11 --horizon 4 --step 1 -o b", table);
  const std::string audit = "strat-check -N -t t -c y --keep-together t ";
  const std::string each =
      output("for f in b/train-*; do " + audit + "$f ${f/train/valid}; done | LC_ALL=C sort");
  check({{audit + "b/*", "", each},
         {audit + "b/train-*", "", anything, anything, 3},
         {audit + "--gap 1 b/*", "", each,
          "strat-check: 11 parts start no more than 1 after ...\n...\n...\n...\n...\n...\n", 3}});
  write("train-1", "t,k\n1,x\n2,y\n");
  write("valid-1", "t,k\n3,y\n");
  write("train-2", "t,k\n1,x\n2,y\n3,y\n");
  write("valid-2", "t,k\n4,x\n");
  check({{"strat-check -N -t t --keep-together k --leaks train-? valid-? | cut -f 1,3,4", "",
          "1\ttrain-1\t3\n2\ttrain-2\t2\n1\tvalid-1\t2\n2\tvalid-2\t2\n", anything, 3},
         refusal("echo x,y >> valid-2; strat-check -t t train-? valid-?", "", "valid-2:3: ...'x'...")});
}

BOOST_AUTO_TEST_CASE(groups_are_checked_each_on_its_own) {
  const std::string audit = "strat-check -t t -g user --in s";
  const std::string rows = "user,t,s\na,1,train\nb,5,train\na,2,valid\nb,7,valid\nc,9,train\n";
  check({{audit, rows, anything},
         {"strat-check -t t --in s", rows, anything, anything, 3},
         messages(audit, rows + "b,7,train\n", anything,
                  {"1 part starts no later...",
                   "  in the group 'b', 'valid' starts at 7 (<stdin>:5), and 'train' ends at 7 (<stdin>:7)"},
                  3),
         messages(audit, rows + "c,8,valid\n", anything,
                  {"1 part is out of the order...", "  in the group 'c', 'train' starts at 9..."}, 3),
         messages(audit + " --gap 1", rows, anything,
                  {"1 part starts no more than 1 after...", "  in the group 'a'..."}, 3),
         {audit, rows + "B,8,train\n", anything, anything, 3},
         doubt(audit, "user,t,s\na,2,train\nb,1,valid\n", "no group is in two parts...", "unchecked"),
         refusal("strat-check -c y -g user --in s", "",
                 "--group-by is for an audit of times; ...--keep-together...", 2)});
}

BOOST_AUTO_TEST_CASE(a_folder_has_its_name_however_its_path_ends) {
  output(
      "put() { mkdir $1; printf 't\\n%s\\n' $2 > $1/a.csv; }; put train 5; put test 1; put unlabelled 5;"
      "put train-1 1; put valid-1 2; put train-2 2; put valid-2 3; put s-0-of-2 5; put s-1-of-2 5");
  for (const std::string end : {"", "/", "//", "/.", "/./"}) {
    const auto status = [&](const std::string& flags, const Strings& folders) {
      std::string command = "strat-check " + flags;
      for (const std::string& folder : folders) command += text(' ', folder, end);
      return run(command).status;
    };
    BOOST_TEST_INFO_SCOPE(end);
    BOOST_TEST(status("-t t", {"train", "test"}) == 3);
    BOOST_TEST(status("--keep-together t", {"train", "test", "unlabelled"}) == 0);
    BOOST_TEST(status("-t t", {"train-1", "train-2", "valid-1", "valid-2"}) == 0);
    BOOST_TEST(status("--keep-together t", {"s-0-of-2", "s-1-of-2", "test"}) == 0);
  }
  BOOST_TEST(run("cd train; strat-check -t t ./ ../test").status == 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
