// strat-check --summary.
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(audit_summary, Cases)

BOOST_AUTO_TEST_CASE(has_a_row_for_each_part_under_each_check) {
  write("train-1", "t\n1\n");
  write("valid-1", "t\n2\n");
  write("train-2", "t\n1\n2\n");
  write("valid-2", "t\n2\n3\n");
  const std::string tilted = "y,s\n" + repeat("a,10\nb,9\n", 4) + "c,9\nc,10\nNA,9\nNA,8\n";
  check(
      {{"strat-check -q -c y --in s --summary", tilted,
        "check\tpart\tn\tfaults\nbalance\t8\t1\t0\nbalance\t9\t6\t2\nbalance\t10\t5\t2\n", anything, 3},
       {"strat-check --no-strata --keep-together k --in s --summary --json", "k,s\n1,p\n2,q\n",
        "{\"check\":\"keys\",\"part\":\"p\",\"n\":1,\"faults\":0}\n{\"check\":\"keys\",\"part\":\"q\",\"n\":"
        "1,\"faults\":0}\n"},
       {"strat-check -t t --summary -N train-* valid-*", "",
        "time\ttrain-1\t1\t0\ntime\ttrain-2\t2\t0\ntime\tvalid-1\t1\t0\ntime\tvalid-2\t2\t1\n", anything, 3},
       {"strat-check -t t -g g --gap 2 --in s --summary -N",
        "t,g,s\n1,a,p\n3,a,q\n4,a,q\n7,b,p\n8,b,q\n9,b,q\n", "time\tp\t2\t0\ntime\tq\t4\t3\n", anything, 3},
       refusal("strat-check --duplicates --leaks --summary a b", "",
               "--summary does not work with --leaks...", 2)});
}

BOOST_AUTO_TEST_CASE(counts_the_rows_that_leaks_lists) {
  Dice dice(53);
  for (int trial = 0; trial < 8; ++trial) {
    std::string table = "id,k,y,s\n";
    std::map<std::string, std::size_t> sizes;
    for (std::size_t id = 0, rows = dice.between(30, 150); id < rows; ++id) {
      const std::string part = dice.pick({"a", "b", "c"});
      ++sizes[part];
      table += text(id, ',', id % 9 == 0 ? "NA" : text(dice.below(rows), dice.pick({"", ".0"})), ',',
                    dice.pick({"x", "x", "NA"}), ',', part, '\n');
    }
    const std::string audit = "cat | STRATFOLD_CHUNK_BYTES=64 strat-check -j 3 -N -c y --in s ";
    std::string expected;
    for (const auto& [part, size] : sizes) expected += text("balance\t", part, '\t', size, "\t0\n");
    for (const std::string check : {"keys", "duplicates"}) {
      std::map<std::string, std::size_t> faults;
      const std::string flag = check == "keys" ? "--keep-together k" : "--duplicates";
      for (const std::string& line : lines_of(run(audit + flag + " --leaks", table).out))
        ++faults[cut(line, '\t').at(1)];
      for (const auto& [part, size] : sizes)
        expected += text(check, '\t', part, '\t', size, '\t', faults[part], '\n');
    }
    const Outcome counts = run(audit + "--keep-together k --duplicates", table);
    BOOST_TEST(run(audit + "--keep-together k --duplicates --summary", table) ==
               (Outcome{expected, counts.err, counts.status}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
