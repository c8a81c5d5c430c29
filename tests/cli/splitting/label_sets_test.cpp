// --multi and --multi-hot.
#include <algorithm>
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// The same sets, spelt in three ways. Label l is in one row of 2l + 3, and rows come in fours with one user.
struct SetTables {
  SetTables(std::size_t rows, Dice& dice) {
    for (std::size_t row = 0; row < rows; ++row) {
      Strings labels;
      std::string flags;
      for (std::size_t label = 0; label < 6; ++label) {
        const bool present = dice.below(2 * label + 3) == 0;
        if (present) labels.push_back(text('l', label));
        flags += ',' + (present ? dice.pick({"1", "1.0", "TRUE"}) : dice.pick({"0", "", "NA", "false"}));
      }
      sets.push_back(labels);
      if (!labels.empty() && dice.below(5) == 0) labels.push_back(labels.front());
      dice.shuffle(labels);
      std::string between_bars;
      std::string array;
      for (const std::string& label : labels) {
        between_bars += (between_bars.empty() ? "" : "|") + label;
        array += text(array.empty() ? "\"" : ",\"", label, '"');
      }
      listed += text(row / 4, ',', between_bars, '\n');
      hot += text(row / 4, flags, '\n');
      json += text("{\"user\":", row / 4, ",\"y\":[", array, "]}\n");
    }
  }

  // The most that a label's counts in two of the folds differ by.
  std::size_t widest_gap(const Strings& fold_of_row, std::size_t folds) const {
    std::map<std::string, std::vector<std::size_t>> counts;
    for (std::size_t row = 0; row < sets.size(); ++row) {
      for (const std::string& label : sets[row])
        ++counts.try_emplace(label, folds).first->second.at(std::stoul(fold_of_row.at(row)) - 1);
    }
    std::size_t gap = 0;
    for (const auto& [label, by_fold] : counts)
      gap = std::max(gap, std::ranges::max(by_fold) - std::ranges::min(by_fold));
    return gap;
  }

  std::vector<Strings> sets;
  std::string listed = "user,y\n";
  std::string hot = "user,l0,l1,l2,l3,l4,l5\n";
  std::string json;
};

const std::string new_values = " | sed '1d; s/.*,//'";

BOOST_FIXTURE_TEST_SUITE(label_sets, Cases)

BOOST_AUTO_TEST_CASE(parts_have_the_sizes_of_no_strata) {
  Dice dice(13);
  for (int trial = 0; trial < 20; ++trial) {
    const SetTables tables(dice.between(7, 90), dice);
    const std::string tool = dice.pick(
        {"strat-fold -k 7", "strat-split -p 33 --round up", "strat-split --part a=3rows,b=0%,c=1/3"});
    const std::string command = text(tool, " -q -H --allow kind --seed ", trial);
    check({{command + " -c y --multi '|'" + new_values + " | sort", tables.listed,
            output(command + " --no-strata" + new_values + " | sort", tables.listed)}});
  }
}

BOOST_AUTO_TEST_CASE(each_label_is_dealt_to_within_a_row_however_it_is_spelt) {
  Dice dice(14);
  for (int trial = 0; trial < 8; ++trial) {
    const SetTables tables(400, dice);
    const std::size_t folds = dice.between(2, 6);
    const std::string fold = text("strat-fold -q --allow kind -k ", folds, " --seed ", trial);
    const std::string parts = output(fold + " -c y --multi '|'" + new_values, tables.listed);
    BOOST_TEST(tables.widest_gap(lines_of(parts), folds) <= 1U);
    check({{"STRATFOLD_CHUNK_BYTES=90 " + fold + " -j 3 -c y --multi '|'" + new_values, tables.listed, parts},
           {fold + " -H -c 2- --multi-hot" + new_values, tables.hot, parts},
           {fold + " -c y --multi , | sed 's/.*://; s/}//'", tables.json, parts}});
  }
}

BOOST_AUTO_TEST_CASE(groups_stay_whole_and_labels_close) {
  Dice dice(15);
  for (int trial = 0; trial < 5; ++trial) {
    const SetTables tables(800, dice);
    const Strings parts =
        lines_of(output(text("strat-fold -q --allow kind -k 4 -c y --multi '|' --keep-together user --seed ",
                             trial, new_values),
                        tables.listed));
    for (std::size_t row = 0; row < parts.size(); ++row) BOOST_TEST_REQUIRE(parts[row] == parts[row / 4 * 4]);
    BOOST_TEST(tables.widest_gap(parts, 4) <= 2U);
    for (const std::string fold : {"1", "2", "3", "4"}) BOOST_TEST(std::ranges::count(parts, fold) == 200);
  }
}

BOOST_AUTO_TEST_CASE(the_empty_set_takes_part_and_a_missing_one_does_not) {
  check({{"strat-split -q -p 100 -c y --multi ';'", "y,x\na;b,1\n,2\nNA,3\n,\n",
          "y,x,split\na;b,1,valid\n,2,valid\nNA,3,NA\n,,valid\n"},
         {"strat-split -p 100 -d none --multi blank", "a b\n\nb\n", "a b\tvalid\n\tvalid\nb\tvalid\n"},
         {"strat-split -p 100 -d none --multi blank", "a b\r\rb\r", "a b\tvalid\r\tvalid\rb\tvalid\r"},
         {"strat-split -p 100 -c a,b --multi-hot", "a,b\n0,0\n,\n", "a,b,split\n0,0,valid\n,,valid\n"}});
}

BOOST_AUTO_TEST_CASE(loose_spellings_are_one_label) {
  check(
      {{"STRATFOLD_CHUNK_BYTES=4 strat-fold -q -k 2 -d none --multi , --loose --allow kind | cut -f2 | sed "
        "2q | sort",
        "Cat\ncat,CAT\n\n\n", "1\n2\n"}});
}

BOOST_AUTO_TEST_CASE(what_cannot_be_evened_out_draws_a_warning) {
  // Every subset of eight rows has a label, so whichever halves are made, one label is all in one.
  std::string table;
  for (int row = 0; row < 8; ++row) {
    for (int label = 0; label < 256; ++label) table += (label >> row & 1) != 0 ? text('l', label, ' ') : "";
    table += '\n';
  }
  check({messages(
      "strat-fold -k 2 -d none --multi blank", table, anything,
      {"warning: ... labels are absent from some fold: ...",
       "warning: since a row's labels go together, ... further off than strat-check allows: ..."})});
}

BOOST_AUTO_TEST_CASE(bad_input_writes_nothing) {
  check({refusal("strat-split -p 50 -c a,b --multi-hot", "a,b\n0,1\n1,2\n", "<stdin>:3: ...'2'..."),
         refusal("strat-split -p 50 -c a,b,a --multi-hot", "a,b\n0,1\n1,0\n", "...'a'...twice..."),
         refusal("strat-split -p 50 -c y --multi ';' --labels a,b", "y,x\na;b,1\na;c,2\n",
                 "<stdin>:3: ...'c'..."),
         refusal("strat-split -q -p 50 -c y --multi ';'", "y,x\nNA,1\n", "...no row has a known label..."),
         refusal("strat-fold -c y --multi ';' --keep-together x", "y,x\n" + repeat("a,1\n", 5),
                 "...1 group cannot...")});
}

BOOST_AUTO_TEST_CASE(other_methods_are_refused) {
  for (const std::string sets : {"--multi , ", "--multi-hot "}) {
    for (const std::string flags : {"--key 1", "--bins 2", "--at-least 1", "--no-strata", "--ties name"})
      check({refusal("strat-split -p 20 " + sets + flags, "a\n", "--...; drop one", 2)});
  }
  check({refusal("strat-fold --multi , --multi-hot", "a\n", "...contradict...", 2),
         refusal("strat-fold --multi , -c 1,2", "a\n", "--multi is for one label column...", 2),
         refusal("strat-fold --multi ab", "a\n", "--multi 'ab'...", 2)});
}

BOOST_AUTO_TEST_CASE(written_lists_are_split_as_their_labels_between_commas_are) {
  Dice dice(7);
  std::string lists = "user,y\n";
  std::string commas = lists;
  for (const Strings& labels : SetTables(120, dice).sets) {
    std::string quoted;
    std::string plain;
    for (const std::string& label : labels) {
      quoted += text(quoted.empty() ? "'" : ", '", label, '\'');
      plain += text(plain.empty() ? "" : ",", label);
    }
    lists += text("1,\"[", quoted, "]\"\n");
    commas += text("1,\"", plain, "\"\n");
  }
  for (const std::string split : {"strat-split -p 30", "strat-fold -k 3"}) {
    BOOST_TEST(output(text(split, " -q -c y --multi list", new_values), lists) ==
               output(text(split, " -q -c y --multi ,", new_values), commas));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
