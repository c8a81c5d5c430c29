// A later file that starts like the first is not examined in full, and small ones are read side by side.
// Neither may ever show.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(later_files, Cases)

// The plain kernel vouches for no head, and so every file is then examined.
BOOST_AUTO_TEST_CASE(delimited_ones_are_read_as_if_examined) {
  Dice dice(51);
  int read = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const std::string delimiter = dice.pick({",", ",", ";", "\t", "|"});
    const std::string end = dice.pick({"\n", "\n", "\r\n", "\r"});
    const std::string header = dice.pick({"x", "x", "\"x\"", "x;w", "# x", ""}) + delimiter + "y";
    write("a", text(header, end, 1, delimiter, 'a', end, 2, delimiter, 'b', end));
    std::string later =
        dice.pick({"", "", "", "\xef\xbb\xbf", "title\n"}) + header + dice.pick({end, end, "\r\n"});
    const std::string usual = dice.pick({"1", "1", "1;2", "1,5", "\"1\n2\""});
    for (std::size_t row = dice.below(7); row > 0; --row) {
      later += dice.below(12) == 0 ? dice.pick({"", "3", "\"open", header, "Total" + delimiter + "9"})
                                   : usual + delimiter + dice.pick({"a", "b", "y", "\"a\""});
      later += row > 1 || dice.below(2) == 0 ? end : "";
    }
    write("b", later);
    const std::string command =
        dice.pick({"strat-pct -p 50 -c y", "strat-pct -p 50 -c y --skip-bad", "strat-split -p 50 -H -c 2"}) +
        " a b";
    const Outcome examined = run("STRATFOLD_KERNEL=plain " + command);
    read += examined.status == 0;
    BOOST_TEST(run(command) == examined);
  }
  BOOST_TEST(read > 20);
}

BOOST_AUTO_TEST_CASE(json_lines_may_have_more_members_further_down) {
  write("a", "{\"x\":1,\"y\":\"a\"}\n");
  write("b", "{\"x\":2,\"y\":\"a\"}\n{\"z\":3,\"x\":1,\"y\":\"a\"}\n");
  write("c", "{\"x\":2,\"y\":\"a\"}\n{\"x\":1,\"y\":\"a\",\"@file\":\"own\"}\n");
  check({{"strat-pct -qp 100 -c z -N a b", "", "100\t3\t1\t1\n"},
         {"fold-score -m mean -p x -g @file -N a b", "", "a\t1\t1.0000\nb\t2\t1.5000\n"},
         {"fold-score -m mean -p x -g @file -N a c", "", "\t1\t2.0000\na\t1\t1.0000\nown\t1\t1.0000\n"},
         doubt("strat-check --duplicates a b", "", "'z' is in b but not in a...", "unchecked")
             .unless_allowed(anything)});
}

// One thread takes each file in its turn.
BOOST_AUTO_TEST_CASE(reading_them_side_by_side_changes_nothing) {
  write("usual", "x,y\n1,a\n2,b\n3,a\n");
  write("chunks", "x,y\n" + repeat("4.000000000000,a\n5.000000000000,b\n", 10'000));
  write("large", "x,y\n" + repeat("4." + std::string(100, '0') + ",a\n", 11'000));
  write("totals", "x,y\n1,a\n2,b\n3,Total\n");
  write("empty", "");
  write("header", "x,y\n");
  write("unended", "x,y\r\n6,b\r\n7,a");
  write("titled", "Sales\nx,y\n8,a\n9,b\n");
  write("short", "x,y\n1,a\n2\n");
  write("other", "x,z\n1,a\n");
  write("workbook", "PK\x03\x04");
  output("gzip < usual > packed; gzip < large > swelling; iconv -t UTF-16 usual > wide");
  Dice dice(52);
  int read = 0;
  constexpr int trials = 40;
  for (int trial = 0; trial < trials; ++trial) {
    std::string command =
        dice.pick({"strat-pct -p 50 -c y", "fold-score -m mean -p x -g @file", "strat-split -p 50 -c y",
                   "strat-split -p 50 --stable --key x", "fold-score -m mean -p x --interval",
                   "fold-score -m mean -p x --per-row", "strat-check --keep-together x --leaks"});
    std::string copies;
    for (std::size_t file = dice.between(3, 40); file > 0; --file) {
      const std::string name =
          dice.below(30) == 0
              ? dice.pick({" short", " other", " workbook", " absent", " .", " wide", " totals"})
          : dice.below(4) == 0 ? dice.pick({" chunks", " large", " swelling", " empty", " header", " unended",
                                            " titled", " packed"})
                               : " usual";
      const bool is_file = name != " absent" && name != " .";
      if (is_file) copies += text("cp", name, name, file, ';');
      command += is_file ? text(name, file) : name;
    }
    output(copies);
    const Outcome in_turn = run(command + " -j 1");
    read += in_turn.status == 0;
    BOOST_TEST(run("ulimit -n 16; " + command + " -j 4") == in_turn);
  }
  BOOST_TEST((read > 5 && read < trials));
}

BOOST_AUTO_TEST_CASE(a_repeated_key_is_reported_before_the_header_of_a_later_file) {
  write("p", "id,p\n1,1\n2,2\n3,3\n");
  write("a", "id,a\n1,1\n");
  write("b", "id,a\n2,1\n2,1\n");
  write("c", "id,a,z\n3,1,1\n");
  for (const char* threads : {"1", "4"})
    check({refusal(text("fold-mae -a a -p p --on id --pred-file p a b c -j ", threads), "", "b:3: ...")});
}

// Opening it would wait for ever, since nothing writes to it.
BOOST_AUTO_TEST_CASE(a_pipe_is_not_opened_before_its_turn) {
  write("usual", "x,y\n1,a\n");
  write("short", "x,y\n" + repeat("1,a\n", 100'000) + "2\n");
  output("mkfifo pipe");
  check({refusal("timeout 60 strat-pct -p 50 -c y -j 4 usual short pipe", "", "short:100002: ...")});
}

BOOST_AUTO_TEST_CASE(a_small_file_that_was_read_long_before_keeps_its_name_and_lines) {
  for (const char* name : {"1.csv", "2.csv", "4.csv", "5.csv"}) write(name, "p,a\n1,2\n");
  write("3.csv", "p,a\n1,2\n\n1\n");
  check({warning("strat-pct -N -p 20 -c a --skip-bad [1-5].csv", "", "20\t2\t5\t1\n",
                 "skipped 1 bad row, the first at 3.csv:4: ...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
