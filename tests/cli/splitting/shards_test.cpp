// --shard and --counts: a split in pieces has the counts of one run.
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class ShardedSplits : public Cases {
 public:
  // The rows of each class (the second field, in lower case) that have each value in one of the added
  // columns.
  using Cells = std::map<std::string, std::map<std::string, std::size_t>>;

  static Cells cells_of(const std::vector<Strings>& rows, std::size_t column) {
    Cells cells;
    for (const Strings& row : rows) ++cells[row.at(1) == "A" ? "a" : row.at(1)][row.at(column)];
    return cells;
  }

  static std::size_t total(const std::map<std::string, std::size_t>& parts) {
    std::size_t sum = 0;
    for (const auto& [part, rows] : parts) sum += rows;
    return sum;
  }

  static void check_shares(const Cells& shard, const Cells& whole) {
    for (const auto& [label, parts] : shard) {
      const std::size_t own = total(parts);
      const std::size_t all = total(whole.at(label));
      for (const auto& [part, quota] : whole.at(label)) {
        const std::size_t dealt = parts.contains(part) ? parts.at(part) : 0;
        BOOST_TEST(dealt >= own * quota / all);
        BOOST_TEST(dealt <= (own * quota + all - 1) / all);
      }
    }
  }

  // Three shards, s1 to s3, and their counts.
  void write_example() const {
    const auto rows = [](std::string_view labels) {
      std::string table = "y,x\n";
      for (const char label : labels) table += text(label, ",0\n");
      return table;
    };
    write("s1", rows("aabacbaab"));
    write("s2", rows("babbaac"));
    write("s3", rows("aaabaaaba"));
    output("for i in 1 2 3; do strat-pct -c y --partial --shard $i/3 s$i; done > counts");
  }
};

BOOST_FIXTURE_TEST_SUITE(sharded_splits, ShardedSplits)

BOOST_AUTO_TEST_CASE(any_sharding_gives_the_counts_of_one_run) {
  Dice dice(15);
  for (int trial = 0; trial < 25; ++trial) {
    const std::string command =
        dice.pick({"strat-split -p 30", "strat-split --part u=1/7,v=25%,w=3rows --ties seed",
                   "strat-split -p 40 --at-least 1", "strat-split --per-class 4", "strat-fold -k 7",
                   "strat-fold -k 3 --repeats 2"}) +
        text(" -q -c y --loose --seed ", trial);
    std::vector<Strings> shards(dice.between(1, 7));
    for (std::size_t id = 0, rows = dice.between(30, 120); id < rows; ++id)
      shards[dice.below(1 + dice.below(shards.size()))].push_back(
          text(id, ',', dice.pick({"a", "a", "A", "b", "b", "c", "NA"})));
    shards.insert(shards.begin() + static_cast<std::ptrdiff_t>(dice.below(shards.size())), Strings());

    std::string all = "id,y\n";
    Strings counts;
    for (std::size_t i = 1; i <= shards.size(); ++i) {
      all += join_lines(shards[i - 1]);
      const std::string count =
          text(dice.pick({"strat-pct", "strat-count"}), " -q -c y --loose --partial --shard ", i);
      for (const std::string& line : lines_of(output(count, "id,y\n" + join_lines(shards[i - 1]))))
        counts.push_back(line);
    }
    dice.shuffle(counts);
    write("counts", join_lines(counts));

    BOOST_TEST_CONTEXT(command) {
      const std::vector<Strings> single = rows_of(output(command, all));
      std::vector<Strings> joined;
      for (std::size_t i = 1; i <= shards.size(); ++i) {
        const std::string printed =
            output(text(command, " --counts counts --shard ", i), "id,y\n" + join_lines(shards[i - 1]));
        BOOST_TEST(printed.starts_with("id,y,"));
        const std::vector<Strings> rows = rows_of(printed);
        check_shares(cells_of(rows, 2), cells_of(single, 2));
        joined.insert(joined.end(), rows.begin(), rows.end());
      }
      BOOST_TEST_REQUIRE(joined.size() == single.size());
      for (std::size_t row = 0; row < single.size(); ++row)
        BOOST_TEST(joined[row].at(0) == single[row].at(0));
      for (std::size_t column = 2; column < single.front().size(); ++column)
        BOOST_TEST((cells_of(joined, column) == cells_of(single, column)));
    }
  }
}

// Users keep seeds: these may never change.
BOOST_AUTO_TEST_CASE(golden_assignments) {
  write_example();
  const auto added = [](const std::string& command) {
    return "for i in 1 2 3; do " + command +
           " -q -c y --counts counts --shard $i s$i | tail -n +2 | cut -d, -f3- | xargs; done";
  };
  check({
      {added("strat-split --part u=20%,v=1/3 --rest t --seed 7"), "",
       "u t u v t v v t t\n"
       "t t u t u v v\n"
       "u v v v t t t t t\n"},
      {added("strat-fold -k 4 --repeats 2"), "",
       "3,2 2,4 1,3 3,1 1,2 4,1 4,1 1,3 2,2\n"
       "3,1 4,4 1,3 4,4 3,2 1,3 2,3\n"
       "4,4 2,4 2,3 2,2 3,1 1,1 1,2 3,4 4,2\n"},
  });
}

// Users keep states too.
BOOST_AUTO_TEST_CASE(golden_named_states) {
  check({
      {"strat-count -c y -w n --partial --shard 02/3", "y,n\na b,2\nc,1\n",
       "stratfold/2\topen\t2/3\tstrat-count\n"
       "stratfold/2\tnote\t2/3\tweighted\n"
       "stratfold/2\tshape\t2/3\t1\t0\n"
       "stratfold/2\tcell\t2/3\ta%20b\t2\n"
       "stratfold/2\tcell\t2/3\tc\t1\n"
       "stratfold/2\tclose\t2/3\t5\t3bd649ae79b0f0e4\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_shard_must_be_as_it_was_counted) {
  write_example();
  const std::string split = "strat-split -c y -p 20 --counts counts --shard ";
  check({
      refusal(split + "1 s2", "",
              "s2: this is not shard 1 as counts has it: class 'a' has 3 rows here, and 5 there; ..."),
      refusal("grep -v c s1 | " + split + "1", "", "<stdin>: ...class 'c' has 0 rows here, and 1 there; ..."),
      refusal("echo d,0 | cat s1 - | " + split + "1", "",
              "<stdin>: ...class 'd' has 1 row here, and 0 there; ..."),
      refusal(split + "4 s1", "", "counts: there is no state of shard 4; ..."),
      refusal(split + "1/4 s1", "", "counts: shard 1/3 and --shard 1/4 are not of one run; ..."),
      refusal(split + "1 --loose s1", "", "counts:1: the state is from 'strat-pct', but ..."),
      refusal(split + "1 -o new s2", "", "s2: this is not shard 1 ..."),
      {"test ! -e new", "", ""},
  });
}

BOOST_AUTO_TEST_CASE(counts_must_be_whole_named_and_unweighted) {
  write_example();
  const std::string split = " | strat-split -c y -p 20 --counts - --shard 1 s1";
  const auto refuses = [&](const std::string& states, const std::string& message) {
    return Case{states + split, "", "", "strat-split: <stdin>" + message + '\n', 1};
  };
  check({
      refuses("cat counts counts", ": shard 1 stands twice; ..."),
      refuses("grep -v 2/3 counts", ": missing from the 3 shards: shard 2; ..."),
      refuses("sed 3d counts", ": shard 1: the states declare ..."),
      refuses("strat-pct -c y --partial s1 | cat counts -",
              ": shard 1 is named, but some states are not; ..."),
      refuses("strat-pct --merge --partial counts", ": the states do not name their shards; ..."),
      refuses("strat-pct -c y -w x --partial --shard 1 s1", ": the states hold weights...; count without -w"),
      refuses("fold-mae -p x -a x --allow column --partial --shard 1 s1",
              ":1: the state is from 'fold-mae ..."),
      refusal("strat-pct -c y --partial --shard 1 s1 > one && cat one one | strat-pct --merge -p 5", "",
              "<stdin>: shard 1 stands twice; ..."),
      {"strat-pct --merge --partial counts | cmp - <(strat-pct -c y --partial s1 s2 s3)", "", ""},
  });
}

BOOST_AUTO_TEST_CASE(other_methods_are_refused) {
  for (const std::string flags : {"--key x", "--keep-together x", "--key x --stable"})
    check({refusal("strat-fold -c y --counts c --shard 1 " + flags, "",
                   "...cannot follow --counts; ...--stable", 2)});
  for (const std::string flags : {"-c y --bins 2", "--no-strata", "-c y --multi ,", "-c y --multi-hot"})
    check({refusal("strat-fold --counts c --shard 1 " + flags, "",
                   "--counts does not work with ...; drop one", 2)});
  check({
      refusal("strat-fold -c y --counts c", "", "--counts does not say which shard this is; pass --shard I",
              2),
      refusal("strat-fold -c y --shard 1", "", "--shard ...; pass --counts FILE", 2),
      refusal("strat-fold -c y --counts - --shard 1", "", "standard input cannot hold both ...", 2),
      refusal("strat-pct --shard 1", "1\nHIT\n1\n5\n", "--shard names a state; ...", 2),
      refusal("strat-pct --partial --shard 3/2", "a\n", "--shard '3/2' is not I or I/N...", 2),
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
