// strat-check --multi and --multi-hot.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string of_sets = "strat-check -N --in s -c y --multi +";

BOOST_FIXTURE_TEST_SUITE(audit_of_label_sets, Cases)

BOOST_AUTO_TEST_CASE(a_row_counts_once_in_its_part_whatever_its_labels) {
  const std::string counts = "p\ta\t2\t1.5000\np\tb\t1\t1.5000\nq\ta\t0\t0.5000\nq\tb\t1\t0.5000\n";
  write("p", "y\nb+a\na\n\n");
  write("q", "y\nb\n");
  check({
      {of_sets + " --allow kind", "y,s\nb+a+a,p\na,p\n,p\nb,q\n", counts},
      {of_sets + " -q", "y,s\nb+a,p\na,p\n,p\nb,q\nNA,q\na,NA\n", counts},
      {"strat-check -N -c y --multi + p q", "", counts},
      {"strat-check -N --in s -c y --multi list", "y,s\n\"['b', 'a']\",p\n[a],p\n[],p\n['b'],q\n", counts},
      {"strat-check -N --in s -c b,a --multi-hot", "a,b,s\n1,TRUE,p\n1.0,0,p\n,false,p\n0,1,q\n", counts},
      {of_sets + " --loose", "y,s\nb+a,p\nA,P\n,p\nb,q\n",
       "P\tA\t2\t1.5000\nP\tb\t1\t1.5000\nq\tA\t0\t0.5000\nq\tb\t1\t0.5000\n"},
  });
}

BOOST_AUTO_TEST_CASE(labels_without_rows) {
  check({
      {of_sets + " --labels z,a", "y,s\na,p\n,q\n",
       "p\tz\t0\t0.0000\np\ta\t1\t0.5000\nq\tz\t0\t0.0000\nq\ta\t0\t0.5000\n"},
      {"strat-check -N --in s -c a --multi-hot", "a,s\n0,p\n0,q\n", "p\ta\t0\t0.0000\nq\ta\t0\t0.0000\n"},
      {"strat-check --in s -c y --multi +", "y,s\n,p\n,q\n", "part\tlabel\tcount\texpected\n"},
  });
}

BOOST_AUTO_TEST_CASE(faults_and_bad_input) {
  check({
      messages(of_sets + " > /dev/null", "y,s\n" + repeat("a+b,p\nb,q\n", 4), "",
               {"2 cells are out of balance:", "  'a' has 4 rows in part 'p', where 2.0 are expected",
                "  'a' has 0 rows in part 'q', where 2.0 are expected"},
               3),
      refusal("strat-check --in s -c a --multi-hot", "a,s\n1,p\n2,q\n",
              "<stdin>:3: ...'2' is neither 0 nor 1..."),
      refusal("strat-check --in 3 -H -c 1,2 --multi-hot", "a,a,s\n1,0,p\n0,1,q\n",
              "...'a' is among the columns twice..."),
  });
}

BOOST_AUTO_TEST_CASE(objects_to_a_split_exactly_when_that_came_with_a_warning) {
  Dice dice(14);
  for (int trial = 0; trial < 8; ++trial) {
    std::string table = "user,y\n";
    for (int row = 0; row < 200; ++row)
      table +=
          text(dice.below(trial % 2 ? 9 : 150), ',', dice.pick({"", "a", "a+b"}), '+', dice.below(12), '\n');
    const std::string flags = " -c y --multi + --keep-together user";
    const Outcome split = run("strat-fold -k 3" + flags, table);
    const Outcome audit = run("STRATFOLD_CHUNK_BYTES=200 strat-check -q -j 3 --in fold" + flags, split.out);
    BOOST_TEST(audit.status == (split.err.find("strat-check") == std::string::npos ? 0 : 3));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
