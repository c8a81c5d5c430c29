// Help, and command lines that are wrong whatever the input.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

Case wrong_line(const std::string& command, const std::string& message) {
  return refusal(command, "", message, 2);
}

BOOST_FIXTURE_TEST_SUITE(command_line, Cases)

BOOST_AUTO_TEST_CASE(help_and_version) {
  for (const std::string tool : tool_names) {
    BOOST_TEST_CONTEXT(tool) {
      const std::string help = output(tool + " --help");
      BOOST_TEST(help.find("\nUsage: " + tool) != std::string::npos);
      BOOST_TEST(help.substr(help.rfind("\n\n")).starts_with("\n\nExamples:\n"));
      // An example is left whole, so that it can be pasted.
      check({{tool + " --help | sed '/^Examples:/,$d' | awk 'length > 80'", "", ""}});
      BOOST_TEST(matches(output(tool + " --version"), tool + " (stratfold) ...\n"));
    }
  }
}

BOOST_AUTO_TEST_CASE(short_help_is_40_lines_of_the_long_one) {
  for (const std::string tool : tool_names) {
    BOOST_TEST_CONTEXT(tool) {
      const std::string page = output(tool + " -h");
      write("short", page);
      write("long", output(tool + " --help"));
      BOOST_TEST(std::ranges::count(page, '\n') <= 40);
      BOOST_TEST(std::stoi(run("grep -cE '^ {2,6}-' short").out) >= 3);
      check({{"grep -vxFf long short", "",
              "Common options:\nExample:\nFor every option, run '" + tool + " --help' or 'man " + tool +
                  "'.\n"}});
    }
  }
}

BOOST_AUTO_TEST_CASE(the_overview_lists_every_tool_in_one_screen_and_runs_none) {
  const std::string page = output("stratfold");
  BOOST_TEST(std::ranges::count(page, '\n') <= 24);
  for (const std::string tool : tool_names) BOOST_TEST(page.find("\n  " + tool + " ") != std::string::npos);
  check({{"stratfold --help", "", page},
         {"stratfold | awk 'length > 80'", "", ""},
         {"stratfold --version", "", output("strat-pct --version | tr -d '()' | cut -d ' ' -f 2-")},
         {"stratfold strat-pct -p 20", "", "", "stratfold: strat-pct is a command of its own; ...\n", 2},
         {"stratfold split", "", "", "stratfold: unknown argument 'split'; ...\n", 2}});
}

BOOST_AUTO_TEST_CASE(values_and_files_are_taken_as_typed) {
  for (const std::string name : {"[[aabb]]", "[a]", "{}", "%%", "=a", "a=b", "--", "-q", "++"}) {
    write("%%", "id," + name + "\n1,x\n");
    for (const std::string flag : {"-c", "-c ", "-qc", "--column=", "--column "})
      check({{"strat-count -m 1 --plain -d , " + flag + "'" + name + "' %%", "", "1\n"}});
  }
  check({{"POSIXLY_CORRECT=1 strat-count - -m 1 --plain", "a\n", "1\n"},
         {"strat-count -m 1 --na= --plain", "NA\n", "1\n"}});
}

BOOST_AUTO_TEST_CASE(unknown_or_incomplete) {
  check({
      wrong_line("strat-pct --sideways", "unknown option '--sideways'; see strat-pct --help"),
      wrong_line("strat-pct -qZ", "unknown option '-Z'; see strat-pct --help"),
      wrong_line("strat-split --test a", "unknown option '--test'; see strat-split --help"),
      wrong_line("strat-split --sede 1", "unknown option '--sede'; did you mean '--seed'?"),
      wrong_line("strat-split --keep_together a",
                 "unknown option '--keep_together'; did you mean '--keep-together'?"),
      wrong_line("strat-pct --percen 5", "unknown option '--percen'; did you mean '--percent'?"),
      wrong_line("strat-pct --no", "unknown option '--no'; ..."),
      wrong_line("strat-pct --quiet=yes", "--quiet takes no value; drop the ="),
      wrong_line("strat-pct --percent", "--percent needs a value; add one after it"),
      wrong_line("strat-pct --completion csh", "--completion 'csh' is unknown; pick one of bash, zsh, fish"),
      wrong_line("strat-pct -p", "-p needs a value; ..."),
      wrong_line("strat-pct -p 5 - -", "standard input is named twice; ..."),
      wrong_line("strat-pct -p 5 --labels-file -", "...standard input..."),
      wrong_line("fold-mae -p 1", "a table needs --actual ...fold-score -m mean"),
      wrong_line("fold-mae -p 3 -a 1-2", "--actual takes one column; ..."),
      wrong_line("fold-mae -p 1 -a 2 --per-fold", "--per-fold needs folds; ...-f"),
      wrong_line("fold-mae -p 1 -a 2 --unweighted", "--unweighted needs folds; ...-f"),
      wrong_line("fold-mae -p 1 -a 2 --query x", "--query ...-g"),
  });
}

BOOST_AUTO_TEST_CASE(impossible_values) {
  for (const std::string percent : {"", "101", "-1", "3/2", "1/0", "half"})
    check({wrong_line("strat-pct -p '" + percent + "'",
                      "-p '" + percent + "' is not a percentage from 0 to 100; ...")});
  for (const std::string size : {"-1", "1.5", "0x10"})
    check({wrong_line("strat-count -m " + size, "-m '" + size + "' is not a number of rows; ...")});
  check({
      wrong_line("strat-pct -p 0.25", "-p '0.25' ...; write 25 or 0.25%"),
      wrong_line("strat-pct -p 5 --round sideways", "--round 'sideways' ...down, nearest, up"),
      wrong_line("strat-split -p 5 -o -", "-o writes files in a folder; ..."),
      wrong_line("strat-pct -p 5 --at-least -1", "--at-least '-1' ..."),
      wrong_line("strat-pct -p 5 --digits 51", "--digits '51' ...0 to 50"),
      wrong_line("strat-pct -p 5 -j 0", "--threads '0' ..."),
      wrong_line("strat-pct -p 5 --skip x", "--skip 'x' ..."),
      wrong_line("strat-pct -p 5 -d ab", "--delimiter 'ab' ..."),
      wrong_line("strat-pct -p 5 -d '\"'", "--delimiter '\"' ..."),
      wrong_line("strat-pct -p 5 --encoding runes", "--encoding 'runes' is unknown; ..."),
      wrong_line("strat-pct -p 5 -c 0", "there is no column '0'; ..."),
      wrong_line("strat-pct -p 5 -c 3-2", "the range '3-2' runs backwards; ..."),
      wrong_line("strat-pct -p 5 -l a,b,a", "the label 'a' is listed twice; ..."),
      wrong_line("strat-pct -p 5 -l a -c 1,2", "--labels is for one label column; ..."),
  });
}

BOOST_AUTO_TEST_CASE(contradictions_are_never_ranked) {
  for (const std::string flags :
       {"--tsv --json", "--plain --pretty", "--digits 2 --exact", "-H --no-header", "-c y --no-header",
        "--row-names --no-header", "--quotes --no-quotes", "-l a --labels-file f"}) {
    check({wrong_line("strat-pct -p 5 " + flags, "... contradict each other; ...")});
  }
  check({
      wrong_line("strat-pct -p 5 --plain --explain", "--explain does not work with --plain; drop one"),
      wrong_line("strat-pct -p 5 --uniq-c -w 2", "--uniq-c does not work with ..."),
      wrong_line("strat-pct -p 5 --uniq-c -c 1", "--uniq-c does not work with --column; drop one"),
      wrong_line("fold-mae -p 1 -a 2 -f 3 --per-fold --unweighted", "... contradict each other; ..."),
      wrong_line("strat-pct -p 5 --round up --round down",
                 "--round is given as both 'up' and 'down'; keep one"),
      wrong_line("strat-pct -p 5 -d , -d ';'", "--delimiter is given as both ..."),
  });
}

BOOST_AUTO_TEST_CASE(a_batch_takes_one_file_and_no_reading_flags) {
  for (const std::string flag :
       {"--column 1", "--delimiter ,", "--header", "--no-header", "--row-names", "--skip 1", "--quotes",
        "--no-quotes", "--encoding cp1251", "--decimal-comma", "--ragged", "--skip-bad", "--loose",
        "--weight 2", "--uniq-c"}) {
    check({wrong_line("strat-pct " + flag, flag.substr(0, flag.find(' ')) + " is for a table, ...; add -p")});
  }
  check({
      wrong_line("strat-count -H", "--header is for a table, ...; add -m"),
      wrong_line("fold-mae -g 2", "--group-by is for a table, ...; add --pred and --actual"),
      wrong_line("strat-pct one two", "several FILEs are a table, which needs -p; ..."),
  });
}

BOOST_AUTO_TEST_CASE(long_names_of_the_short_flags) {
  const std::string scores = "g,f,p,a\nx,1,1,2\nx,2,5,2\nx,2,5,NA\n";
  check({
      {"fold-score --metrics bias --pred p --actual a --group-by g --fold f --per-fold --no-header-out "
       "--quiet",
       scores, "x\t1\t1\t-1.0000\nx\t2\t1\t3.0000\n"},
      {"strat-count --size 2 --column 1 --weight 2 --labels b,a --delimiter : --header --threads 1 --plain",
       "y:w\na:4\nb:0\n", "0 2\n"},
      {"strat-fold --folds 2 --output out && cat out/fold-1.txt out/fold-2.txt", "a\na\n", "a\na\n"},
  });
}

BOOST_AUTO_TEST_CASE(lists_and_integers) {
  write("-odd", "a\n");
  check({
      {"strat-count -m 010,2 --size=3 -m4 --plain", repeat("a\n", 10), "10\n2\n3\n4\n"},
      {"strat-pct --percent 010 --plain", repeat("a\n", 100), "10\n"},
      {"strat-count -m 1 -d none -l 'b\\,c' -l a --plain", "b,c\n", "1 0\n"},
      {"strat-count -m 1 -c 1 --na ,x -q --plain", "a,1\n,2\nx,3\n", "1\n"},
      {"strat-count -m 1 --plain -- -odd", "", "1\n"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
