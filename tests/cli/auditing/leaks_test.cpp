// --leaks, part files that differ, and audits that could not have failed.
#include <map>
#include <set>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(leaks, Cases)

BOOST_AUTO_TEST_CASE(the_list_names_the_rows_that_a_plain_join_finds) {
  Dice dice(41);
  for (int trial = 0; trial < 6; ++trial) {
    std::vector<std::pair<std::string, std::string>> rows(dice.between(20, 200));
    std::map<std::string, std::set<std::string>> parts_of;
    std::string table = "k,s\n";
    for (auto& [key, part] : rows) {
      key = dice.below(9) == 0 ? "NA" : text('k', dice.below(rows.size()));
      part = dice.pick({"a", "a", "b", "c", "NA"});
      if (key != "NA" && part != "NA") parts_of[key].insert(part);
      table += text(key, ',', part, '\n');
    }
    std::map<std::string, std::size_t> numbers;
    std::string expected = "leak\tpart\tfile\tline\tkey\n";
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& [key, part] = rows[row];
      if (part == "NA" || parts_of[key].size() < 2) continue;
      expected += text(numbers.emplace(key, numbers.size() + 1).first->second, '\t', part, "\t-\t", row + 2,
                       '\t', key, '\n');
    }
    const std::string audit = "cat | STRATFOLD_CHUNK_BYTES=64 strat-check -j 3 --in s --keep-together k";
    const Outcome counted = run(audit, table);
    BOOST_TEST(counted.status == (numbers.empty() ? 0 : 3));
    BOOST_TEST(run(audit + " --leaks", table) == (Outcome{expected, counted.err, counted.status}));
  }
}

BOOST_AUTO_TEST_CASE(the_list_shows_each_column_of_a_key_and_none_of_a_whole_row) {
  write("a", "x,y\n1,\"two\nlines\"\n\n2,b\n");
  write("b", "{\"y\":\"b\",\"x\":2}\n{\"x\":1,\"y\":\"two\\nlines\"}\n");
  check({{"strat-check --keep-together x,y --leaks a b", "",
          "leak\tpart\tfile\tline\tkey1\tkey2\n1\ta\ta\t2\t1\ttwo\\nlines\n2\ta\ta\t5\t2\tb\n2\tb\tb\t1\t2\tb"
          "\n1\tb\tb\t2\t1\ttwo\\nlines\n",
          anything, 3},
         {"strat-check -H --duplicates --leaks -N b a", "",
          "1\tb\tb\t1\n2\tb\tb\t2\n2\ta\ta\t2\n1\ta\ta\t5\n", anything, 3},
         refusal("strat-check -c x --leaks a b", "", "--leaks lists the leaks of one kind; ...", 2),
         refusal("strat-check --keep-together x --duplicates --leaks a b", "",
                 "--leaks lists the leaks of one kind; ...", 2)});
}

BOOST_AUTO_TEST_CASE(part_files_need_share_only_the_columns_in_use) {
  write("train", "id,q,y\n1,why,a\n2,who,a\n3,who,a\n4,who,a\n5,who,a\n");
  write("test", "q\n" + repeat("when\n", 5));
  write("other", "y\tq\nb\twhy\n");
  const std::string counts = "test\tall\t5\t5.0000\ntrain\tall\t5\t5.0000\n";
  check({{"strat-check -N --keep-together q train test", "", counts},
         {"strat-check -N --keep-together q test train", "", counts},
         messages("strat-check --keep-together q train other", "", anything,
                  {"1 key is in more than one part:", "  'why' is at train:2 and at other:2"}, 3),
         refusal("strat-check -c y --keep-together q train test", "", "test:1: no column is called 'y'..."),
         refusal("strat-check --keep-together 2 -H train other", "",
                 "other:1: the header, ...; give every column by name"),
         refusal("strat-check -H --duplicates train test", "", "test:1: the header ...--keep-together..."),
         refusal("strat-check --duplicates --no-header train other", "",
                 "other:1: the number of columns ...--keep-together..."),
         {"strat-check --duplicates train -", "q,id,y\nwhy,7,a\n", anything, anything, 3}});
}

BOOST_AUTO_TEST_CASE(json_rows_are_copies_however_they_are_written) {
  write("a", R"({"m": [{"role": "user", "text": "45\u00b0"}], "n": 1})"
             "\n");
  write("same", "{\"n\":1,\"m\":[{\"text\":\"45°\",\"role\":\"user\"}]}\n");
  write("reordered", "{\"n\":1,\"m\":[{\"text\":\"user\",\"role\":\"45°\"}]}\n");
  write("wider", "{\"n\":1,\"m\":[{\"text\":\"45°\",\"role\":\"user\"}],\"hint\":2}\n");
  check({{"strat-check --duplicates a same", "", anything, "strat-check: 1 duplicate row is ...\n...\n", 3},
         {"strat-check --duplicates a reordered", "", anything},
         doubt("strat-check --duplicates a wider", "", "'hint' is in wider but not in a...--keep-together...",
               "unchecked"),
         {"strat-check --keep-together m,n a wider", "", anything, anything, 3}});
}

BOOST_AUTO_TEST_CASE(lines_of_one_member_are_json_too) {
  write("a", "{\"messages\": [\"hi\", \"ho\"]}\n");
  write("b", "{\"messages\":[\"hi\",\"ho\"]}\n");
  write("c", "{\"text\": \"x\"}\n");
  write("d", "{\"text\":\"x\"}\n");
  check({{"strat-check -N --duplicates a b", "", "a\tall\t1\t1.0000\nb\tall\t1\t1.0000\n", anything, 3},
         {"strat-check -N --keep-together messages a b", "", anything, anything, 3},
         {"strat-check -N --duplicates c d", "", "c\tall\t1\t1.0000\nd\tall\t1\t1.0000\n", anything, 3}});
}

BOOST_AUTO_TEST_CASE(a_part_without_the_key_cannot_pass_unseen) {
  write("a", "{\"site\":1,\"patient\":\"p\",\"t\":1}\n");
  write("renamed", "{\"site\":1,\"patient_id\":\"p\",\"when\":2}\n");
  write("null", "{\"site\":2,\"patient\":null,\"t\":null}\n");
  check({refusal("strat-check --keep-together patient a renamed", "",
                 "renamed: no row has a member 'patient'...'patient_id'..."),
         refusal("strat-check --keep-together site,patient renamed a", "",
                 "renamed: no row has a member 'patient'..."),
         refusal("strat-check -t t a renamed", "", "renamed: no row has a member 't'..."),
         doubt("strat-check --keep-together patient a null", "",
               "no row of the part 'null' has a value in ...'patient'...", "unchecked"),
         doubt("strat-check -t t a null", "", "no row with a time in ...'t' is in 'null'; ...", "unchecked"),
         doubt("strat-check --keep-together k,j --in s", "k,j,s\n1,1,train\n1,,held\n",
               "no row of the part 'held' has a value in column 'j'...", "unchecked"),
         doubt("strat-check --keep-together k --in s", "k,s\nNA,a\n,b\n",
               "no row of the parts 'a', 'b' has a value in column 'k'...", "unchecked"),
         {"strat-check --keep-together k,j --in s", "k,j,s\n1,,train\n2,,held\n,,held\n", anything}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
