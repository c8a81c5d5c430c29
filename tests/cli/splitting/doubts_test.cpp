// What stops a split, and what --force removes.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string halves = "strat-split -q --no-strata -p 50 ";

BOOST_FIXTURE_TEST_SUITE(split_doubts, Cases)

BOOST_AUTO_TEST_CASE(each_stops_writes_nothing_and_is_lifted_by_its_name_alone) {
  struct Sample {
    std::string name, flags, doubted, clean;
  };
  const std::vector<Sample> samples{
      {"spelling", "--no-strata -p 50 --keep-together k", "k\nAnn\nann\nBo\n", "k\nAnn\nAnn\nBo\n"},
      {"spelling", "--no-strata -m 1 --key k", "k\n70\n70.0\n", "k\n70\n7.0\n"},
      {"spelling", "--no-strata -p 50 --stable --key k,j", "k,j\nx y,1\nx-y,1\n", "k,j\nx y,1\nx-y,2\n"},
      {"spelling", "-c y --multi + -m 1 --keep-together k", "k,y\n007,a\n7,b\n", "k,y\n007,a\n8,b\n"},
      {"unchecked", "-c y -p 50 --keep-together k", "k,y\n,a\nNA,a\n", "k,y\n1,a\nNA,a\n"},
      {"parted", "-c y -m 1 --key k", "k,y\nann,a\nann,a\n", "k,y\nann,a\nbo,a\n"},
      {"ties", "-c y -m 1", "y\na\nb\nc\nc\n", "y\na\nb\nb\nc\nc\n"},
      {"empty", "-c y -p 20", "y\na\na\na\na\n", "y\na\na\na\na\na\n"},
      {"empty", "-c y -p 50 --stable --key k", "k,y\n1,NA\n", "k,y\n1,a\n"},
  };
  for (const auto& [name, flags, doubted, clean] : samples) {
    BOOST_TEST_INFO_SCOPE(flags);
    const std::string split = "strat-split -q -H " + flags;
    const std::string others = name == "spelling" ? "mark,parted,empty" : "spelling,stale";
    BOOST_TEST(refused(run(text(split, " -o out --allow ", others), doubted), 1, {"--allow " + name}));
    BOOST_TEST(output("ls -A") == "");
    BOOST_TEST(lines_of(output(text(split, " --allow ", name), doubted)).size() == lines_of(doubted).size());
    BOOST_TEST(lines_of(output(split, clean)).size() == lines_of(clean).size());
  }
}

BOOST_AUTO_TEST_CASE(two_spellings_of_a_key_are_offered_the_flag_that_merges_them) {
  const std::string split = halves + "--keep-together k";
  const std::string found = "<stdin>:4: the key '...' looks like another spelling of that at <stdin>:2; ";
  const std::string parts = " | cut -f 2 | sed -n '2p; 4p' | uniq | wc -l";
  check({
      doubt(split, "k\nAnn\nBo\nann\n", found + "pass --loose to merge them", "spelling"),
      {split + " --loose" + parts, "k\nAnn\nBo\nann\n", "1\n"},
      doubt(split, "k\nAnn\nBo\nAnn.\n", found + "pass --words to merge them", "spelling"),
      doubt(split + " --loose", "k\n2024-03-05\nx\n2024-03-05T00:00\n", found + "pass --words...",
            "spelling"),
      {split + " --words" + parts, "k\nAnn\nBo\nAnn.\n", "1\n"},
      doubt(split, "k\n[1]\n[3]\n[1.0]\n", found + "pass --words to merge them", "spelling"),
      doubt(split + " --stable", "k\nAnn\nBo\nann\n", found + "spell them alike if they are one", "spelling"),
      doubt("strat-split -c y -p 50 --stable --key k", "k,y\n1,Cat\n2,cat\n",
            "...of one; spell them alike if they are", "spelling"),
      // A row without a label is in no part, so its key cannot matter.
      {"strat-split -q -c y -p 50 --keep-together k", "k,y\nAnn,a\nBo,a\nann,NA\n", anything},
  });
}

// Of these keys, k68520 has the 100,000th least digest, and k75012 the next.
BOOST_AUTO_TEST_CASE(only_a_stable_split_may_miss_a_pair_among_many_keys) {
  output("(echo k; seq -f k%g 100100) > t");
  const auto status = [&](const std::string& flags, const std::string& twin) {
    return run(text("(cat t; echo ", twin, ") | ", halves, flags, " > /dev/null")).status;
  };
  BOOST_TEST(status("--stable --key k", "K68520") == 1);
  BOOST_TEST(status("--stable --key k", "K75012") == 0);
  BOOST_TEST(status("--key k", "K75012") == 1);
}

BOOST_AUTO_TEST_CASE(two_shards_may_not_spell_a_class_in_two_ways) {
  write("s1", "y\n7\n7\n");
  write("s2", "y\n7.0\n7.0\n");
  output("for i in 1 2; do strat-pct -c y --partial --shard $i/2 s$i; done > counts");
  check(
      {doubt("strat-split -c y -p 50 --counts counts --shard 1/2 s1", "", "...'7'...'7.0'...", "spelling")});
}

BOOST_AUTO_TEST_CASE(a_key_may_not_be_missing_from_a_whole_file) {
  write("a", "k,y\n1,a\n2,a\n");
  write("b", "k,y\n,a\n");
  check({doubt("strat-fold -k 2 -c y --keep-together k a b", "",
               "b: the key of --keep-together is missing in every row...", "unchecked"),
         {"strat-fold -q -k 2 -c y --key k a b", "", anything}});
}

BOOST_AUTO_TEST_CASE(an_audit_passes_every_split_of_whole_groups_that_ends_well) {
  Dice dice(51);
  int splits = 0;
  for (int trial = 0; trial < 24; ++trial) {
    Strings rows;
    for (int row = 0; row < 40; ++row) {
      const std::size_t key = dice.between(1, 12);
      const std::string usual = key % 2 ? text("top up ", key) : text(key, '0');
      const std::string odd = key % 2 ? text(dice.pick({"Top up ", "top-up ", "top  up "}), key)
                                      : text(key, dice.pick({"0.0", "e1"}));
      rows.push_back((dice.below(40) == 0 ? odd : usual) + ",x");
    }
    const std::string split = "strat-fold -q -k 3 --no-strata --keep-together k" +
                              dice.pick({"", " --loose", " --words", " --stable"});
    BOOST_TEST_INFO_SCOPE("trial " << trial << ": " << split);
    const Outcome outcome = run(split, "k,x\n" + join_lines(rows));
    dice.shuffle(rows);
    BOOST_TEST(run("STRATFOLD_CHUNK_BYTES=50 " + split + " -j 3", "k,x\n" + join_lines(rows)).status ==
               outcome.status);
    if (outcome.status != 0) continue;
    ++splits;
    BOOST_TEST(run("strat-check --keep-together k --in fold", outcome.out).status == 0);
  }
  BOOST_TEST((splits > 5 && splits < 24));
}

BOOST_AUTO_TEST_CASE(force_removes_the_numbered_files_that_go_on_from_those_it_replaces) {
  output("(echo t; seq 12) > t.csv");
  const auto after = [&](const std::string& old, const std::string& command) {
    return output(text("rm -rf f; mkdir f; for name in ", old, "; do cp t.csv f/$name.csv; done; ", command,
                       " -o f --force && LC_ALL=C ls -A f | sed 's/.csv//' | xargs"));
  };
  const std::string folds = "strat-fold -H --no-strata -k 2 ";
  BOOST_TEST(after("fold-{1..4} fold-6 test", folds + "t.csv") == "fold-1 fold-2 fold-6 test\n");
  BOOST_TEST(after("fold-1 fold-3", folds + "t.csv") == "fold-1 fold-2 fold-3\n");
  BOOST_TEST(after("fold-{1..4}", folds + "f/fold-3.csv") == "fold-1 fold-2 fold-3\n");
  BOOST_TEST(after("fold-{1..3}", folds + "--allow stale t.csv") == "fold-1 fold-2 fold-3\n");
  BOOST_TEST(after("{train,valid}-{1..3} unlabelled", "time-fold -t t -k 1 t.csv") ==
             "train-1 unlabelled valid-1\n");
}

BOOST_AUTO_TEST_CASE(force_may_not_leave_a_part_of_the_split_that_it_replaces) {
  output(
      "(echo t; seq 12) > t.csv; mkdir s; echo old | tee s/{train,test,fold-1,unlabelled}.csv > s/dev.tsv");
  const std::string split = "time-split -t t -m 3 -o s --force ";
  check({
      doubt(split + "t.csv", "",
            "s: --force would leave 'test.csv', 'unlabelled.csv' beside...; remove them...", "stale"),
      doubt("strat-fold -H --no-strata -o s --force t.csv", "",
            "s: --force would leave 'unlabelled.csv' beside...", "stale"),
      {"cat s/train.csv s/fold-1.csv; ls -A s | wc -l", "", "old\nold\n5\n"},
      {split + "--allow stale t.csv && cat s/test.csv", "", "old\n"},
      {"rm s/unlabelled.csv; cp t.csv s/test.csv; " + split + "s/test.csv", "", ""},
      // Nothing is replaced here.
      {"time-split -t t --rest early --part late=1row -o s --force t.csv", "", ""},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
