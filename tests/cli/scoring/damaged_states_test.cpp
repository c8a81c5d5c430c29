// A lost shard must not pass for a smaller data set.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string shard = "fold-mae -q -d , -p p -a a -g g --partial";
const std::string merge = "fold-mae -q --plain --merge";

class States : public Cases {
 public:
  States() {
    write("t.csv", "g,p,a\nx,1,25\ny,2,NA\n");
    write("first", output(shard + " t.csv"));
    write("second", output(shard, "g,p,a\nx,3,5\nz,4,4\n"));
    lines = lines_of(read("first") + read("second"));
  }

  Strings lines;
};

BOOST_FIXTURE_TEST_SUITE(damaged_states, States)

BOOST_AUTO_TEST_CASE(whole_ones_merge) {
  const std::string report = "13.0000\nNA\n0.0000\n";
  check({{merge, join_lines(lines), report},
         {"sed 's/$/\\r/' second | fold-mae -q --plain --merge first -", "", report}});
}

BOOST_AUTO_TEST_CASE(a_failed_shard) {
  for (const std::string& failing : {"echo 'g,p,a\nx,oops,1' | " + shard, shard + " absent.csv"}) {
    check({messages(failing, "", lines.front() + '\n', {"..."}, 1)});
    check({refusal(merge, read("first") + lines.front() + '\n', "...never closed...")});
  }
}

BOOST_AUTO_TEST_CASE(a_shard_that_lacks_its_labels_file) {
  check(
      {refusal("echo x > labels; for file in labels absent; do"
               " echo x | strat-pct --labels-file $file --partial 2> /dev/null; done > states;"
               " strat-pct --labels-file labels --merge -p 50 states",
               "", "...")});
}

// The shard waits for input that never comes, and is killed once its opening line has been seen.
BOOST_AUTO_TEST_CASE(a_killed_shard) {
  check({{"mkfifo rows state; " + shard +
              " <> rows > state & { head -n 1; kill -KILL $!; cat; } < state; wait $! 2> /dev/null",
          "", lines.front() + '\n', anything, 128 + 9}});
  check({refusal(merge, lines.front() + '\n' + read("first"), "...never closed...")});
}

BOOST_AUTO_TEST_CASE(a_failed_merge_on_the_way_up) {
  check({messages("sed '$d' second | fold-mae --merge --partial", "", lines.front() + '\n',
                  {"...never closed..."}, 1)});
  check({refusal(merge, read("first") + lines.front() + '\n', "...never closed...")});
}

BOOST_AUTO_TEST_CASE(no_state_at_all) {
  check({refusal(merge, "", "...no state..."),
         refusal("touch empty; fold-mae --merge first empty", "", "...empty: ...no state...")});
}

BOOST_AUTO_TEST_CASE(any_line_dropped_doubled_or_cut) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = lines[i] + '\n';
    std::string others;
    for (std::size_t j = 0; j < lines.size(); ++j) others += j == i ? "" : lines[j] + '\n';
    for (const std::string& damaged : {std::string(), line + line, line.substr(0, line.size() - 2) + '\n',
                                       line.substr(0, line.size() / 2) + '\n', lines[i]}) {
      BOOST_TEST_INFO_SCOPE("in place of " << line << damaged);
      check({refusal(merge, damaged + others, "<stdin>...")});
    }
  }
}

BOOST_AUTO_TEST_CASE(a_state_cut_at_any_byte) {
  const std::string state = read("first");
  for (std::size_t size = 1; size + 1 < state.size(); ++size)
    check({refusal(merge, read("second") + state.substr(0, size), "<stdin>...")});
}

BOOST_AUTO_TEST_CASE(a_line_changed_or_swapped_for_another) {
  check({refusal("sed 's/\\t24$/\\t42/' first | fold-mae --merge", "", "...checksum..."),
         refusal("(grep -v '\tx\t' first; grep '\tx\t' second) | fold-mae --merge", "", "...checksum...")});
}

BOOST_AUTO_TEST_CASE(a_foreign_line) {
  check({refusal(merge, "Welcome to node 7\n" + read("first"), "<stdin>:1: ...Welcome..."),
         refusal("fold-mae --merge t.csv", "", "...t.csv:1: ...--partial...")});
}

BOOST_AUTO_TEST_CASE(another_version) {
  check({refusal("sed s,/2,/3, first | fold-mae --merge", "", "...version 3...")});
}

BOOST_AUTO_TEST_CASE(another_tool_or_other_options) {
  const auto check_refused = [&](const std::string& made, const std::string& merged,
                                 const std::string& word) {
    for (const std::string order : {"cat", "tac"}) {
      check({{text(made, " -q --partial t.csv | ", order, " | ", merged, " --merge"), "", "",
              text("...the state is from...", word, "...\n"), 1}});
    }
  };
  check_refused("strat-pct -c g", "fold-mae", "strat-pct");
  check_refused("strat-pct -c g", "strat-count -m 1", "strat-pct");
  check_refused("fold-mae -p p -a a", "strat-pct -p 20", "fold-mae");
  check_refused("fold-score -p p -a a -m mae", "fold-score -m bias", "mae");
  check_refused("fold-score -p p -a a -m mae,r2", "fold-score -m mae", "r2");
  check_refused("fold-score -p g -a g --allow column -m f1 --positive x", "fold-score -m f1 --positive y",
                "--positive");
  check_refused("fold-score -p g -a g --allow column --confusion", "fold-score -m accuracy", "--confusion");
  check_refused("strat-pct -c g --labels x,y", "strat-pct -p 20", "--labels");
  check_refused("strat-pct -c g --loose", "strat-pct -p 20", "--loose");
}

BOOST_AUTO_TEST_CASE(a_state_that_a_shell_or_an_editor_has_handled_is_still_whole) {
  const std::string whole = output("fold-mae -q --merge first");
  check({{"printf %s \"$(cat first)\" | fold-mae -q --merge", "", whole},
         {"sed 's/$/ \\r/; 1a \\ ' first | fold-mae -q --merge", "", whole}});
}

BOOST_AUTO_TEST_CASE(states_that_do_not_fit_together) {
  for (const std::string columns : {"", "-g g,p", "-f g", "-g g -f g"}) {
    check({refusal("fold-mae -q -p p -a a --partial t.csv " + columns + " | fold-mae --merge first -", "",
                   "...do not fit together...")});
  }
  const std::string counts = "strat-pct -q -c g -d , --loose --partial t.csv";
  check({refusal(text("{ ", counts, "; ", counts, " --decimal-comma; } | strat-pct --loose --merge -p 20"),
                 "", "...do not fit together...--decimal-comma..."),
         refusal("fold-mae --merge --per-fold first", "", "...-f...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
