// Which rows a part gets: fair odds, and no regard for row order or growth where that is promised.
#include <cmath>
#include <cstdlib>
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// A chi-square test. The bound is Wilson and Hilferty's for four standard deviations, which fair odds pass
// in all but 3 of 100,000 samples; the seeds are fixed, so it never fails by chance.
void check_equally_likely(const Strings& draws, std::size_t outcomes) {
  std::map<std::string, double> times;
  for (const std::string& draw : draws) ++times[draw];
  BOOST_TEST_REQUIRE(times.size() == outcomes);
  const double expected = static_cast<double>(draws.size()) / static_cast<double>(outcomes);
  double chi_square = 0;
  for (const auto& [draw, count] : times) chi_square += (count - expected) * (count - expected) / expected;
  const double freedom = static_cast<double>(outcomes - 1);
  const double variance = 2 / (9 * freedom);
  BOOST_TEST(chi_square < freedom * std::pow(1 - variance + 4 * std::sqrt(variance), 3));
}

// Each column after the first two, read downwards.
Strings repeats_of(const std::string& split) {
  Strings repeats;
  for (const Strings& row : rows_of(split)) {
    repeats.resize(row.size() - 2);
    for (std::size_t i = 0; i < repeats.size(); ++i) repeats[i] += row[i + 2];
  }
  return repeats;
}

Strings random_rows(std::size_t first_id, std::size_t count, Dice& dice) {
  Strings rows;
  for (std::size_t id = first_id; id < first_id + count; ++id) {
    const std::string user = dice.below(20) == 0 ? "" : text('u', dice.below(40));
    rows.push_back(text(id, ',', user, ',', dice.pick({"a", "a", "a", "b", "b", "c"})));
  }
  return rows;
}

const std::string header = "id,user,y\n";

std::map<std::string, std::string> parts_by_id(const std::string& split) {
  std::map<std::string, std::string> parts;
  for (const Strings& row : rows_of(split)) parts[row.front()] = row.back();
  return parts;
}

BOOST_FIXTURE_TEST_SUITE(chance, Cases)

BOOST_AUTO_TEST_CASE(every_split_is_equally_likely_over_seeds) {
  write("t.csv", "id,y\n1,a\n2,b\n3,a\n4,b\n5,a\n6,b\n");
  const std::string splits = output(
      "for seed in {0..299}; do strat-split -c y -m 2 --seed $seed --only valid t.csv; done"
      " | paste - - -");
  check_equally_likely(lines_of(splits), 3 * 3);
}

BOOST_AUTO_TEST_CASE(every_way_to_fill_several_parts_is_equally_likely_over_classes) {
  const std::size_t classes = 3000;
  std::string table = "id,y\n";
  for (std::size_t id = 0; id < classes * 5; ++id) table += text(id, ",c", id % classes, '\n');
  for (const std::string method : {"", " --key id"}) {
    const auto rows = rows_of(output("strat-split -c y --part a=20%,b=40%" + method, table));
    Strings draws(classes);
    for (std::size_t id = 0; id < rows.size(); ++id) draws[id % classes] += rows[id].back();
    check_equally_likely(draws, 5 * 6);
  }
}

BOOST_AUTO_TEST_CASE(every_folding_is_equally_likely_over_repeats) {
  for (const std::string method : {"", " --key id"}) {
    const std::string fold = "strat-fold -q -c y -k 2 --repeats 4000" + method;
    check_equally_likely(repeats_of(output(fold, "id,y\n1,a\n2,b\n3,a\n4,a\n5,b\n6,a\n")), 6 * 2);
    // Either fold may get the spare row of a class.
    check_equally_likely(repeats_of(output(fold, "id,y\n1,a\n2,b\n3,a\n4,a\n")), 3 * 2);
  }
}

BOOST_AUTO_TEST_CASE(repeats_are_independent) {
  const Strings repeats = repeats_of(output("strat-fold -c y -k 3 --repeats 4000", "id,y\n1,a\n2,a\n3,a\n"));
  Strings pairs;
  for (std::size_t i = 0; i + 1 < repeats.size(); i += 2) pairs.push_back(repeats[i] + repeats[i + 1]);
  check_equally_likely(pairs, 6 * 6);
}

BOOST_AUTO_TEST_CASE(ties_go_by_name_or_by_seed) {
  write("t", "3\n1\n2\n");
  const auto held_out = [&](const std::string& flags) {
    return lines_of(output("for seed in {1..45}; do strat-split -q -m 1 --only valid --seed $seed t " +
                           flags + "; done"));
  };
  BOOST_TEST(held_out("--allow ties") == Strings(45, "1"));
  BOOST_TEST(held_out("--bins 3 --ties name") == Strings(45, "1"));
  check_equally_likely(held_out("--ties seed"), 3);
  check_equally_likely(held_out("--bins 3"), 3);
}

BOOST_AUTO_TEST_CASE(large_and_small_groups_are_held_out_alike) {
  // Half the rows are in groups of four and half alone, so a fifth can be made up of any mix of the two.
  std::string table = "user,y\n";
  for (std::size_t row = 0; row < 200; ++row) table += text("large", row / 4, ",a\nsmall", row, ",a\n");
  write("t.csv", table);
  const int large_rows = std::stoi(output(
      "for seed in {1..10}; do strat-split -c y -p 20 --keep-together user --only valid --seed $seed t.csv;"
      " done | grep -c large"));
  BOOST_TEST(std::abs(large_rows - 400) <= 60);
}

BOOST_AUTO_TEST_CASE(keys_and_groups_ignore_row_order) {
  Dice dice(8);
  for (const std::string tool : {"strat-split -p 20", "strat-split --part a=10%,b=1/3", "strat-fold -k 4"}) {
    for (const std::string method : {"--key id", "--key user,id", "--keep-together user"}) {
      const std::string command = text(tool, " -q -c y ", method, " --seed ", dice.below(1000));
      Strings rows = random_rows(0, 300, dice);
      const auto before = parts_by_id(output(command, header + join_lines(rows)));
      dice.shuffle(rows);
      const std::string tuned = "STRATFOLD_CHUNK_BYTES=100 " + command + " -j 3";
      BOOST_CHECK_MESSAGE((parts_by_id(output(tuned, header + join_lines(rows))) == before), command);
    }
  }
}

BOOST_AUTO_TEST_CASE(equal_keys_rank_by_position) {
  check({{"strat-split -q -c y --key y --allow parted --part b=1rows,a=1rows", "y\nx\nx\nx\n",
          "y\tsplit\nx\tb\nx\ta\nx\ttrain\n"}});
}

BOOST_AUTO_TEST_CASE(one_percent_more_rows_move_under_one_percent_of_the_keys) {
  Dice dice(9);
  const std::string old_rows = join_lines(random_rows(0, 10'000, dice));
  const std::string new_rows = join_lines(random_rows(10'000, 100, dice));
  for (const std::string tool : {"strat-split -p 20", "strat-split --part a=10%,b=10%", "strat-fold -k 5"}) {
    const std::string command = tool + " -c y --key id";
    const auto after = parts_by_id(output(command, header + new_rows + old_rows));
    std::size_t moved = 0;
    for (const auto& [id, part] : parts_by_id(output(command, header + old_rows)))
      moved += after.at(id) != part;
    BOOST_CHECK_MESSAGE(moved < 100U, tool << " moved " << moved);
  }
}

BOOST_AUTO_TEST_CASE(a_part_added_at_the_end_leaves_the_others) {
  Dice dice(10);
  const std::string table = header + join_lines(random_rows(0, 2000, dice));
  const auto after = parts_by_id(output("strat-split -c y --key id --part test=10%,valid=20%", table));
  std::size_t moved = 0;
  for (const auto& [id, part] : parts_by_id(output("strat-split -c y --key id --part test=10%", table)))
    moved += (part == "test") != (after.at(id) == "test");
  BOOST_TEST(moved <= 3U);  // one for each class, by rounding
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
