// -o, and what a failure or a signal leaves behind.
#include <csignal>

#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Files : public Shell {
 public:
  Files() {
    write("small.csv", "y,x\na,1\na,2\n");
    std::string table = "y,x\n";
    for (int row = 0; row < 5000; ++row) table += text("a,", row, '\n');
    write("large.csv", table);
    output_of(run("mkdir old tmp && echo kept > old/train.csv && echo kept > old/valid.csv"));
  }

  void check_nothing_is_left() const {
    BOOST_TEST(run("find old tmp -mindepth 1 | sort; cat old/*; test ! -e new") ==
               printed("old/train.csv\nold/valid.csv\nkept\nkept\n"));
  }

  // The tool reads its inputs in order, so when it opens the FIFO `gate` it has begun its first pass over the
  // files before it, and it cannot begin the second until `gate` is closed. `meanwhile` runs between the two,
  // `then` after that; they know the tool as $tool.
  Outcome run_with_gate(const std::string& command, const std::string& meanwhile,
                        const std::string& then = "") const {
    write("other.sh", text("tool=$1\nexec 3> gate\n", meanwhile, "\ncat small.csv >&3\nexec 3>&-\n", then));
    return run("rm -f gate; mkfifo gate; timeout 60 bash other.sh $$ & TMPDIR=tmp exec " + command + " gate");
  }
};

const std::string halve = "strat-split -c y -p 50 ";

BOOST_FIXTURE_TEST_SUITE(files, Files)

BOOST_AUTO_TEST_CASE(are_named_after_the_parts_and_the_input) {
  write("t.data", "y,x\na,1\nNA,2\na,3\n");
  BOOST_TEST(run(halve + "-q -o a/b t.data && ls -A a/b && cat a/b/unlabelled.data") ==
             printed("train.data\nunlabelled.data\nvalid.data\ny,x\nNA,2\n"));
  BOOST_TEST(run("strat-fold -c y -k 2 -o c small.csv && ls -A c") == printed("fold-1.csv\nfold-2.csv\n"));
  BOOST_TEST(run(halve + "-o d && ls -A d", "y\tx\na\t1\na\t2\n") == printed("train.tsv\nvalid.tsv\n"));
  BOOST_TEST(run(halve + "-o e < small.csv && ls -A e") == printed("train.csv\nvalid.csv\n"));
}

BOOST_AUTO_TEST_CASE(an_empty_part_has_its_header) {
  BOOST_TEST(run("strat-split -c y -p 0 -o new small.csv && cat new/valid.csv") == printed("y,x\n"));
}

BOOST_AUTO_TEST_CASE(may_outnumber_the_descriptors) {
  BOOST_TEST(run("ulimit -n 32; strat-fold -c y -k 100 -o new large.csv && cat new/* | wc -l") ==
             printed("5100\n"));
}

BOOST_AUTO_TEST_CASE(existing_ones_need_force) {
  BOOST_TEST(refused(run(halve + "-o old small.csv"), 1, {"--force"}));
  check_nothing_is_left();
  BOOST_TEST(run(halve + "-o old --force small.csv && ls -A old && sort old/*") ==
             printed("train.csv\nvalid.csv\na,1\na,2\ny,x\ny,x\n"));
}

BOOST_AUTO_TEST_CASE(a_part_of_an_earlier_split_draws_a_warning) {
  BOOST_TEST(warned(run("strat-fold -c y -k 2 -o old small.csv"), "", {"'train.csv'", "'valid.csv'"}));
  BOOST_TEST(run("mkdir new; cp small.csv new; touch new/notes.txt; " + halve + "-o new new/small.csv") ==
             printed(""));
}

BOOST_AUTO_TEST_CASE(an_input_is_never_overwritten) {
  output_of(run("mkdir soft hard; ln -s ../small.csv soft/train.csv; ln small.csv hard/valid.csv"));
  for (const std::string rest :
       {"--force -o hard hard/valid.csv", "--force -o hard small.csv", "--force -o soft small.csv",
        "--force -o hard < small.csv", "small.csv >> small.csv"}) {
    BOOST_TEST(refused(run(halve + rest), 1, {"never overwritten"}), rest);
  }
  BOOST_TEST(read("small.csv") == "y,x\na,1\na,2\n");
}

BOOST_AUTO_TEST_CASE(a_bad_last_row_leaves_nothing) {
  for (const std::string last_row : {"a\n", "a,\"open\n", "\xff,1\n"}) {
    for (const std::string output : {"", "--only valid", "-o new/deeper", "-o old --force"}) {
      BOOST_TEST(
          refused(run("cat large.csv - | TMPDIR=tmp STRATFOLD_CHUNK_BYTES=512 " + halve + output, last_row),
                  1, {"strat-split: <stdin>:5002: "}));
    }
    check_nothing_is_left();
  }
}

// A limit on the size of files fails a write just as a full disk does.
BOOST_AUTO_TEST_CASE(a_failed_write_leaves_nothing) {
  for (const std::string output : {"-o new/deeper", "-o old --force"}) {
    // The first file fits, and the second does not.
    BOOST_TEST(refused(run("ulimit -f 8; strat-split -c y -p 1 large.csv " + output), 1,
                       {"train.csv: cannot write"}));
    check_nothing_is_left();
  }
  BOOST_TEST(refused(run(halve + "small.csv > /dev/full"), 1, {"standard output: cannot write"}));
}

BOOST_AUTO_TEST_CASE(a_full_or_absent_tmpdir_leaves_nothing) {
  for (const std::string output : {"", "-o new", "-o old --force"}) {
    BOOST_TEST(refused(run("ulimit -f 8; cat large.csv | TMPDIR=tmp " + halve + output), 1,
                       {"$TMPDIR", "cannot write"}));
    BOOST_TEST(refused(run("cat small.csv | TMPDIR=absent " + halve + output), 1, {"$TMPDIR", "absent"}));
    check_nothing_is_left();
  }
  BOOST_TEST(run("TMPDIR=absent " + halve + "small.csv | wc -l") == printed("3\n"));
}

BOOST_AUTO_TEST_CASE(a_signal_while_reading_leaves_nothing) {
  for (const int signal : {SIGINT, SIGTERM}) {
    BOOST_TEST(run_with_gate(halve + "-o new large.csv", text("kill -", signal, " $tool")) ==
               (Outcome{"", "", 128 + signal}));
    check_nothing_is_left();
  }
}

// The second pass opens link.csv again, finds a FIFO that nobody writes to, and waits there with its files
// begun.
BOOST_AUTO_TEST_CASE(a_signal_while_writing_leaves_nothing) {
  output_of(run("mkfifo silent"));
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    for (const std::string folder : {"new", "old"}) {
      output_of(run("ln -sf small.csv link.csv"));
      const std::string kill_once_begun =
          text("until find ", folder,
               " -path '*/.*' -type f 2> /dev/null | grep -q .; do kill -0 $tool || exit; done\n", "kill -",
               signal, " $tool");
      BOOST_TEST(run_with_gate(text(halve, "--force -o ", folder, " large.csv link.csv"),
                               "ln -sf silent link.csv", kill_once_begun) == (Outcome{"", "", 128 + signal}));
      check_nothing_is_left();
    }
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_changes_between_the_passes_is_an_error) {
  for (const std::string change : {"echo a,3 >> t.csv", "echo y,x > t.csv", "printf 'y,x\\na,7' 1<> t.csv",
                                   "cp t.csv copy; mv copy t.csv"}) {
    for (const std::string output : {"", "--key x", "-o new", "-o old --force"}) {
      output_of(run("cp small.csv t.csv; touch -d 2001-01-01 t.csv"));
      BOOST_TEST(refused(run_with_gate(halve + output + " t.csv", change), 1, {"t.csv: ", "changed"}));
    }
    check_nothing_is_left();
  }
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_is_silent) {
  const Outcome outcome = run("strat-fold -c y --repeats 200 large.csv | head -c 3");
  BOOST_TEST(outcome.out == "y,x");
  BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(a_replaced_file_keeps_its_permissions) {
  BOOST_TEST(run("mkdir private; (umask 077; : > private/train.csv); strat-split -c y -p 50 -o private "
                 "--force; stat -c '%a %s' private/train.csv",
                 "y,x\na,1\na,1\n") == printed("600 8\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
