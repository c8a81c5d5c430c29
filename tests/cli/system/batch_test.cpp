// The batch form: counts, records and queries in one input.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// 1 cancelled, 2 delayed and 4 delivered.
const std::string orders =
    "8\ndelivered\ndelayed\nNA\ndelivered\ncancelled\ndelivered\ndelayed\ndelivered\n4\n0\n30\n75\n100\n";
const std::string order_quotas = "0 0 0\n0 1 1\n1 1 3\n1 2 4\n";
const std::string sales = "5 2\n4 шоколадное\n4 -\n1000000000 фруктовое\n2 шоколадное\n3 шоколадное\n";
const std::string races =
    "5 3\nИра бег 1 60 63\nОля бег 1 60 NA\nЯн прыжки 5 9 9\nЛев бег 2 70 69\nЯн бег 2 50 51\nпрыжки бег "
    "бег\n";

BOOST_FIXTURE_TEST_SUITE(batch, Cases)

BOOST_AUTO_TEST_CASE(the_three_formats) {
  write("orders", orders);
  check({
      {"strat-pct", orders, order_quotas},
      {"strat-pct -", orders, order_quotas},
      {"strat-pct orders", "", order_quotas},
      {"strat-count", sales, "0 1 1\n"},
      {"fold-mae", races, "0.0000\n1.6667\n1.6667\n"},
  });
}

BOOST_AUTO_TEST_CASE(ties) {
  check({
      {"strat-pct", "3\ndelivered\ndelayed\ncancelled\n2\n34\n67\n", "1 0 0\n1 1 0\n"},
      {"strat-count", "3 2\n1 шоколадное\n2 фруктовое\n3 сливочное\n", "1 1 0\n"},
      {"fold-mae", "32 1\na run 1 2 1\n" + repeat("a run 2 7 7\n", 31) + "run\n", "0.0313\n"},
  });
}

BOOST_AUTO_TEST_CASE(line_ends_and_blanks_change_nothing) {
  for (const char* resave : {R"(sed 's/$/\r/')", R"(tr '\n' '\r')", R"(sed '1s/^/\xef\xbb\xbf/')", "sed G",
                             R"(sed 's/ / \t /g; s/.*/  &\t/')", "head -c -1", "iconv -f UTF-8 -t UTF-16"}) {
    const std::string piped = std::string(resave) + " | ";
    check({
        {piped + "strat-pct", orders, order_quotas},
        {piped + "strat-count", sales, "0 1 1\n"},
        {piped + "fold-mae", races, "0.0000\n1.6667\n1.6667\n"},
    });
  }
}

BOOST_AUTO_TEST_CASE(the_stated_limits_are_floors) {
  const std::string name = repeat("long", 500);
  check({
      {"strat-pct", "50000\n" + repeat("delayed\n", 50000) + "2\n0.5\n12.345\n", "0 250 0\n0 6172 0\n"},
      {"strat-pct", "1\ndelayed\n3000\n" + repeat("100\n", 3000), repeat("0 1 0\n", 3000)},
      {"strat-count", "1 0\nid-7 сливочное\n", "0 0 0\n"},
      {"fold-mae", "1 1\n" + name + " " + name + " final -0.25 1e6\n" + name + "\n", "1000000.2500\n"},
  });
}

BOOST_AUTO_TEST_CASE(only_the_stated_mark_is_missing_and_names_are_bytes) {
  check({
      {"fold-mae", "1 1\nNA NA NA 1 3\nNA\n", "2.0000\n"},
      {"fold-mae", "3 3\na й 1 0 1\na и\u0306 1 0 2\na Й 1 0 3\nй и\u0306 Й\n", "1.0000\n2.0000\n3.0000\n"},
      refusal("strat-pct", "2\ndelayed\nnull\n1\n5\n", "<stdin>:3: label 'null' is not one of ..."),
      refusal("strat-count", "2 1\n1 сливочное\n2 NA\n", "<stdin>:3: label 'NA' is not one of ..."),
  });
}

BOOST_AUTO_TEST_CASE(flags_of_both_forms) {
  write("labels", "owl\nbat\n");
  const std::string animals = "3\nowl\nbat\nx\n1\n50\n";
  check({
      {"strat-pct --labels owl,bat,elk --na x", animals, "0 1 0\n"},
      {"strat-pct --labels-file labels --na x", animals, "0 1\n"},
      {"strat-pct --round up", "1\ndelayed\n1\n1\n", "0 1 0\n"},
      {"strat-count --at-least 1", "5 2\n1 сливочное\n2 сливочное\n" + repeat("3 фруктовое\n", 3), "1 1 0\n"},
      {"strat-count --explain", sales,
       "size\tlabel\tcount\tquota\texact\textra\n2\tсливочное\t0\t0\t0\t0\n2\tфруктовое\t1\t1\t1/2\t1\n"
       "2\tшоколадное\t3\t1\t3/2\t0\n"},
      {"fold-mae --tsv", races, "group\tn\tmae\nпрыжки\t1\t0.0000\nбег\t3\t1.6667\nбег\t3\t1.6667\n"},
      {"fold-mae --exact", races, "0\n5/3\n5/3\n"},
      {"fold-mae --unweighted --digits 1", races, "0.0\n2.0\n2.0\n"},
      {"fold-mae --na 0", "2 1\na run 1 5 0\nb run 1 5 4\nrun\n", "1.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(errors_of_strat_pct) {
  const auto bad = [](const char* input, const char* message) {
    return refusal("strat-pct", input, message);
  };
  check({
      bad("", "<stdin>:1: the input ends before the number of records; check that it is complete"),
      bad("3\ndelayed\nNA\n",
          "<stdin>:3: the input ends before record 3 of 3; add what is missing, or correct the count"),
      bad("18446744073709551617\ndelayed\nNA\n",
          "<stdin>:3: the input ends before record 3 of 18446744073709551617; add what is missing, or "
          "correct the count"),
      bad("2\ndelayed\n1\n50\n",
          "<stdin>:3: label '1' is not one of 'cancelled', 'delayed', 'delivered'; if it is the number of "
          "queries, add the missing records (there are 1 of 2)"),
      bad("2\ndelayed\nNA\nNA\n1\n50\n",
          "<stdin>:4: expected the number of queries, but found 'NA'; check the number of records, declared "
          "as 2"),
      bad("2\ndelayed\nNA\n",
          "<stdin>:3: the input ends before the number of queries; check the number of records, declared as "
          "2"),
      bad("1\ndelayed\n2\n50\n",
          "<stdin>:4: the input ends before query 2 of 2; add what is missing, or correct the count"),
      bad("1\ndelayed\n1\n50\n60\n",
          "<stdin>:5: there are more queries than the 1 declared: '60'; remove the rest, or correct the "
          "count"),
      bad("2\n\ndelayed\nDelayed\n1\n50\n",
          "<stdin>:4: label 'Delayed' is not one of 'cancelled', 'delayed', 'delivered'; fix it, or pass "
          "--labels or --na"),
      bad("1\ndelayed\n2\n5\n100.5\n",
          "<stdin>:5: '100.5' is not a percentage from 0 to 100; write one such number a line"),
      bad("1\ndelayed\n1\n-1\n",
          "<stdin>:4: '-1' is not a percentage from 0 to 100; write one such number a line"),
      bad("1\nNA\n1\n50\n", "<stdin>: no row has a known label; check the input and --na"),
  });
}

BOOST_AUTO_TEST_CASE(errors_of_strat_count) {
  const auto bad = [](const char* input, const char* message) {
    return refusal("strat-count", input, message);
  };
  check({
      bad("3 1\n1 сливочное\n2 -\n",
          "<stdin>:3: the input ends before record 3 of 3; add what is missing, or correct the count"),
      bad("1 1\n1 сливочное\n2 -\n",
          "<stdin>:3: there are more records than the 1 declared: '2 -'; remove the rest, or correct the "
          "count"),
      bad("2 1\n1 -\nсливочное\n",
          "<stdin>:3: the record has 1 field, but needs an id and a label; add the other"),
      bad("2 1\n1 -\n2 ванильное\n",
          "<stdin>:3: label 'ванильное' is not one of 'сливочное', 'фруктовое', 'шоколадное'; fix it, or "
          "pass --labels or --na"),
      bad("3 3\n1 сливочное\n2 -\n3 сливочное\n",
          "<stdin>:1: a hold-out of 3 is more than the 2 rows with a known label; ask for 0 to 2"),
      bad("1 0\n1 -\n", "<stdin>: no row has a known label; check the input and --na"),
  });
}

BOOST_AUTO_TEST_CASE(errors_of_fold_mae) {
  const auto bad = [](const char* counts, const char* rest, const char* message) {
    return refusal("fold-mae", std::string(counts) + "\na run 1 5 6\n" + rest, message);
  };
  check({
      bad("2 1", "run\n",
          "<stdin>:3: record 2 of 2 has 1 field, not 5 (name, group, fold, prediction, actual); fix it, or "
          "correct the count if there are too few records"),
      bad("1 1", "b run 1 5 6\nrun\n",
          "<stdin>:3: there are 5 queries, not the 1 declared; correct that count, or the other if this line "
          "is a record too many"),
      bad("1 2", "run\n",
          "<stdin>:3: the input ends before query 2 of 2; add what is missing, or correct the count"),
      bad("1 1", "run\nrun\n",
          "<stdin>:4: there are more queries than the 1 declared: 'run'; remove the rest, or correct the "
          "count"),
      bad("2 2", "b swim 1 5 NA\nrun swim\n",
          "<stdin>:4: the group 'swim' has no row with a known actual; check its name, or take it out of the "
          "query"),
      bad("1 2", "run Run\n",
          "<stdin>:3: the group 'Run' has no row with a known actual; check its name, or take it out of the "
          "query"),
      bad("2 1", "b run 1 NA 6\nrun\n",
          "<stdin>:3: the prediction 'NA' is not a number; write it as 12 or 12.5, since only the actual may "
          "be "
          "missing"),
      bad("2 1", "b run 1 5 -\nrun\n",
          "<stdin>:3: the actual '-' is not a number; write it as 12 or 12.5, or list it in --na"),
  });
}

BOOST_AUTO_TEST_CASE(a_table_is_told_the_flag_that_reads_it) {
  check({
      refusal("strat-pct", "id,status\n1,delayed\n",
              "<stdin>:1: expected the number of records, but found 'id,status'; pass -p PERCENT to read a "
              "table, ..."),
      refusal("strat-pct", "1\n0\n0\n1\n", "<stdin>:2: ...pass -p PERCENT to read a table"),
      refusal("strat-count", "cat\ndog\n", "<stdin>:1: ...pass -m SIZE to read a table, ..."),
      refusal("fold-mae", "3 4\n5 6\n", "<stdin>:2: ...pass --pred and --actual to read a table"),
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
