// Whichever step of -o fails or is killed, old and new parts never stand together.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Crashes : public Cases {
 public:
  Crashes() { write("table.csv", "y\na\na\n"); }

  bool can_inject_faults() const {
    return run("strace -o /dev/null -e inject=fsync:error=EIO true").status == 0;
  }

  // Replaces an earlier split, with `fault` in the nth system call of this name. False if there is no such
  // call.
  bool replace_with_fault(const std::string& call, int nth, const std::string& fault) {
    output("rm -rf out && mkdir out && echo old | tee out/train.csv > out/valid.csv");
    outcome = run(text("ASAN_OPTIONS=detect_leaks=0 strace -o trace -e inject=", call, ':', fault,
                       ":when=", nth, ' ', replace));
    return run("grep -q -e INJECTED -e 'killed by' trace").status == 0;
  }

  std::string parts() const { return run("cat out/*.csv").out; }

  const std::string replace = "strat-split -H -p 50 -o out --force table.csv";
  // Which of the first two renames a file depends on the architecture; '?' allows a name that it lacks.
  const Strings steps{"?rename,?renameat", "renameat2", "fsync"};
  Outcome outcome;
};

BOOST_FIXTURE_TEST_SUITE(crashes, Crashes)

BOOST_AUTO_TEST_CASE(a_step_that_fails_brings_the_removed_folds_back) {
  if (!can_inject_faults()) return skip("strace cannot inject faults here");
  output("mkdir out && echo old | tee out/fold-{1,2,3}.csv > out/fold-4.csv");
  BOOST_TEST(refused(run("ASAN_OPTIONS=detect_leaks=0 strace -o trace -e inject=fsync:error=EIO:when=4 "
                         "strat-fold -H -k 2 -o out --force table.csv"),
                     1, {"Input/output error"}));
  BOOST_TEST(parts() == repeat("old\n", 4));
}

BOOST_AUTO_TEST_CASE(a_step_that_fails_brings_the_old_parts_back) {
  if (!can_inject_faults()) return skip("strace cannot inject faults here");
  int faults = 0;
  for (const std::string& call : steps) {
    for (int nth = 1; replace_with_fault(call, nth, "error=EIO"); ++nth, ++faults) {
      BOOST_CHECK_MESSAGE(
          (outcome.status == 1 && outcome.err.find("Input/output error") != std::string::npos),
          call << nth << outcome);
      BOOST_TEST(output("ls -A out") + parts() == "train.csv\nvalid.csv\nold\nold\n");
    }
  }
  BOOST_TEST(faults == 8);  // each file is synced, moved aside and named, and the folder is synced twice
}

BOOST_AUTO_TEST_CASE(a_kill_leaves_no_mixture_and_is_reported_by_the_next_run) {
  if (!can_inject_faults()) return skip("strace cannot inject faults here");
  int kills = 0;
  for (const std::string& call : steps) {
    for (int nth = 1; replace_with_fault(call, nth, "signal=KILL"); ++nth, ++kills) {
      BOOST_TEST(parts() == repeat(parts().starts_with("old") ? "old\n" : "y\na\n", parts().size() / 4));
      BOOST_TEST(output("grep -rlx old out | wc -l") == "2\n");
      check({warning(replace, "", "",
                     "out/.stratfold-...: a killed run left this staging folder; remove it...")});
    }
  }
  BOOST_TEST(kills == 8);
}

BOOST_AUTO_TEST_CASE(a_file_system_without_renameat2_gets_the_parts_all_the_same) {
  if (!can_inject_faults()) return skip("strace cannot inject faults here");
  for (const std::string error : {"EINVAL", "ENOSYS", "EOPNOTSUPP"}) {
    BOOST_REQUIRE(replace_with_fault("renameat2", 1, "error=" + error));
    BOOST_TEST(outcome == Outcome{});
    BOOST_TEST(output("ls -A out") + parts() == "train.csv\nvalid.csv\ny\na\ny\na\n");
  }
}

BOOST_AUTO_TEST_CASE(several_runs_may_create_one_folder_at_once) {
  check(
      {{"seq 20 | xargs -P 20 -I{} strat-split -H --part v{}=50% --rest t{} -q -o a/b/c table.csv && ls -A "
        "a/b/c | wc -l",
        "", "40\n"}});
}

// A split under --stable reads each file once, and a small one is closed before its turn.
BOOST_AUTO_TEST_CASE(a_small_file_that_changes_while_it_is_loaded_is_an_error) {
  if (!can_inject_faults()) return skip("strace cannot inject faults here");
  for (const char* name : {"first", "second", "third"}) write(name, "k\n1\n2\n");
  outcome =
      run("while touch second; do sleep 0.02; done & ASAN_OPTIONS=detect_leaks=0 strace -f -o trace -P "
          "\"$PWD/second\" "
          "-e inject=read,pread64:delay_enter=500000 strat-split -p 50 --stable --key k -j 2 -o out first "
          "second third; "
          "status=$?; kill $!; exit $status");
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(matches(outcome.err, "strat-split: second: ...changed...\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
