// --stable: no row ever moves.
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class StableSplits : public Cases {
 public:
  // Rows of "id,user,y", of which some have no user.
  static Strings visits(std::size_t first_id, std::size_t count, Dice& dice) {
    Strings rows;
    for (std::size_t id = first_id; id < first_id + count; ++id) {
      const std::string user = dice.below(10) == 0 ? dice.pick({"", "NA"}) : text('u', dice.below(count));
      rows.push_back(text(id, ',', user, ',', dice.pick({"a", "a", "b"})));
    }
    return rows;
  }

  // All that is added to each row, by its id.
  std::map<std::string, Strings> parts_of(const std::string& command, const Strings& rows) const {
    std::map<std::string, Strings> parts;
    for (const Strings& row :
         rows_of(output(command + " -q -c y --stable", "id,user,y\n" + join_lines(rows))))
      parts[row.at(0)].assign(row.begin() + 3, row.end());
    BOOST_TEST_REQUIRE(parts.size() == rows.size());
    return parts;
  }
};

BOOST_FIXTURE_TEST_SUITE(stable, StableSplits)

BOOST_AUTO_TEST_CASE(no_row_moves_when_rows_come_go_or_change_places) {
  Dice dice(11);
  for (int trial = 0; trial < 30; ++trial) {
    std::string command =
        dice.pick({"strat-split -p 20", "strat-split --part a=1/7,b=30%", "strat-fold -k 4 --repeats 3"});
    command += dice.pick({" --key id", " --key user", " --keep-together user", " --keep-together user,y"});
    command += text(" --seed ", dice.below(1000));
    Strings rows = visits(0, 200, dice);
    const auto before = parts_of(command, rows);
    dice.shuffle(rows);
    rows.resize(dice.between(1, 200));
    for (const std::string& row : visits(200, dice.below(300), dice)) rows.push_back(row);
    dice.shuffle(rows);
    for (const auto& [id, parts] : parts_of("STRATFOLD_CHUNK_BYTES=100 " + command + " -j 3", rows)) {
      if (before.contains(id)) BOOST_REQUIRE_MESSAGE(parts == before.at(id), command << " moved row " << id);
    }
  }
}

BOOST_AUTO_TEST_CASE(equal_keys_share_a_part_and_missing_ones_go_by_content) {
  const std::string folds =
      " | strat-fold -q --no-strata --no-header --stable --key 2 -k 3 | cut -d, -f3 | sort -u | xargs";
  check({{"seq -f %g,k 99" + folds + " | wc -w", "", "1\n"},
         {"seq -f %g, 99" + folds, "", "1 2 3\n"},
         {"seq 99 | sed s/.*/x,/" + folds + " | wc -w", "", "1\n"}});
}

BOOST_AUTO_TEST_CASE(a_part_added_at_the_end_takes_only_from_the_rest) {
  Dice dice(12);
  const Strings rows = visits(0, 500, dice);
  const auto before = parts_of("strat-split --key id --part a=20%", rows);
  for (const std::string more : {"b=10%", "b=1/3,c=5%", "b=80%", "train=80%"}) {
    for (const auto& [id, part] : parts_of("strat-split --key id --part a=20%," + more, rows))
      BOOST_REQUIRE_MESSAGE((part.at(0) == "a") == (before.at(id).at(0) == "a"), more);
  }
}

// Each bound is four standard deviations.
BOOST_AUTO_TEST_CASE(sizes_are_right_on_average_and_a_part_can_be_folded) {
  output("(echo id; seq 10000) | strat-split -q -H --no-strata --key id --stable -p 20 --only valid > valid");
  const Strings sizes = lines_of(
      output("strat-fold -q --no-strata --key id --stable -k 4 valid | sed 1d | cut -f2 | sort | uniq -c"));
  BOOST_TEST_REQUIRE(sizes.size() == 4U);
  for (const std::string& size : sizes) BOOST_TEST(std::abs(std::stoi(size) - 500) < 88);
  BOOST_TEST(std::abs(static_cast<int>(rows_of(read("valid")).size()) - 2000) < 160);
}

BOOST_AUTO_TEST_CASE(splitting_a_part_again_takes_another_seed) {
  const std::string split = "strat-split -H --no-strata --key id --stable -p 20 ";
  output("(echo id; seq 5000) | " + split + "--only train > train");
  check({doubt(split + "train", "", "of ... rows, none falls in valid; use another --seed...", "empty"),
         // Ten keys are expected of fifty, however many rows they have.
         doubt("head -51 train | " + split, "", "of 50 rows, none falls in valid...", "empty"),
         {"(head -50 train; sed -n 2,50p train) | " + split + "-q --only valid", "", "id\n"}});
  BOOST_TEST(rows_of(output(split + "--only valid --seed 1 train")).size() > 700U);
}

BOOST_AUTO_TEST_CASE(too_few_rows_are_no_error) {
  const std::string fold = "strat-fold -c y --stable --keep-together g";
  check({{fold + " 2>&1 > /dev/null | grep -c 'none falls in fold'", "g,y\n1,a\n", "1\n"},
         {fold + " --allow empty", "g,y\n", "g,y,fold\n"},
         doubt(fold, "", "<stdin>: no row has a known label...", "empty")});
}

BOOST_AUTO_TEST_CASE(what_needs_all_the_rows_is_refused) {
  for (const std::string flags :
       {"-m 1", "--part a=1%,b=1rows", "-p 20 --bins 2", "-p 20 --at-least 1", "-p 20 --round up",
        "-p 20 --ties seed", "-p 20 --multi ,", "-p 20 --multi-hot"})
    check({refusal("strat-split --stable --keep-together 1 " + flags, "a\n", "...--stable...", 2)});
  check({refusal("strat-fold --stable", "a\n", "--stable needs a key; ...--key...", 2)});
}

BOOST_AUTO_TEST_CASE(a_part_may_take_all_the_rows) {
  const std::string split = "strat-split -q --no-strata --stable --key k ";
  check({{split + "-p 100 --only valid", "k\n1\n2\n3\n", "k\n1\n2\n3\n"},
         {split + "--part a=100%,b=0%,train=0% --only a", "k\n1\n2\n3\n", "k\n1\n2\n3\n"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
