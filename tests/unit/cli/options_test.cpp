// Each type of option reads its value in its own way.
#include <boost/test/unit_test.hpp>

#include "cli/options/parser.hpp"

namespace stratfold::testing {
namespace {

using Words = std::vector<std::string>;

enum class Side : std::uint8_t { left, right };

struct Declared {
  Switch quiet{'q', "quiet", ""};
  Text name{'n', "name", "NAME", ""};
  List items{'i', "items", ""};
  Repeated rule{0, "rule", "RULE", ""};
  Count size{'s', "size", "N", "", 2, 10};
  Choice<Side> side{0, "side", "SIDE", "", {{"right", Side::right}, {"left", Side::left}}};
  Tool tool{.name = "try", .groups = {{"All", {quiet, name, items, rule, size, side}}}};

  Arguments parse(const Words& words) const { return parse_arguments(tool, words); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(options, Declared)

BOOST_AUTO_TEST_CASE(absent_ones_are_empty) {
  const Arguments none = parse({"file"});
  BOOST_TEST((!none.has(quiet) && !none[name] && !none[size] && !none[side]));
  BOOST_TEST((none[items].empty() && none[rule].empty()));
  BOOST_TEST(none.files() == Words{"file"});
}

BOOST_AUTO_TEST_CASE(an_option_that_the_tool_lacks_must_be_listed_as_absent) {
  const Text other{0, "other", "NAME", ""};
  BOOST_CHECK_THROW(parse({}).has(other), std::logic_error);
  BOOST_CHECK_THROW(parse({"-q"})[other], std::logic_error);
  tool.absent = {other};
  BOOST_TEST(!parse({"-q"}).has(other));
  BOOST_CHECK_THROW(parse({"--other=x"}), UsageError);
}

BOOST_AUTO_TEST_CASE(a_foreign_flag_gets_its_own_cure) {
  tool.foreign = {{{"-g", "--group"}, "try --items"}};
  const auto names_items = [](const UsageError& error) {
    return error.diagnostic.cures.front().text == "try --items";
  };
  for (const char* word : {"-g", "-guser", "-qg", "--group", "--group=x"})
    BOOST_CHECK_EXCEPTION(parse({word}), UsageError, names_items);
  BOOST_CHECK_EXCEPTION(parse({"--groups"}), UsageError, std::not_fn(names_items));
}

BOOST_AUTO_TEST_CASE(values_have_their_types) {
  const Arguments given = parse(
      {"-qn", "a,b", "-i", "x,y\\,z", "--items=", "--rule", "p,q", "--rule=r", "-s010", "--side", "right"});
  BOOST_TEST(given.has(quiet));
  BOOST_TEST((given[name] == "a,b"));
  BOOST_TEST(given[items] == (Words{"x", "y,z", ""}));
  BOOST_TEST(given[rule] == (Words{"p,q", "r"}));
  BOOST_TEST((given[size] == 10U));
  BOOST_TEST((given[side] == Side::right));
}

BOOST_AUTO_TEST_CASE(wrong_values_are_refused) {
  for (const char* value : {"1", "11", "-3", "0x3", ""})
    BOOST_CHECK_THROW(parse({"-s", value})[size], UsageError);
  BOOST_CHECK_THROW(parse({"--side", "up"})[side], UsageError);
  BOOST_CHECK_THROW(parse({"-na", "-nb"}), UsageError);
  BOOST_CHECK_NO_THROW(parse({"-na", "-na"}).at_most_one({name, quiet}));
  BOOST_CHECK_THROW(parse({"-na", "-q"}).at_most_one({name, quiet}), UsageError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
