// strat-check.
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// Headed "id,user,y,price".
std::string random_table(Dice& dice) {
  std::string table = "id,user,y,price\n";
  for (std::size_t id = 0, rows = dice.between(100, 300); id < rows; ++id) {
    const std::string label = id % 8 == 0 ? text("rare", dice.below(9)) : dice.pick({"a", "a", "b", "NA"});
    table += text(id, ",u", id / 3, ',', label, ',', dice.below(50), '\n');
  }
  return table;
}

// Two parts of one size, headed "y,part", where each cell is `off` rows from `expected`.
std::string tilted(int expected, int off) {
  std::string table = "y,part\n";
  for (int row = 0; row < 2 * expected; ++row) table += row < expected + off ? "a,p\nb,q\n" : "a,q\nb,p\n";
  return table;
}

const std::string by_column = "strat-check -c y --in part";
const std::string heading = "part\tlabel\tcount\texpected\n";
const std::string one_each = heading + "p\ta\t1\t1.0000\nq\ta\t1\t1.0000\n";

BOOST_FIXTURE_TEST_SUITE(audit, Shell)

BOOST_AUTO_TEST_CASE(prints_every_class_in_every_part) {
  BOOST_TEST(run(by_column + " -q", "y,part\nb,10\na,9\na,10\na,NA\nNA,9\n") ==
             printed(heading + "9\ta\t1\t0.6667\n9\tb\t0\t0.3333\n10\ta\t1\t1.3333\n10\tb\t1\t0.6667\n"));
  BOOST_TEST(run("strat-check --no-strata --in part --exact -N", "y,part\nb,p\na,q\na,q\n") ==
             printed("p\tall\t1\t1\nq\tall\t2\t2\n"));
}

BOOST_AUTO_TEST_CASE(files_are_parts_named_as_typed) {
  for (const std::string name : {"p", "q", "unlabelled.csv"}) write(name, "y,x\na,1\n");
  BOOST_TEST(run("strat-check -c y q unlabelled.csv ./p") ==
             printed(heading + "./p\ta\t1\t1.0000\nq\ta\t1\t1.0000\n"));
}

BOOST_AUTO_TEST_CASE(one_file_under_two_names) {
  write("p", "y,x\na,1\n");
  for (const std::string link : {"ln p q", "ln -s p q"})
    BOOST_TEST(refused(run("rm -f q; " + link + "; strat-check -c y p q"), 1, {"q: ", "same file"}));
  BOOST_TEST(refused(run("strat-check -c y p p"), 2, {"named twice"}));
}

BOOST_AUTO_TEST_CASE(needs_two_parts) {
  BOOST_TEST(refused(run(by_column + " -q", "y,part\na,p\na,NA\n"), 1, {"two"}));
  BOOST_TEST(refused(run("strat-check -c y", "y\na\n"), 2, {"two", "--in"}));
}

BOOST_AUTO_TEST_CASE(passes_what_the_default_methods_make) {
  Dice dice(11);
  for (int trial = 0; trial < 20; ++trial) {
    write("t.csv", random_table(dice));
    const std::string strata = dice.pick({" -q -c y", " -q -c price --bins 6", " -q -c price,y --bins 2"});
    const std::string tool =
        dice.pick({"strat-split -p 15", "strat-split --part a=5%,b=1/3", "strat-fold -k 7"});
    const std::string split = text(tool, strata, dice.pick({"", " --key id"}), " --seed ", trial, " t.csv");
    const std::string check = "strat-check --tolerance 0 --duplicates --allow id --keep-together id" + strata;
    BOOST_TEST_INFO_SCOPE(split);
    BOOST_TEST(output_of(run(split + " --into part | " + check + " --in part")).starts_with("part\t"));
    BOOST_TEST(
        output_of(run("rm -rf out; " + split + " -o out && " + check + " out/*")).starts_with("part\t"));
  }
}

BOOST_AUTO_TEST_CASE(objects_to_grouped_folds_exactly_when_they_come_with_a_warning) {
  Dice dice(12);
  for (int trial = 0; trial < 6; ++trial) {
    write("t.csv", random_table(dice));
    const std::string flags = trial % 2 ? " -c y --keep-together user" : " -c y --keep-together price";
    const Outcome split = run(text("strat-fold t.csv -k ", trial % 2 ? 3 : 40, flags));
    const Outcome check = run("strat-check -q --in fold" + flags, split.out);
    BOOST_TEST(check.status == (split.err.find("strat-check") == std::string::npos ? 0 : 3));
    BOOST_TEST(check.err.find("more than one part") == std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(catches_planted_faults) {
  Dice dice(13);
  const std::string check = "STRATFOLD_CHUNK_BYTES=200 strat-check -q -j 3 -c y --in split > /dev/null";
  for (int trial = 0; trial < 8; ++trial) {
    const std::string split = output_of(run("strat-split -q -c y -p 30", random_table(dice)));
    std::vector<Strings> held_out;
    for (const Strings& row : rows_of(split)) {
      if (row.back() == "valid") held_out.push_back(row);
    }
    const Strings& row = held_out[dice.below(held_out.size())];
    const std::string first_place = text("<stdin>:", std::stoul(row[0]) + 2, ' ');
    const std::string last_place = text("<stdin>:", lines_of(split).size() + 1, ' ');
    const std::string shared_key = split + text(row[0], ",someone,a,0,train\n");
    const std::string copied_row = split + text(row[0], ',', row[1], ',', row[2], ',', row[3], ",train\n");
    const std::string leaks = check + " --tolerance 100 --duplicates --allow id";
    BOOST_TEST(run(leaks, shared_key) == printed(""));
    BOOST_TEST(
        refused(run(leaks + " --keep-together id", shared_key), 3, {"1 key", first_place, last_place}));
    BOOST_TEST(refused(run(leaks, copied_row), 3, {"1 duplicate", first_place, last_place}));
    BOOST_TEST(
        refused(run(check, split + join_lines(Strings(12, "0,u,b,0,valid"))), 3, {"out of balance", "'b'"}));
  }
}

BOOST_AUTO_TEST_CASE(a_cell_must_be_off_by_two_rows_and_by_more_than_the_tolerance) {
  const auto status = [&](int expected, int off, const std::string& flags) {
    return run(by_column + flags, tilted(expected, off)).status;
  };
  BOOST_TEST(status(2, 1, " --tolerance 0") == 0);
  BOOST_TEST(status(39, 2, "") == 3);
  BOOST_TEST(status(40, 2, "") == 0);
  BOOST_TEST(status(40, 2, " --tolerance 4.99%") == 3);
  BOOST_TEST(status(10, 5, " --tolerance 50") == 0);
}

BOOST_AUTO_TEST_CASE(a_fault_keeps_the_report_and_outlasts_quiet) {
  BOOST_TEST(ended(run(by_column + " -q", tilted(2, 2)), 3,
                   heading + "p\ta\t4\t2.0000\np\tb\t0\t2.0000\nq\ta\t0\t2.0000\nq\tb\t4\t2.0000\n",
                   {"strat-check: 4 cells"}));
}

BOOST_AUTO_TEST_CASE(shows_the_first_five_places) {
  std::string table = "id,y,part\n";
  for (int id = 1; id <= 9; ++id) table += text(id, ",a,p\n", id, ",a,q\n");
  const Outcome outcome = run(by_column + " --keep-together id > /dev/null", table);
  BOOST_TEST(refused(outcome, 3, {"9 keys", "'1'", "'5'"}));
  BOOST_TEST(lines_of(outcome.err).size() == 6U);
}

BOOST_AUTO_TEST_CASE(missing_keys_and_rows_in_no_part_are_no_leak) {
  BOOST_TEST(run(by_column + " -q --keep-together id --allow unchecked", "id,y,part\nNA,a,p\nNA,a,q\n") ==
             printed(one_each));
  BOOST_TEST(run(by_column + " -q --keep-together id --duplicates", "id,y,part\n1,a,p\n1,a,NA\n2,a,q\n") ==
             printed(one_each));
}

BOOST_AUTO_TEST_CASE(a_row_without_a_label_can_still_leak) {
  BOOST_TEST(ended(run(by_column + " -q --keep-together id", "id,y,part\n1,a,p\n2,a,q\n1,NA,q\n"), 3,
                   one_each, {"'1'", "<stdin>:2", "<stdin>:4"}));
}

BOOST_AUTO_TEST_CASE(a_copy_is_found_however_it_is_saved) {
  write("p", "name,y\nZoë,a\n");
  write("q", "\ufeffname;y\r\n\"Zoe\u0308\"; a");
  BOOST_TEST(ended(run("strat-check -c y --duplicates p q"), 3, one_each, {"p:2", "q:2"}));
  BOOST_TEST(run(by_column + " --duplicates", "x,z,y,part\n1,23,a,p\n12,3,a,q\n") == printed(one_each));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
