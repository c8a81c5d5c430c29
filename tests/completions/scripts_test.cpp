#include <boost/test/unit_test.hpp>
#include <string>

#include "support/shell.hpp"

namespace stratfold::testing {
namespace {

BOOST_FIXTURE_TEST_SUITE(scripts, Shell)

BOOST_AUTO_TEST_CASE(the_checked_in_scripts_are_current) {
  const Outcome outcome = run(R"sh(
    mkdir bash zsh fish && cp "$STRATFOLD_SOURCE"/completions/{update,meson.build} . &&
    ./update $STRATFOLD_TOOLS && diff -ru "$STRATFOLD_SOURCE/completions" .)sh");
  BOOST_TEST(outcome == Outcome{}, "run `meson compile -C build update-completions`" << outcome);
}

BOOST_AUTO_TEST_CASE(an_unknown_shell_is_refused) {
  const Outcome refusal{"", "strat-pct: --completion 'csh' is unknown; pick one of bash, zsh, fish\n", 2};
  BOOST_TEST(run("strat-pct --completion csh") == refusal);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
