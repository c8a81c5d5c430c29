// The rare branches of the seeded methods, each on a table that reaches it. The values come from a second
// implementation, written from the manual alone. As in golden_test.cpp, they must never change.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// These two are awk programs that print a table.
std::string classes(const std::string& counts) {
  return text(R"(print "id,y"; n = split(")", counts,
              R"(", c, " "); for (k = 1; k <= n; k++) for (i = 0; i < c[k]; i++) print i ",c" k)");
}

std::string rows(int count, const std::string& row, const std::string& names = "g,y") {
  return text("print \"", names, "\"; for (i = 0; i < ", count, "; i++) print ", row);
}

// The parts are called a, b, c and so on.
std::string hold_out(const std::vector<int>& sizes) {
  std::string command = "strat-split -c y";
  char name = 'a';
  for (const int size : sizes) command += text(" --part ", name++, '=', size, "rows");
  return command;
}

// What cksum prints for the command's output.
std::string checksum(const std::string& table, const std::string& command) {
  return lines_of(Cases().output(text("awk 'BEGIN { ", table, " }' | ", command, " -q --allow ties | cksum")))
      .front();
}

BOOST_AUTO_TEST_SUITE(golden_branches)

BOOST_AUTO_TEST_CASE(debts_repaired_along_paths_of_one_two_and_three_steps) {
  BOOST_TEST(checksum(classes("1 5 1 1 7"), hold_out({3, 3, 1, 3, 1, 1})) == "2195798395 128");
  BOOST_TEST(checksum(classes("1 3 4 3 2 11"), hold_out({4, 1, 1, 4, 4, 1, 1})) == "904238079 212");
  BOOST_TEST(checksum(classes("10 17 12 10 1 5 1 2 2"),
                      hold_out({1, 1, 3, 3, 1, 3, 3, 4, 1, 3, 1, 4, 3, 3, 3, 3, 1, 1, 1, 3, 3, 10})) ==
             "983233825 444");
}

BOOST_AUTO_TEST_CASE(debts_repaired_twice_and_with_ties_by_seed) {
  BOOST_TEST(checksum(classes("34 10 2 6 6 1 1"), hold_out({5, 1, 1, 5, 1, 1, 16, 1, 1, 1, 5, 5, 1})) ==
             "984049575 519");
  BOOST_TEST(checksum(classes("3 2 5 1 6 4 3"),
                      hold_out({1, 1, 4, 4, 4, 4, 1, 1}) + " --ties seed --seed 1") == "856285374 195");
}

BOOST_AUTO_TEST_CASE(extra_rows_dealt_within_a_tier) {
  BOOST_TEST(checksum(classes("5 5 5 3 3"), hold_out({4, 7})) == "3743637269 198");
  BOOST_TEST(checksum(classes("5 5 5 3 3"), hold_out({4, 7}) + " --ties seed") == "1114653579 198");
}

BOOST_AUTO_TEST_CASE(at_least_met_by_the_plan_as_it_is) {
  BOOST_TEST(checksum(classes("8 11 10 2"), hold_out({13, 4}) + " --at-least 1") == "3759957499 285");
}

BOOST_AUTO_TEST_CASE(at_least_met_by_adding_and_by_taking) {
  BOOST_TEST(checksum(classes("6 10 2 6"), hold_out({5, 13}) + " --at-least 1") == "1368331461 203");
  BOOST_TEST(checksum(classes("14 14 2 3"), hold_out({5, 8}) + " --at-least 1") == "302198775 330");
  BOOST_TEST(checksum(classes("14 6 3 3"), hold_out({4, 13}) + " --at-least 1 --ties seed") ==
             "4077614754 233");
}

BOOST_AUTO_TEST_CASE(shares_that_total_the_whole) {
  BOOST_TEST(checksum(rows(23, R"(i "," i%3)"), "strat-split -c y --part a=50%,b=30%,c=20%") ==
             "1254627405 161");
  BOOST_TEST(checksum(rows(23, R"(i "," i%3)"), "strat-split -c y --part a=50%,train=30%,c=20%") ==
             "3025879331 193");
}

BOOST_AUTO_TEST_CASE(rounded_sizes) {
  BOOST_TEST(checksum(rows(25, R"(i "," i%3)"), "strat-split -c y --part a=10%,b=21% --round nearest") ==
             "3783275516 243");
  BOOST_TEST(checksum(rows(25, R"(i "," i%3)"), "strat-split -c y --part a=20%,b=21% --round up") ==
             "1751733061 231");
}

BOOST_AUTO_TEST_CASE(bins_sort_as_text) {
  BOOST_TEST(checksum(rows(50, R"(i "," i*7%31)"), "strat-split -c y --bins 12 -p 30") == "1110661319 583");
}

BOOST_AUTO_TEST_CASE(loose_labels_are_spelt_column_by_column) {
  BOOST_TEST(checksum(rows(10, R"((i%2?"A,y":"a,x"))"), "strat-split -m 3 -c g,y --loose") ==
             "1189179353 110");
}

BOOST_AUTO_TEST_CASE(repeated_keys) {
  BOOST_TEST(checksum(rows(20, R"(i "," i%3)"), "strat-fold -k 3 -c y --key g --repeats 3") ==
             "2589156267 232");
}

BOOST_AUTO_TEST_CASE(keys_in_normal_form) {
  BOOST_TEST(checksum(rows(20, R"("e\314\201" i "," i%3)"), "strat-fold -k 3 -c y --key g") ==
             "4102133853 199");
  BOOST_TEST(checksum(rows(20, R"((i%2?"K" i:i*5 ".0") "," i%3)"), "strat-fold -k 3 -c y --key g --loose") ==
             "2408062782 173");
  BOOST_TEST(checksum(rows(20, R"((i%4==0?"NA":i%4==1?"":i) "," i%3)"),
                      "strat-fold -k 3 -c y --key g --loose") == "35782705 135");
  BOOST_TEST(checksum(rows(20, R"((i%2?"\307\260":"\303\237") i "," i%3)"),
                      "strat-fold -k 3 -c y --key g --loose") == "1929756773 179");
}

BOOST_AUTO_TEST_CASE(groups_for_parts_that_the_deal_leaves_empty) {
  BOOST_TEST(checksum(rows(40, R"(i%7 "," i%3)"),
                      "strat-split --part a=1rows,b=2rows -c y --keep-together g") == "4080986540 370");
}

BOOST_AUTO_TEST_CASE(groups_in_several_parts_and_repeats) {
  BOOST_TEST(checksum(rows(80, R"(i*i%23 "," i%3)"),
                      "strat-split --part a=20%,b=30% -c y --keep-together g") == "930953732 686");
  BOOST_TEST(checksum(rows(30, R"(i%9 "," i%2)"), "strat-fold -k 3 --repeats 3 -c y --keep-together g") ==
             "2733424725 322");
}

BOOST_AUTO_TEST_CASE(groups_of_missing_and_loose_keys) {
  BOOST_TEST(checksum(rows(16, R"((i%3?"NA":i%2) "," i%2 "," (i%5?"":"X"))", "g,y,x"),
                      "strat-fold -k 3 --loose -c y --keep-together g") == "3028415975 137");
  BOOST_TEST(checksum(rows(40, R"((i%4==0?"K" i%3:i%4==1?"k" i%3:i%4==2?i%5*10:i%5*10 ".0") "," i%3)"),
                      "strat-fold -k 3 --loose -c y --keep-together g") == "1005234823 305");
}

BOOST_AUTO_TEST_CASE(groups_of_over_32_classes) {
  BOOST_TEST(checksum(rows(150, R"(i*i%23 "," i*7%40)"), "strat-fold -k 3 -c y --keep-together g") ==
             "3342081148 1072");
}

BOOST_AUTO_TEST_CASE(large_groups_wait_but_not_those_at_the_limit) {
  BOOST_TEST(checksum(rows(140, R"((i<100?i%2:2+i%22) "," i*i%7)"),
                      "strat-fold -k 3 -c y --keep-together g --seed 1") == "369833084 873");
  BOOST_TEST(checksum(rows(144, R"((i<96?i%2:2+i%22) "," i*i%7)"),
                      "strat-fold -k 3 -c y --keep-together g") == "3775918650 905");
}

BOOST_AUTO_TEST_CASE(the_largest_input_that_is_annealed_and_the_next) {
  BOOST_TEST(checksum(rows(65408, R"(i%64 "," (int(i/64)*(i%64+1)+i%64)%2003)"),
                      "strat-fold -k 3 -c y --keep-together g") == "3184914796 606055");
  BOOST_TEST(checksum(rows(65409, R"(i%64 "," (int(i/64)*(i%64+1)+i%64)%2003)"),
                      "strat-fold -k 3 -c y --keep-together g") == "570454880 606064");
}

BOOST_AUTO_TEST_CASE(partners_among_over_256_groups) {
  BOOST_TEST(checksum(rows(66000, R"(i%300 "," (int(i/300)*(i%300+1)+i%300)%401)"),
                      "strat-fold -k 3 -c y --keep-together g") == "3503143008 617492");
}

BOOST_AUTO_TEST_CASE(few_sweeps_end_the_descent_and_shorten_the_wait) {
  BOOST_TEST(checksum(rows(100000, R"(i%4000 "," (int(i/4000)*(i%4000%150+1)+i%4000%149)%151)"),
                      "strat-fold -k 50 -c y --keep-together g") == "1590970525 1081603");
  BOOST_TEST(checksum(rows(80000, R"((i<6000?i%300:i) "," (i<6000?i%300%7:i%101))"),
                      "strat-fold -k 5 -c y --keep-together g") == "243592291 849214");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
