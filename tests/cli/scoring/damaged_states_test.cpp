// A lost shard must not pass for a smaller data set.
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string shard = "fold-mae -q -d , -p p -a a -g g --partial";

class States : public Shell {
 public:
  States() {
    write("t.csv", "g,p,a\nx,1,25\ny,2,NA\n");
    write("first", output_of(run(shard + " t.csv")));
    write("second", output_of(run(shard, "g,p,a\nx,3,5\nz,4,4\n")));
    lines = lines_of(read("first") + read("second"));
  }

  Outcome merge(const std::string& states) const { return run("fold-mae -q --plain --merge", states); }

  Strings lines;
};

BOOST_FIXTURE_TEST_SUITE(damaged_states, States)

BOOST_AUTO_TEST_CASE(whole_ones_merge) {
  const Outcome report = printed("13.0000\nNA\n0.0000\n");
  BOOST_TEST(merge(join_lines(lines)) == report);
  BOOST_TEST(run("sed 's/$/\\r/' second | fold-mae -q --plain --merge first -") == report);
}

BOOST_AUTO_TEST_CASE(a_failed_shard) {
  for (const std::string& failing : {"echo 'g,p,a\nx,oops,1' | " + shard, shard + " absent.csv"}) {
    const Outcome failed = run(failing);
    BOOST_TEST(ended(failed, 1, lines.front() + '\n', {"fold-mae: "}));
    BOOST_TEST(refused(merge(read("first") + failed.out), 1, {"never closed"}));
  }
}

BOOST_AUTO_TEST_CASE(a_shard_that_lacks_its_labels_file) {
  BOOST_TEST(refused(run("echo x > labels; for file in labels absent; do"
                         " echo x | strat-pct --labels-file $file --partial 2> /dev/null; done > states;"
                         " strat-pct --labels-file labels --merge -p 50 states"),
                     1, {"strat-pct: "}));
}

// The shard waits for input that never comes, and is killed once its opening line has been seen.
BOOST_AUTO_TEST_CASE(a_killed_shard) {
  const Outcome killed =
      run("mkfifo rows state; " + shard +
          " <> rows > state & { head -n 1; kill -KILL $!; cat; } < state; wait $! 2> /dev/null");
  BOOST_TEST(ended(killed, 128 + 9, lines.front() + '\n', {}));
  BOOST_TEST(refused(merge(killed.out + read("first")), 1, {"never closed"}));
}

BOOST_AUTO_TEST_CASE(a_failed_merge_on_the_way_up) {
  const Outcome branch = run("sed '$d' second | fold-mae --merge --partial");
  BOOST_TEST(ended(branch, 1, lines.front() + '\n', {"never closed"}));
  BOOST_TEST(refused(merge(read("first") + branch.out), 1, {"never closed"}));
}

BOOST_AUTO_TEST_CASE(no_state_at_all) {
  BOOST_TEST(refused(merge(""), 1, {"no state"}));
  BOOST_TEST(refused(run("touch empty; fold-mae --merge first empty"), 1, {"empty: ", "no state"}));
}

BOOST_AUTO_TEST_CASE(any_line_dropped_doubled_or_cut) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = lines[i] + '\n';
    std::string others;
    for (std::size_t j = 0; j < lines.size(); ++j) others += j == i ? "" : lines[j] + '\n';
    for (const std::string& damaged : {std::string(), line + line, line.substr(0, line.size() - 2) + '\n',
                                       line.substr(0, line.size() / 2) + '\n', lines[i]}) {
      BOOST_TEST_INFO_SCOPE("in place of " << line << damaged);
      BOOST_TEST(refused(merge(damaged + others), 1, {"fold-mae: <stdin>"}));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_state_cut_at_any_byte) {
  const std::string state = read("first");
  for (std::size_t size = 1; size + 1 < state.size(); ++size)
    BOOST_TEST(refused(merge(read("second") + state.substr(0, size)), 1, {"fold-mae: <stdin>"}));
}

BOOST_AUTO_TEST_CASE(a_line_changed_or_swapped_for_another) {
  BOOST_TEST(refused(run("sed 's/\\t24$/\\t42/' first | fold-mae --merge"), 1, {"checksum"}));
  BOOST_TEST(
      refused(run("(grep -v '\tx\t' first; grep '\tx\t' second) | fold-mae --merge"), 1, {"checksum"}));
}

BOOST_AUTO_TEST_CASE(a_foreign_line) {
  BOOST_TEST(refused(merge("Welcome to node 7\n" + read("first")), 1, {"<stdin>:1: ", "Welcome"}));
  BOOST_TEST(refused(run("fold-mae --merge t.csv"), 1, {"t.csv:1: ", "--partial"}));
}

BOOST_AUTO_TEST_CASE(another_version) {
  BOOST_TEST(refused(run("sed s,/1,/2, first | fold-mae --merge"), 1, {"version 2"}));
}

BOOST_AUTO_TEST_CASE(another_tool_or_other_options) {
  const auto check = [&](const std::string& made, const std::string& merged, const std::string& word) {
    for (const std::string order : {"cat", "tac"}) {
      BOOST_TEST(refused(run(text(made, " -q --partial t.csv | ", order, " | ", merged, " --merge")), 1,
                         {"the state is from", word}));
    }
  };
  check("strat-pct -c g", "fold-mae", "strat-pct");
  check("strat-pct -c g", "strat-count -m 1", "strat-pct");
  check("fold-mae -p p -a a", "strat-pct -p 20", "fold-mae");
  check("fold-score -p p -a a -m mae", "fold-score -m bias", "mae");
  check("fold-score -p p -a a -m mae,r2", "fold-score -m mae", "r2");
  check("fold-score -p g -a g -m f1 --positive x", "fold-score -m f1 --positive y", "--positive");
  check("fold-score -p g -a g --confusion", "fold-score -m accuracy", "--confusion");
  check("strat-pct -c g --labels x,y", "strat-pct -p 20", "--labels");
  check("strat-pct -c g --loose", "strat-pct -p 20", "--loose");
}

BOOST_AUTO_TEST_CASE(a_state_that_a_shell_or_an_editor_has_handled_is_still_whole) {
  const Outcome whole = run("fold-mae -q --merge first");
  BOOST_REQUIRE(whole.status == 0);
  BOOST_TEST(run("printf %s \"$(cat first)\" | fold-mae -q --merge") == whole);
  BOOST_TEST(run("sed 's/$/ \\r/; 1a \\ ' first | fold-mae -q --merge") == whole);
}

BOOST_AUTO_TEST_CASE(states_that_do_not_fit_together) {
  for (const std::string columns : {"", "-g g,p", "-f g", "-g g -f g"}) {
    BOOST_TEST(
        refused(run("fold-mae -q -p p -a a --partial t.csv " + columns + " | fold-mae --merge first -"), 1,
                {"do not fit together"}));
  }
  const std::string shard = "strat-pct -q -c g -d , --loose --partial t.csv";
  BOOST_TEST(
      refused(run(text("{ ", shard, "; ", shard, " --decimal-comma; } | strat-pct --loose --merge -p 20")), 1,
              {"do not fit together", "--decimal-comma"}));
  BOOST_TEST(refused(run("fold-mae --merge --per-fold first"), 1, {"-f"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
