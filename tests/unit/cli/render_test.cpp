// From a diagnostic as a value to the line that a user reads.
#include "cli/console/render.hpp"

#include <boost/test/unit_test.hpp>

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(rendering)

BOOST_AUTO_TEST_CASE(the_place_comes_first) {
  const Diagnostic what{"it is odd", {"even it"}};
  BOOST_TEST(render(what, {}) == "it is odd; even it");
  BOOST_TEST(render(what.at("a.csv"), {}) == "a.csv: it is odd; even it");
  BOOST_TEST(render(what.at("a.csv", 7), {}) == "a.csv:7: it is odd; even it");
}

BOOST_AUTO_TEST_CASE(two_cures_at_most_and_only_flags_that_can_be_added) {
  const Diagnostic what{"it is odd", {pass("--even", " if so"), "mend it", pass("--skip"), "give up"}};
  BOOST_TEST(render(what, {"--even", "--skip"}) == "it is odd; pass --even if so, or mend it");
  BOOST_TEST(render(what, {"--skip"}) == "it is odd; mend it, or pass --skip");
  BOOST_TEST(render(what, {}) == "it is odd; mend it, or give up");
}

BOOST_AUTO_TEST_CASE(a_question_ends_its_sentence) {
  BOOST_TEST(render({"no 'x'", {"did you mean 'y'?", "pick one"}}, {}) ==
             "no 'x'; did you mean 'y'? If not, pick one");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
