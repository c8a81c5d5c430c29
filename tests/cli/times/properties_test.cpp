// What must hold of any cut by time, on seeded random panels.
#include <algorithm>
#include <map>

#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

constexpr int panel_hours = 24 * 28;

// Rows of "id,hour,t" with many ties. `t` is that hour of February 1960, in one of three zones.
Strings random_panel(Dice& dice) {
  Strings rows;
  for (std::size_t id = 0, count = dice.between(400, 600); id < count; ++id) {
    const int hour = 24 + 3 * static_cast<int>(dice.below((panel_hours - 24) / 3));
    const int ahead = 5 * static_cast<int>(dice.below(3));
    const int local = hour + ahead;
    rows.push_back(text(id, ',', hour, ",1960-02-", local / 24 < 9 ? "0" : "", local / 24 + 1,
                        local % 24 < 10 ? "T0" : "T", local % 24, ahead < 10 ? ":00+0" : ":00+", ahead));
  }
  return rows;
}

std::string as_panel(const Strings& rows) {
  return "id,hour,t\n" + join_lines(rows);
}

struct Cutting {
  std::string command;
  int gap_hours;
  Strings columns;
};

Cutting random_cutting(Dice& dice) {
  const int gap = static_cast<int>(dice.below(3) * dice.below(12));
  const std::string flags = text(" -q --allow zone -t t --gap ", gap, "h ");
  if (dice.below(2) == 0) {
    return {"time-split" + flags +
                dice.pick({"-p 20", "-m 33", "--part valid=4days,test=50h", "--part valid=1/5,test=40rows",
                           "--part valid=from:1960-02-10T12:00Z,test=from:1960-02-20T00:00-03:00"}),
            gap,
            {"split"}};
  }
  return {"time-fold -k 3" + flags + dice.pick({"", "--horizon 3days", "--horizon 45rows"}) +
              dice.pick({"", " --window 5days", " --window 10%"}),
          gap,
          {"fold1", "fold2", "fold3"}};
}

BOOST_FIXTURE_TEST_SUITE(time_properties, Shell)

BOOST_AUTO_TEST_CASE(parts_follow_each_other_and_equal_times_share_one) {
  Dice dice(41);
  for (int trial = 0; trial < 25; ++trial) {
    const Cutting cutting = random_cutting(dice);
    BOOST_TEST_INFO_SCOPE(cutting.command);
    const std::vector<Strings> rows = rows_of(output_of(run(cutting.command, as_panel(random_panel(dice)))));
    for (std::size_t round = 0; round < cutting.columns.size(); ++round) {
      std::map<int, std::string> part_of_hour;
      std::map<std::string, std::vector<int>> hours;
      for (const Strings& row : rows) {
        const std::string& part = row.at(3 + round);
        BOOST_TEST_REQUIRE(part_of_hour.emplace(std::stoi(row[1]), part).first->second == part);
        hours[part].push_back(std::stoi(row[1]));
      }
      const auto precedes = [&](const char* earlier, const char* later) {
        return std::ranges::max(hours.at(earlier)) < std::ranges::min(hours.at(later)) - cutting.gap_hours;
      };
      BOOST_TEST(precedes("train", "valid"));
      if (hours.contains("test")) BOOST_TEST(precedes("valid", "test"));
    }
  }
}

BOOST_AUTO_TEST_CASE(neither_order_nor_threads_change_a_part) {
  Dice dice(42);
  for (int trial = 0; trial < 15; ++trial) {
    const Cutting cutting = random_cutting(dice);
    BOOST_TEST_INFO_SCOPE(cutting.command);
    Strings rows = random_panel(dice);
    const std::string once = output_of(run(cutting.command + " -j 1 | sort", as_panel(rows)));
    dice.shuffle(rows);
    BOOST_TEST(run("cat | STRATFOLD_CHUNK_BYTES=500 " + cutting.command + " -j 3 | sort", as_panel(rows)) ==
               printed(once));
  }
}

// The times are so close that most share a bucket of the outline, and the more so beside a far one.
BOOST_AUTO_TEST_CASE(spans_in_rows_are_those_of_a_sorted_list) {
  Dice dice(44);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<std::size_t> times{dice.below(3) * dice.below(300'000)};
    while (times.size() < 3000) times.push_back(dice.below(4000));
    std::string table;
    for (const std::size_t time : times) table += text(time, '\n');
    std::ranges::sort(times);
    const auto back = [&](std::size_t end, std::size_t rows) {
      return static_cast<std::size_t>(std::ranges::lower_bound(times, times[end - rows]) - times.begin());
    };
    const std::size_t horizon = dice.between(20, 400);
    const std::size_t gap = dice.between(1, 200);
    const std::size_t window = dice.between(1, 900);
    std::string plan;
    for (std::size_t fold = 1; fold <= 3; ++fold) {
      const std::size_t cut = back(times.size(), (4 - fold) * horizon);
      const std::size_t end = fold == 3 ? times.size() : back(times.size(), (3 - fold) * horizon);
      const std::size_t until = back(cut, gap);
      const std::size_t from = back(until, window);
      plan += text(fold, "\ttrain\t", until - from, '\t', times[from], '\t', times[until - 1], '\n');
      plan += text(fold, "\tvalid\t", end - cut, '\t', times[cut], '\t', times[end - 1], '\n');
    }
    BOOST_TEST(run(text("STRATFOLD_CHUNK_BYTES=2000 time-fold -j 3 -k 3 --plan -N --horizon ", horizon,
                        "rows --gap ", gap, "rows --window ", window, "rows"),
                   table) == printed(plan));
  }
}

BOOST_AUTO_TEST_CASE(a_step_equal_to_the_horizon_changes_nothing) {
  Dice dice(46);
  for (const std::string horizon : {"45rows", "7%", "3days", "50h"}) {
    const std::string table = as_panel(random_panel(dice));
    const std::string folds =
        "time-fold -q --allow zone -t t -k 3 --gap 5rows --window 4days --horizon " + horizon;
    BOOST_TEST(run(text(folds, " --step ", horizon), table) == printed(output_of(run(folds, table))));
  }
}

// So many folds that a chunk is written a run of rows at a time.
BOOST_AUTO_TEST_CASE(the_files_of_many_folds_hold_the_rows_of_their_columns) {
  Dice dice(47);
  write("t.csv", as_panel(random_panel(dice)));
  const std::string folds =
      "time-fold -q --allow zone -t t -k 300 --horizon 2days --step 1h --window 30rows t.csv ";
  const std::vector<Strings> rows = rows_of(output_of(run(folds + "-o f && " + folds)));
  for (const std::size_t fold : {1U, 2U, 150U, 300U}) {
    for (const char* part : {"train", "valid"}) {
      Strings wanted;
      for (const Strings& row : rows) {
        if (row.at(2 + fold) == part) wanted.push_back(text(row[0], ',', row[1], ',', row[2]));
      }
      BOOST_TEST(read(text("f/", part, '-', fold, ".csv")) == as_panel(wanted));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_audit_passes_every_cut_and_no_random_split) {
  Dice dice(43);
  for (int trial = 0; trial < 15; ++trial) {
    const Cutting cutting = random_cutting(dice);
    BOOST_TEST_INFO_SCOPE(cutting.command);
    write("t.csv", as_panel(random_panel(dice)));
    const std::string audit = text("strat-check -q -t t --gap ", cutting.gap_hours, "h > /dev/null ");
    for (const std::string& column : cutting.columns)
      BOOST_TEST(run(text(cutting.command, " t.csv | ", audit, "--in ", column)) == printed(""));
    const char* const files = cutting.columns.size() == 1 ? "out/*" : "out/*-2.csv";
    BOOST_TEST(run(text("rm -rf out; ", cutting.command, " -o out t.csv && ", audit, files)) == printed(""));
    BOOST_TEST(refused(
        run(text("strat-split -H --no-strata -p 20 --seed ", trial, " t.csv | ", audit, "--in split")), 3,
        {"'train'", "'valid'"}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
