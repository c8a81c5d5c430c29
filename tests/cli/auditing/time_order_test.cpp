// strat-check --time.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string by_time = "strat-check --in s --time t > /dev/null";

BOOST_FIXTURE_TEST_SUITE(audit_of_times, Cases)

BOOST_AUTO_TEST_CASE(needs_no_label) {
  check(
      {{"strat-check --in s --time t -N", "t,s\n3,b\n1,a\n2,a\n", "a\tall\t2\t2.0000\nb\tall\t1\t1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(each_part_starts_after_the_one_before_and_the_gap) {
  const std::string table = "t,s\n2024-03-31,b\n2024-02-28,a\n2024-01-01,a\n2024-02-28,a\n2024-03-31,b\n";
  check({
      {by_time + " --gap 1month", table, ""},
      {by_time + " --gap 31days", table, ""},
      messages("STRATFOLD_CHUNK_BYTES=16 " + by_time + " -j 3 --gap 32days", table, "",
               {"1 part starts no more than 32days after the one before ends:",
                "  'b' starts at 2024-03-31 (<stdin>:2), and 'a' ends at 2024-02-28 (<stdin>:3)"},
               3),
      messages(by_time, "t,s\n1,a\n2,a\n2,b\n", "",
               {"1 part starts no later than the one before ends:",
                "  'b' starts at 2 (<stdin>:4), and 'a' ends at 2 (<stdin>:3)"},
               3),
      {by_time + " --loose", "t,s\n1,a\n3,a\n2,A\n4,b\n", ""},
  });
}

BOOST_AUTO_TEST_CASE(names_say_which_part_comes_first) {
  check({
      {by_time, "t,s\n1,Train\n2,other\n3,VALID\n4,test1\n5,test2\n", ""},
      messages(by_time, "t,s\n1,TEST\n2,other\n3,train\n", "",
               {"1 part is out of the order train, val, test:",
                "  'train' starts at 3 (<stdin>:4), after 'TEST' starts at 1 (<stdin>:2)"},
               3),
      {by_time, "t,s\n1,contest-train\n2,contest-val\n3,contest-test\n", ""},
      {by_time, "t,s\n1,pretrain-test\n2,pretrain-train\n", "", anything, 3},
      {"mkdir test train; echo 1 > test/a; echo 2 > train/b; strat-check -t 1 test/a train/b > /dev/null", "",
       ""},
      {"echo 1 > val; echo 2 > train/train; strat-check -t 1 val train/train > /dev/null", "", "", anything,
       3},
  });
}

BOOST_AUTO_TEST_CASE(all_parts_settle_how_times_are_read) {
  write("a", "t\n1/2/2024\n");
  write("b", "t\n1/20/2024\n");
  check({{"strat-check -t t a b > /dev/null", "", ""},
         refusal("strat-check --in s -t t", "t,s\n1/2/2024,a\n2/1/2024,b\n",
                 "<stdin>:2: no time shows whether ...")});
}

BOOST_AUTO_TEST_CASE(a_row_is_audited_for_what_it_has) {
  check({
      {by_time + " -q -c y", "t,s,y\n1,a,x\n2,b,x\n3,a,NA\n", "", anything, 3},
      warning("strat-check --in s -t t -N", "t,s\n1,a\nNA,a\n2,b\n", "a\tall\t2\t2.0000\nb\tall\t1\t1.0000\n",
              "<stdin>:3: 1 row has a part but no time, which leaves it out of the check of times"),
  });
}

BOOST_AUTO_TEST_CASE(refusals) {
  check({
      refusal(by_time + " --gap 3rows", "", "an audit cannot count the rows of a gap...", 2),
      refusal(by_time + " --bins 3", "", "--bins needs a label column...", 2),
      refusal("strat-check --in s -c y --gap 1day", "", "--gap is for an audit of times...", 2),
      refusal("strat-check --in s -t t --gap 1day", "t,s\n1,a\n2,b\n",
              "<stdin>: the span '1day' is a duration..."),
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
