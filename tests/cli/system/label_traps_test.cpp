// Labels that are easily taken for something else.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(label_traps, Cases)

BOOST_AUTO_TEST_CASE(lists_of_numbers_are_not_spellings_of_one) {
  const std::string count = "strat-pct -p 100 -c y --plain";
  const std::string lists = "y\tx\n0,1\ta\n0,10\ta\n";
  check({
      {count, lists, "1 1\n"},
      doubt(count + " --loose", lists,
            "--loose takes '0,1' and '0,10' for one number; drop it if they are lists...", "spelling")
          .unless_allowed("2\n"),
      doubt(count, lists + "b\ta\nB\ta\n",
            "the labels 'B' (1 row) and 'b' (1 row) ...; spell them alike if they are", "spelling")
          .unless_allowed("1 1 1 1\n"),
      doubt(count + " --decimal-comma", lists, "...'0,1' (1 row) and '0,10' ...; pass --loose to merge them",
            "spelling")
          .unless_allowed("1 1\n"),
      {count + " --decimal-comma --loose", lists, "2\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_rare_label_with_punctuation_after_a_common_word_is_a_slip) {
  const std::string count = "strat-pct -p 100 --plain";
  for (const std::string tail : {"&*", "+", "=", "~/"})
    check({doubt(count, repeat("female\n", 100) + "female" + tail + "\n",
                 "the labels 'female' (100 rows) and 'female" + tail + "'...", "spelling")
               .unless_allowed("100 1\n")});
  check({
      {count, repeat("AA\nC\n", 100) + "AA+\nC++\n", "100 1 100 1\n"},
      {count, repeat("female\nfemale+\n", 50), "50 50\n"},
  });
}

BOOST_AUTO_TEST_CASE(an_old_hangul_vowel_after_a_syllable_is_kept) {
  check({{"strat-pct -p 100 -N", "\uac00\n\uac00\u11a7\n\u1100\u1161\u11a7\n",
          "100\t\uac00\t1\t1\n100\t\uac00\u11a7\t2\t2\n"}});
}

BOOST_AUTO_TEST_CASE(a_shard_that_never_has_the_label_is_rows_without_one) {
  write("full", "{\"id\":1,\"y\":\"a\"}\n{\"id\":2,\"y\":\"b\"}\n");
  write("nulls", "{\"id\":3,\"n\":0}\n");
  output("strat-pct -c y --partial full > states");
  check({messages("strat-pct -c y --partial nulls >> states", "", "",
                  {"warning: nulls: ...'y'...", "warning: 1 row takes no part..."}),
         {"strat-pct -qp 100 --merge states", "", output("strat-pct -qp 100 -c y full nulls")},
         refusal("strat-pct -p 100 -c y nulls", "", "nulls: no row has a member 'y'...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
