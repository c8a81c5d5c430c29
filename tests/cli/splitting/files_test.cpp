// -o, and what a failure or a signal leaves behind.
#include <csignal>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Files : public Cases {
 public:
  Files() {
    write("small.csv", "y,x\na,1\na,2\n");
    std::string table = "y,x\n";
    for (int row = 0; row < 5000; ++row) table += text("a,", row, '\n');
    write("large.csv", table);
    output("mkdir old tmp && echo kept > old/train.csv && echo kept > old/valid.csv");
  }

  void check_nothing_is_left() const {
    check({{"find old tmp -mindepth 1 | sort; cat old/*; test ! -e new", "",
            "old/train.csv\nold/valid.csv\nkept\nkept\n"}});
  }

  // A command line. The tool reads its inputs in order, so when it opens the FIFO `gate` it has begun its
  // first pass over the files before it, and it cannot begin the second until `gate` is closed. `meanwhile`
  // runs between the two, `then` after that; they know the tool as $tool.
  std::string gated(const std::string& command, const std::string& meanwhile,
                    const std::string& then = "") const {
    write("other.sh", text("tool=$1\nexec 3> gate\n", meanwhile, "\ncat small.csv >&3\nexec 3>&-\n", then));
    return "rm -f gate; mkfifo gate; timeout 60 bash other.sh $$ & TMPDIR=tmp exec " + command + " gate";
  }
};

const std::string halve = "strat-split -c y -p 50 ";

BOOST_FIXTURE_TEST_SUITE(files, Files)

BOOST_AUTO_TEST_CASE(are_named_after_the_parts_and_the_input) {
  write("t.data", "y,x\na,1\nNA,2\na,3\n");
  check({{halve + "-q -o a/b t.data && ls -A a/b && cat a/b/unlabelled.data", "",
          "train.data\nunlabelled.data\nvalid.data\ny,x\nNA,2\n"}});
  check({{"strat-fold -c y -k 2 -o c small.csv && ls -A c", "", "fold-1.csv\nfold-2.csv\n"}});
  check({{halve + "-o d && ls -A d", "y\tx\na\t1\na\t2\n", "train.tsv\nvalid.tsv\n"}});
  check({{halve + "-o e < small.csv && ls -A e", "", "train.csv\nvalid.csv\n"}});
}

BOOST_AUTO_TEST_CASE(an_empty_part_has_its_header) {
  check({{"strat-split -c y -p 0 -o new small.csv && cat new/valid.csv", "", "y,x\n"}});
}

BOOST_AUTO_TEST_CASE(may_outnumber_the_descriptors) {
  check({{"ulimit -n 32; strat-fold -c y -k 100 -o new large.csv && cat new/* | wc -l", "", "5100\n"}});
}

BOOST_AUTO_TEST_CASE(existing_ones_need_force) {
  check({refusal(halve + "-o old small.csv", "", "...--force...")});
  check_nothing_is_left();
  check({{halve + "-o old --force small.csv && ls -A old && sort old/*", "",
          "train.csv\nvalid.csv\na,1\na,2\ny,x\ny,x\n"}});
}

BOOST_AUTO_TEST_CASE(other_files_in_the_folder_draw_no_word) {
  check({{"strat-fold -c y -k 2 -o old small.csv", "", ""}});
  check({{"mkdir new; cp small.csv new; touch new/notes.txt; " + halve + "-o new new/small.csv", "", ""}});
}

BOOST_AUTO_TEST_CASE(an_input_is_never_overwritten) {
  output("mkdir soft hard; ln -s ../small.csv soft/train.csv; ln small.csv hard/valid.csv");
  for (const std::string rest :
       {"--force -o hard hard/valid.csv", "--force -o hard small.csv", "--force -o soft small.csv",
        "--force -o hard < small.csv", "small.csv >> small.csv"}) {
    check({refusal(halve + rest, "", "...never overwritten...")});
  }
  BOOST_TEST(read("small.csv") == "y,x\na,1\na,2\n");
}

BOOST_AUTO_TEST_CASE(a_bad_last_row_leaves_nothing) {
  for (const std::string last_row : {"a\n", "a,\"open\n", "\xff,1\n"}) {
    for (const std::string target : {"", "--only valid", "-o new/deeper", "-o old --force"}) {
      check({refusal("cat large.csv - | TMPDIR=tmp STRATFOLD_CHUNK_BYTES=512 " + halve + target, last_row,
                     "<stdin>:5002: ...")});
    }
    check_nothing_is_left();
  }
}

// A limit on the size of files fails a write just as a full disk does.
BOOST_AUTO_TEST_CASE(a_failed_write_leaves_nothing) {
  for (const std::string target : {"-o new/deeper", "-o old --force"}) {
    // The first file fits, and the second does not.
    check({refusal("ulimit -f 8; strat-split -c y -p 1 large.csv " + target, "",
                   "...train.csv: cannot write...")});
    check_nothing_is_left();
  }
  check({refusal(halve + "small.csv > /dev/full", "", "...standard output: cannot write...")});
}

BOOST_AUTO_TEST_CASE(a_full_or_absent_tmpdir_leaves_nothing) {
  for (const std::string target : {"", "-o new", "-o old --force"}) {
    check({refusal("ulimit -f 8; cat large.csv | TMPDIR=tmp " + halve + target, "",
                   "...$TMPDIR...cannot write...")});
    check({refusal("cat small.csv | TMPDIR=absent " + halve + target, "", "...$TMPDIR...absent...")});
    check_nothing_is_left();
  }
  check({{"TMPDIR=absent " + halve + "small.csv | wc -l", "", "3\n"}});
}

BOOST_AUTO_TEST_CASE(a_signal_while_reading_leaves_nothing) {
  for (const int signal : {SIGINT, SIGTERM}) {
    check({{gated(halve + "-o new large.csv", text("kill -", signal, " $tool")), "", "", "", 128 + signal}});
    check_nothing_is_left();
  }
}

// The second pass opens link.csv again, finds a FIFO that nobody writes to, and waits there with its files
// begun.
BOOST_AUTO_TEST_CASE(a_signal_while_writing_leaves_nothing) {
  output("mkfifo silent");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    for (const std::string folder : {"new", "old"}) {
      output("ln -sf small.csv link.csv");
      const std::string kill_once_begun =
          text("until find ", folder,
               " -path '*/.*' -type f 2> /dev/null | grep -q .; do kill -0 $tool || exit; done\n", "kill -",
               signal, " $tool");
      check({{gated(text(halve, "--force -o ", folder, " large.csv link.csv"), "ln -sf silent link.csv",
                    kill_once_begun),
              "", "", "", 128 + signal}});
      check_nothing_is_left();
    }
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_changes_between_the_passes_is_an_error) {
  for (const std::string change : {"echo a,3 >> t.csv", "echo y,x > t.csv", "printf 'y,x\\na,7' 1<> t.csv",
                                   "cp t.csv copy; mv copy t.csv"}) {
    for (const std::string target : {"", "--key x", "-o new", "-o old --force"}) {
      output("cp small.csv t.csv; touch -d 2001-01-01 t.csv");
      check({refusal(gated(halve + target + " t.csv", change), "", "t.csv: ...changed...")});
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
  check(
      {{"mkdir private; (umask 077; : > private/train.csv); strat-split -c y -p 50 -o private "
        "--force; stat -c '%a %s' private/train.csv",
        "y,x\na,1\na,1\n", "600 8\n"}});
}

BOOST_AUTO_TEST_CASE(are_plain_and_named_so) {
  output("gzip < small.csv > data.csv.gz; cp data.csv.gz DATA.GZ");
  check({{halve + "-o a data.csv.gz && ls a && head -n 1 a/train.csv", "", "train.csv\nvalid.csv\ny,x\n"},
         {halve + "-o b DATA.GZ && ls b", "", "train.csv\nvalid.csv\n"},
         {"gzip > d.tsv.bgz; " + halve + "-o z d.tsv.bgz && ls z", "y\tx\na\t1\na\t2\n",
          "train.tsv\nvalid.tsv\n"},
         {halve + "-o c && ls c", repeat("{\"y\":\"a\"}\n", 2), "train.jsonl\nvalid.jsonl\n"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
