// strat-check warns where a leak could pass unseen, and only there.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string by_key = "strat-check --no-strata --in s --keep-together id > /dev/null";
const std::string by_row = "strat-check --no-strata --in s --duplicates > /dev/null";

BOOST_FIXTURE_TEST_SUITE(audit_blind_spots, Cases)

BOOST_AUTO_TEST_CASE(one_number_spelt_two_ways) {
  for (const Strings& pair : std::vector<Strings>{
           {"7", "7.0"}, {"007", "7"}, {"7.0", "007"}, {"100000", "1e+05"}, {"-70.0", "-70"}}) {
    const std::string table = text("id,s\n", pair[0], ",p\n", pair[1], ",q\n");
    check({warning(by_key, table, "",
                   "the key '" + pair[1] +
                       "' at <stdin>:3 in part 'q' is spelt another way at <stdin>:2 in part 'p', so a "
                       "leak may be missed; pass --loose if they are one key"),
           {by_key + " --loose", table, "", anything, 3}});
  }
  check({
      warning(by_key + " --keep-together x", "id,x,s\n7,a,p\n7.0,a,q\n", "", "the key '7.0'/'a' ..."),
      {by_key + " --keep-together x", "id,x,s\n7,a,p\n7.0,b,q\n", ""},
      warning(by_key + " --keep-together x", "id,x,s\n7 up,1,p\n7 up,1e0,q\n", "",
              "the key '7 up'/'1e0' ..."),
      {by_key, "id,s\n7 up,p\n07 up,q\n", ""},
      {by_key, "id,s\n7,p\n7.0,p\n008,q\n0,q\n70,q\n", ""},
  });
}

BOOST_AUTO_TEST_CASE(keys_rounded_by_a_spreadsheet) {
  const std::string message =
      "<stdin>:3: the key '1...23457E+17' looks rounded by a spreadsheet, so a leak may be missed; save ...";
  check({
      warning(by_key, "id,s\n123456789012345678,p\n1.23457E+17,q\n", "", message),
      warning(by_key + " --loose", "id;s\n123456789012345678;p\n1,23457E+17;q\n", "", message),
      {by_key, "id,s\n1e+05,p\n123e4567,q\n", ""},
  });
}

BOOST_AUTO_TEST_CASE(an_index_hides_copies) {
  const std::string indexed = ",text,s\n0,hi,p\n1,hi,q\n";
  check({
      warning(by_row, indexed, "", "<stdin>:1: the first column has no name...; pass --keep-together 2- ..."),
      messages(by_row + " --keep-together 2-", indexed, "",
               {"1 key is in more than one part:", "  'hi' is at ..."}, 3),
      {by_row, "n,text,s\n0,hi,p\n1,hi,q\n", ""},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
