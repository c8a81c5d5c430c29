// A seed's assignment is promised for all later releases. If one of these fails, mend the code: the expected
// values must never change.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Golden : public Cases {
 public:
  Golden() {
    std::string table = "id,user,y,price\n";
    for (int id = 1; id <= 40; ++id)
      table += text(id, ",u", id * id % 13, ',', "aabacab"[id % 7], ',', id * 37 % 23, ".5\n");
    write("t.csv", table);
  }

  // The first letter of every new field, row by row.
  std::string assignment(const std::string& command, const std::string& file = "t.csv") const {
    std::string letters;
    for (const Strings& row : rows_of(output(command + " -q " + file))) {
      for (std::size_t i = 4; i < row.size(); ++i) letters += row[i].front();
    }
    return letters;
  }
};

BOOST_FIXTURE_TEST_SUITE(golden, Golden)

BOOST_AUTO_TEST_CASE(default_method) {
  BOOST_TEST(assignment("strat-split -c y -p 25") == "tttttvtvtttvvttttttvtttttttvttvvvttttvtt");
  BOOST_TEST(assignment("strat-split -c y -p 25 --seed 18446744073709551615") ==
             "tttttvttvttvttvvtttttvtttvtvtttttttvttvt");
  BOOST_TEST(assignment("strat-split --no-strata -H -m 10") == "tttttvtvtttvvttttttvttttttvttvtvvtttttvt");
}

BOOST_AUTO_TEST_CASE(several_parts) {
  BOOST_TEST(assignment("strat-split -c y --part a=15%,b=1/4,c=3rows --seed 1") ==
             "btatbttbabttbttctttatattabttcttbttbtbabc");
}

BOOST_AUTO_TEST_CASE(folds) {
  BOOST_TEST(assignment("strat-fold -c y -k 7 --seed 2") == "7213713412527213575571352376264165634446");
}

BOOST_AUTO_TEST_CASE(repeats) {
  BOOST_TEST(assignment("strat-fold -c y -k 3 --repeats 2 --seed 3") ==
             "33223332233313122312133133123212313231312113212123122123321113112312221112212132");
}

BOOST_AUTO_TEST_CASE(key) {
  BOOST_TEST(assignment("strat-split -c y --part a=20%,b=30% --key id --seed 4") ==
             "abttatabttatbbttbbttatttttabbtttbabtbabt");
  BOOST_TEST(assignment("strat-fold -c y -k 4 --key user,price --seed 5") ==
             "4232131212441324112323444324112312433431");
}

BOOST_AUTO_TEST_CASE(bins) {
  BOOST_TEST(assignment("strat-split -c price --bins 4 -p 25 --seed 6") ==
             "tttttttvtvvttttttttttvtttttvttvvvtttvttv");
  BOOST_TEST(assignment("strat-fold -c price,y --bins 2 -k 3 --seed 7") ==
             "3313211333213132232232222113213332111211");
}

BOOST_AUTO_TEST_CASE(keep_together) {
  BOOST_TEST(assignment("strat-split -c y -p 30 --keep-together user --seed 8") ==
             "ttttvvvvtttttttttvvvvtttttttttvvvvtttttt");
  BOOST_TEST(assignment("strat-fold -c y -k 3 --keep-together user --seed 9") ==
             "1223311332213122331133221312233113322131");
  BOOST_TEST(assignment("strat-fold -c y -k 5 --keep-together price --seed 9") ==
             "2344343411531252511225523443434115312525");
}

BOOST_AUTO_TEST_CASE(ties) {
  BOOST_TEST(assignment("strat-split -c user -p 25 --seed 10") == "vvvttttttttvtttttvtvtvtttvttttvvtttttttt");
  BOOST_TEST(assignment("strat-split -c user -p 25 --ties seed --seed 10") ==
             "tttttvtttttttttvvttvvtttvvvvttttttvttttt");
}

BOOST_AUTO_TEST_CASE(at_least) {
  BOOST_TEST(assignment("strat-split -c y -m 6 --at-least 2 --seed 11") ==
             "tttttvvttttttttvttttttttvtttvtttttttttvt");
  BOOST_TEST(assignment("strat-split -c y --part a=3rows,b=4rows --at-least 1 --seed 12") ==
             "tttbttttttattttbtttatbttttttttttatbttttt");
}

// From here on, the values come from a second implementation, written from stratfold-spec(7).
BOOST_AUTO_TEST_CASE(stable) {
  BOOST_TEST(assignment("strat-split -c y -p 30 --stable --key id") ==
             "vvtttvttttvttvtvtvtttvtttttvtttttttttttt");
  BOOST_TEST(assignment("strat-split -c y --part a=1/3,b=25% --stable --key id,user --seed 7") ==
             "ttatttttaabbabbatbbbbtbtbaatttttattbaatt");
  BOOST_TEST(assignment("strat-split -c y --part a=1/3,b=2/3 --stable --key id") ==
             "aabbbabbbbabbabababbbabbbbbabbbbbbbbbbbb");
  BOOST_TEST(assignment("strat-fold -c y -k 3 --repeats 2 --stable --keep-together user") ==
             "12123131222121223131121233121231312221212231311212331212313122212122313112123312");
}

BOOST_AUTO_TEST_CASE(stable_with_missing_keys) {
  std::string table = "id,user,y,price\n";
  for (int i = 1; i <= 40; ++i)
    table += text(i % 20, ',',
                  i % 3 != 0   ? ""
                  : i % 2 != 0 ? "NA"
                               : text('u', i),
                  ",a,", i % 4 != 0 ? "" : "x", '\n');
  write("missing.csv", table);
  BOOST_TEST(assignment("strat-fold -c y -k 7 --stable --key user", "missing.csv") ==
             "5311414751236137514153164147362241155511");
}

BOOST_AUTO_TEST_CASE(per_class) {
  BOOST_TEST(assignment("strat-split -c y --per-class 7") == "rrrsrsrssrsssrrsrsrsrrrrsrsssssssrrrrssr");
  BOOST_TEST(assignment("strat-split -c y --per-class min --key id --seed 3") ==
             "rsrsrsrrsssssrrrrsrrrsrsssrrrrrsrsrrsrss");
}

BOOST_AUTO_TEST_CASE(label_sets) {
  std::string table = "id,user,y,price\n";
  for (int id = 1; id <= 60; ++id) {
    table += text(id, ",u", id * id % 37, ',');
    for (const int label : {2, 3, 5, 7, 11}) table += (id * id / 3 + id) % label == 0 ? text(label, '+') : "";
    table += ",1\n";
  }
  write("sets.csv", table);
  BOOST_TEST(assignment("strat-split -c y --multi + -m 17", "sets.csv") ==
             "vtttvtttvtvttvtttttvttttvvvtttvvvtvtttvttttttttttttttvttvvtt");
  BOOST_TEST(assignment("strat-fold -c y --multi + -k 7 --repeats 2 --seed 5", "sets.csv") ==
             "144513217256574635277613154174211761324174226372553455233222"
             "772656341464353627437346516517451327646635426641715761526733");
  BOOST_TEST(assignment("strat-fold -c y --multi + -k 3 --keep-together user", "sets.csv") ==
             "132222311331331221122133133113222231313222231133133122112213");
  BOOST_TEST(assignment("strat-split -c y --multi + -m 20 --keep-together user --seed 1", "sets.csv") ==
             "vttvvvtvtttttvttttttttvtttttvtvvvttvvvttvvvtvtttttvttttttttv");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
