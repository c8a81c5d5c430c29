// How many rows of each class each part gets.
#include <algorithm>
#include <map>
#include <set>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// Headed "id,y", with classes of very uneven size, and often of the same.
std::string random_table(Dice& dice) {
  Strings rows;
  for (std::size_t label = dice.between(1, 12); label > 0; --label) {
    const std::size_t count = label == 1 ? dice.between(20, 60) : dice.between(1, label % 2 ? 40 : 3);
    for (std::size_t i = 0; i < count; ++i) rows.push_back(text(rows.size(), ",c", label));
  }
  dice.shuffle(rows);
  return "id,y\n" + join_lines(rows);
}

struct Counts {
  explicit Counts(const std::string& split, std::size_t part_column = 2) {
    for (const Strings& row : rows_of(split)) {
      ++cells[row.at(1)][row.at(part_column)];
      ++classes[row[1]];
      ++parts[row[part_column]];
      ++rows;
    }
  }

  void check_floor_or_ceiling() {
    for (const auto& [label, count] : classes) {
      for (const auto& [part, size] : parts) {
        BOOST_TEST(cells[label][part] >= count * size / rows);
        BOOST_TEST(cells[label][part] <= (count * size + rows - 1) / rows);
      }
    }
  }

  std::map<std::string, std::map<std::string, std::size_t>> cells;
  std::map<std::string, std::size_t> classes;
  std::map<std::string, std::size_t> parts;
  std::size_t rows = 0;
};

std::string random_method(Dice& dice) {
  const std::string key = dice.pick({"", " --key id"});
  return text(" -q -c y --seed ", dice.below(1000), key);
}

BOOST_FIXTURE_TEST_SUITE(counts, Cases)

BOOST_AUTO_TEST_CASE(one_held_out_part_gets_the_quotas) {
  Dice dice(2);
  for (int trial = 0; trial < 60; ++trial) {
    const std::string table = random_table(dice);
    const bool by_share = trial % 2 == 0;
    std::string query = by_share ? " -p " + dice.pick({"0", "12.5", "1/3", "50", "90", "100"})
                                 : text(" -m ", dice.below(rows_of(table).size() + 1));
    if (by_share) query += dice.pick({"", " --round up", " --round nearest"});
    query += dice.pick({"", "", " --at-least 1", " --at-least 2"});
    BOOST_TEST_INFO_SCOPE("trial " << trial << ":" << query);
    const Outcome quotas = run(text(by_share ? "strat-pct" : "strat-count", " -q -c y -N", query), table);
    const std::string split = "strat-split" + random_method(dice) + query;
    if (quotas.status != 0) {
      check({refusal(split, table, "...--at-least")});
      continue;
    }
    Counts counts(output(split, table));
    for (const std::string& line : lines_of(quotas.out)) {
      const Strings fields = cut(line, '\t');
      BOOST_TEST(text(counts.classes[fields.at(1)]) == fields.at(2));
      BOOST_TEST(text(counts.cells[fields[1]]["valid"]) == fields.at(3));
    }
  }
}

BOOST_AUTO_TEST_CASE(several_parts_have_exact_sizes_and_rounded_shares) {
  Dice dice(3);
  for (int trial = 0; trial < 80; ++trial) {
    const std::string table = random_table(dice);
    const std::size_t rows = rows_of(table).size();
    std::string command = "strat-split" + random_method(dice);
    command += " --allow empty" + dice.pick({"", " --ties seed"});
    std::map<std::string, std::size_t> sizes;
    for (std::size_t part = dice.between(2, 6); part > 0; --part) {
      const std::size_t percent = dice.below(17);
      const std::size_t size = sizes[text('p', part)] = rows * percent / 100;
      command += text(" --part p", part, '=', part % 2 ? text(percent, '%') : text(size, "rows"));
    }
    BOOST_TEST_INFO_SCOPE("trial " << trial << ": " << command);
    Counts counts(output(command, table));
    BOOST_TEST_REQUIRE(counts.rows == rows);
    for (const auto& [part, size] : sizes) BOOST_TEST(counts.parts[part] == size);
    counts.check_floor_or_ceiling();
  }
}

BOOST_AUTO_TEST_CASE(at_least_serves_train_and_then_the_parts_in_order) {
  Dice dice(4);
  const Strings serving_order{"train", "z", "a"};
  for (int trial = 0; trial < 50; ++trial) {
    const std::string table = random_table(dice);
    const std::size_t at_least = dice.between(1, 2);
    const auto due = [&](std::size_t count, std::size_t turn) {
      return std::min(at_least, count - std::min(count, turn * at_least));
    };
    std::size_t sizes[3] = {0, dice.below(6), dice.below(6)};
    for (const auto& [label, count] : Counts(table, 1).classes) {
      for (std::size_t turn = 1; turn < 3; ++turn) sizes[turn] += due(count, turn);
    }
    const std::string command = text("strat-split", random_method(dice), " --at-least ", at_least,
                                     " --part z=", sizes[1], "rows,a=", sizes[2], "rows");
    BOOST_TEST_INFO_SCOPE("trial " << trial << ": " << command);
    Counts counts(output(command, table));
    BOOST_TEST(counts.parts["z"] == sizes[1]);
    BOOST_TEST(counts.parts["a"] == sizes[2]);
    for (const auto& [label, count] : counts.classes) {
      for (std::size_t turn = 0; turn < 3; ++turn)
        BOOST_TEST(counts.cells[label][serving_order[turn]] >= due(count, turn));
    }
  }
}

BOOST_AUTO_TEST_CASE(folds_and_their_classes_differ_by_at_most_one) {
  Dice dice(5);
  for (int trial = 0; trial < 50; ++trial) {
    const std::string table = random_table(dice);
    const std::size_t folds = trial % 10 == 0 ? rows_of(table).size() : dice.between(2, 20);
    const std::string command = text("strat-fold --repeats 2 -k ", folds, random_method(dice));
    BOOST_TEST_INFO_SCOPE("trial " << trial << ": " << command);
    const std::string split = output(command, table);
    const auto check_even = [&](std::map<std::string, std::size_t>& by_fold, std::size_t total) {
      bool even = true;
      for (std::size_t fold = 1; fold <= folds; ++fold)
        even = even && by_fold[text(fold)] >= total / folds && by_fold[text(fold)] <= total / folds + 1;
      BOOST_TEST(even);
      BOOST_TEST(by_fold.size() == folds);
    };
    for (Counts counts : {Counts(split, 2), Counts(split, 3)}) {
      check_even(counts.parts, counts.rows);
      for (const auto& [label, count] : counts.classes) check_even(counts.cells[label], count);
    }
  }
}

BOOST_AUTO_TEST_CASE(bins_cut_by_mid_rank) {
  Dice dice(6);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<std::size_t> values(dice.between(30, 100));
    std::string table = "id,y\n";
    for (std::size_t& value : values) {
      value = dice.below(trial % 2 ? 8 : 500);
      table += text("0,", value, dice.pick({"", ".0", "0e-1"}), '\n');
    }
    const std::size_t bins = dice.between(1, 7);
    const auto rows = rows_of(output(text("strat-split -q -c y -p 30 --bins ", bins), table));
    BOOST_TEST_REQUIRE(rows.size() == values.size());
    std::string binned = "id,y,split\n";
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::size_t twice_rank = 0;
      for (const std::size_t other : values) twice_rank += other < values[i] ? 2U : other == values[i];
      binned += text("0,", bins * twice_rank / (2 * values.size()), ',', rows[i].at(2), '\n');
    }
    Counts counts(binned);
    BOOST_TEST(counts.parts["valid"] == values.size() * 3 / 10);
    counts.check_floor_or_ceiling();
  }
}

BOOST_AUTO_TEST_CASE(groups_stay_whole_and_no_part_stays_empty) {
  Dice dice(7);
  for (int trial = 0; trial < 20; ++trial) {
    const std::size_t groups = dice.between(3, trial % 2 ? 5 : 30);
    std::string table = "group,y\n";
    for (std::size_t group = 0; group < groups; ++group) {
      for (std::size_t row = dice.between(1, group % 3 ? 3 : 60); row > 0; --row)
        table += text(group, ',', dice.pick({"a", "a", "b", "c"}), '\n');
    }
    const std::string tool = dice.pick({"strat-fold -k 3", "strat-split --part a=1rows,b=1/3"});
    const std::string split = output(text(tool, " -q -c y --keep-together group --seed ", trial), table);
    std::set<std::pair<std::string, std::string>> placed;
    for (const Strings& row : rows_of(split)) placed.emplace(row.at(0), row.at(2));
    BOOST_TEST(placed.size() == groups);
    BOOST_TEST(Counts(split).parts.size() == 3U);
  }
}

BOOST_AUTO_TEST_CASE(a_row_whose_key_is_missing_is_on_its_own) {
  check({{"strat-fold -c y -k 4 --keep-together g --allow unchecked | cut -d, -f3 | sort",
          "g,y\n,a\n,a\nNA,a\nNA,a\n", "1\n2\n3\n4\nfold\n"}});
}

BOOST_AUTO_TEST_CASE(groups_that_cannot_be_balanced_draw_a_warning) {
  check({messages("strat-fold -c y -k 2 --keep-together y > /dev/null", "y\na\na\na\na\nb\nb\nb\nb\n", "",
                  {"warning: 2 classes are absent...", "warning: ...strat-check..."})});
}

BOOST_AUTO_TEST_CASE(groups_that_miss_a_size_by_far_draw_a_warning) {
  const std::string four_groups = "for g in A B C D; do seq -f \"%g,$g\" 25; done | ";
  const std::string flags = " --no-strata --no-header --keep-together 2 > /dev/null";
  check({warning(four_groups + "strat-split -p 5" + flags, "", "", "...valid has 25 rows instead of 5...")});
  check(
      {warning(four_groups + "strat-fold -k 3" + flags, "", "", "...fold ...has 50 rows instead of 34...")});
  check({{four_groups + "strat-split -p 20" + flags, "", ""}});
  check({{four_groups + "strat-fold -k 4" + flags, "", ""}});
}

BOOST_AUTO_TEST_CASE(a_part_that_rounding_empties_is_in_doubt) {
  write("t", "a\na\na\na\n");
  check({doubt("strat-split --part test=2%,valid=50% t", "", "...none for test...--round up", "empty")});
  check({doubt("strat-split -p 90 --round up t", "", "...none for train...drop --round", "empty")});
  check({{"strat-split -p 0 --only valid t", "", ""}});
  check({{"strat-split -p 100 --only train t", "", ""}});
}

BOOST_AUTO_TEST_CASE(a_key_that_most_rows_share_is_in_doubt) {
  const std::string split = " | strat-split -c 1 --no-header --key 2 -p 50 > /dev/null";
  check(
      {doubt("(seq -f a,%g 4; seq 6 | sed 's/.*/a,/')" + split, "", "...6 of 10 rows...--key...", "parted")});
  check({{"(seq -f a,%g 5; seq 5 | sed 's/.*/a,/')" + split, "", ""}});
}

BOOST_AUTO_TEST_CASE(an_absent_class_draws_a_warning) {
  write("t", "a\na\na\na\na\na\na\na\nb\nb\n");
  const std::string held_out = " t --only valid";
  check({warning("strat-split -p 20" + held_out, "", "a\na\n", "...'b'...--at-least...")});
  check({{"strat-split -p 20 --at-least 1" + held_out, "", "a\nb\n"}});
  check({warning("strat-fold -k 3 t > /dev/null", "", "", "...'b'...-k...")});
}

BOOST_AUTO_TEST_CASE(shares_that_total_all_rows_name_the_rest) {
  write("t", "a\na\na\n");
  const std::string column = " t | cut -f2 | sort | xargs";
  check({{"strat-split --part x=50%,train=50%" + column, "", "train train x\n"}});
  check({{"strat-split --part y=50%,x=50%" + column, "", "x y y\n"}});
  check({{"strat-split -m 1 --rest fit" + column, "", "fit fit valid\n"}});
}

BOOST_AUTO_TEST_CASE(sizes_that_the_rows_cannot_meet_are_errors) {
  write("t", "a\na\nb\nb\n");
  check({refusal("strat-split -m 5 t", "", "...0 to 4...")});
  check({refusal("strat-split -m 1 --at-least 1 t", "", "...hold out 2 rows...--at-least...")});
  check({refusal("strat-fold -k 5 t", "", "...-k...")});
  check({refusal("strat-fold -k 3 --keep-together 1 t", "", "...2 groups...")});
  check({refusal("strat-split -q -p 50", "NA\n", "...known label...")});
}

BOOST_AUTO_TEST_CASE(wrong_command_lines_are_refused) {
  check({
      refusal("strat-split -c 1", "", "no size is given...", 2),
      refusal("strat-split -p 20 -m 1", "", "--percent and --size contradict...", 2),
      refusal("strat-split -p 0.2", "", "-p '0.2' could be a share or a percentage...", 2),
      refusal("strat-split -p 101", "", "-p '101' is not a percentage from 0 to 100...", 2),
      refusal("strat-split --part test=15", "", "the size '15' has no unit...", 2),
      refusal("strat-split --part a=60%,b=60%", "", "the parts total more than 100%...", 2),
      refusal("strat-split --part a=1%,a=2%", "", "two parts have the name 'a'...", 2),
      refusal("strat-split --part a.b=1%", "", "'a.b' cannot name a part...", 2),
      refusal("strat-split --part NA=1%", "", "'NA' stands for rows that are in no part...", 2),
      refusal("strat-split --part unlabelled=1%", "", "'unlabelled' stands for rows that are in no part...",
              2),
      refusal("strat-split -p 20 --only test", "", "there is no part 'test'...", 2),
      refusal("strat-split -p 20 --only valid -o out", "", "--only and --output contradict...", 2),
      refusal("strat-split -p 20 --key 1 --keep-together 1", "", "--key and --keep-together contradict...",
              2),
      refusal("strat-split -p 20 --no-strata -c 1", "", "--no-strata and --column contradict...", 2),
      refusal("strat-split -p 20 --bins 0", "", "--bins '0' is not possible...", 2),
      refusal("strat-split -p 20 --force", "", "--force is for the files of -o...", 2),
  });
  check({
      refusal("strat-fold -k 1", "", "--folds '1' is not possible...", 2),
      refusal("strat-fold -k 10001", "", "--folds '10001' is not possible...", 2),
      refusal("strat-fold --repeats 0", "", "--repeats '0' is not possible...", 2),
      refusal("strat-fold --repeats 2 -o out", "", "--repeats does not work with --output...", 2),
      refusal("strat-fold --only 6", "", "there is no part '6'...", 2),
      refusal("strat-fold --seed -1", "", "--seed '-1' is not possible...", 2),
  });
}

BOOST_AUTO_TEST_CASE(the_group_flags_of_other_tools_lead_to_keep_together) {
  for (const std::string command :
       {"strat-split -p 20 -g u", "strat-fold --group u", "strat-fold --group-by=u"})
    check({refusal(command, "", "unknown option ...; use --keep-together ...", 2)});
}

BOOST_AUTO_TEST_CASE(equal_keys_in_two_parts_are_in_doubt) {
  const std::string split = "strat-split -c y --key k -p 50 > /dev/null";
  const std::string message =
      "1 key has rows in more than one part, ...; use --keep-together in place of --key...";
  std::string distinct = "k,y\n";
  for (int key = 0; key < 2000; ++key) distinct += text(key, ",a\n");
  check({
      doubt(split, "k,y\nann,a\nann,a\n", message, "parted"),
      {split, "k,y\nann,a\nann,a\nbob,a\nbob,a\n", ""},
      {split, "k,y\nNA,a\nNA,a\n", ""},
      {split, distinct, ""},
  });
  // The rows of a key may be of two classes. The audit finds as many keys as the doubt counts.
  for (int key = 0; key < 400; ++key) distinct += text(key, ",b\n");
  const Outcome parted = run("strat-split -c y --key k -p 20 --allow parted", distinct);
  const Strings audit = cut(run("strat-check -c y --in split --keep-together k", parted.out).err, ' ');
  BOOST_TEST(refused(run("strat-split -c y --key k -p 20", distinct), 1,
                     {": " + audit.at(1) + " keys have rows in more than one part"}));
}

BOOST_AUTO_TEST_CASE(classes_of_one_row_are_in_doubt_where_names_decide) {
  output("seq -f img%03g.jpg 100 > paths");
  const std::string split = "strat-split -p 2 --only valid paths";
  const std::string absent = "warning: 100 classes are absent...";
  check(
      {doubt(split, "",
             "most classes have one row, such as 'img001.jpg', ...; pass --no-strata...--ties seed", "ties"),
       doubt("seq 100 | strat-split -p 2", "", "most classes have one row...; pass --bins...", "ties"),
       messages(split + " --seed 2 --ties name", "", "img001.jpg\nimg002.jpg\n", {absent}),
       messages(split + " --ties seed", "", anything, {absent}),
       warning("strat-fold paths", "", anything, "100 classes are absent...--no-strata..."),
       {"strat-split -p 100 paths", "", anything}});
  BOOST_TEST(output(split + " --no-strata") != output(split + " --no-strata --seed 2"));
}

// Urns for so many classes and repeats would outgrow the rows, and their parts outgrow one band.
BOOST_AUTO_TEST_CASE(a_repeat_is_the_same_however_many_follow) {
  output("(echo id,y; seq 20000 | awk '{ print $1 \",c\" $1 % 1000 }'; echo 0,NA) > t.csv");
  const std::string fold = "strat-fold -q -c y t.csv --repeats ";
  check({{fold + "850 | cut -d, -f1-22 | cksum", "", output(fold + "20 | cksum")}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
