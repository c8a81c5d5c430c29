// Folders, shards and JSON arrays are read as the one table that they hold.
#include <map>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Datasets : public Cases {
 public:
  void put(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    write(name, bytes);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(datasets, Datasets)

BOOST_AUTO_TEST_CASE(a_table_gives_the_same_reports_however_it_lies) {
  const std::vector<std::pair<std::string, std::string>> cities{{"Oslo", "Oslo"},
                                                                {"São Paulo", "S%C3%A3o%20Paulo"},
                                                                {"a/b=c", "a%2Fb%3Dc"},
                                                                {"", "__HIVE_DEFAULT_PARTITION__"}};
  Dice dice(71);
  for (int trial = 0; trial < 4; ++trial) {
    output("rm -rf ./*");
    std::string whole = "id,y,p,q,city,day\n";
    std::string array;
    std::map<std::string, std::string> pieces;
    const auto add = [&](const std::string& name, const std::string& header, const std::string& row) {
      pieces.try_emplace(name, header).first->second += row;
    };
    for (std::size_t id = 0; id < 80; ++id) {
      const auto& [city, folder] = cities[dice.below(cities.size())];
      const std::string day = dice.pick({"2024-12-29", "2024-12-30", "2025-01-06"});
      const std::size_t y = dice.below(3);
      const std::size_t p = dice.below(3);
      const std::size_t q = dice.below(3);
      const std::string own = text(id, ',', y, ',', p, ',', q);
      whole += text(own, ',', city, ',', day, '\n');
      add(text("folder/city=", folder, "/day=", day, "/part-", id % 2, ".csv"), "id,y,p,q\n", own + '\n');
      add(text("shards/t-0000", id % 3, "-of-00003.csv"), "id,y,p,q,city,day\n",
          text(own, ',', city, ',', day, '\n'));
      const std::string gap = dice.pick({"", " ", "\r\n\t"});
      array += text(id == 0 ? "[" : ",", gap, R"({"id":)", gap, id, gap, R"(,"note":["\\", "}\" ]"],"y":)", y,
                    R"(,"p":)", p, R"(,"q":)", q, R"(,"city":")", city, R"(",)", gap, R"("day":")", day, '"',
                    gap, '}');
    }
    put("whole.csv", whole);
    put("array.json", array + "]");
    for (const auto& [name, bytes] : pieces) put(name, bytes);
    for (const std::string command :
         {"strat-pct -q -p 30 -c city,y", "fold-mae -a y -p p -g city,day.week",
          "fold-score -m f1 --average macro -a y -p p -f day", "fold-compare -a y -p p,q -g 'town|city'",
          "strat-check -q -c y --in day.month --tolerance 100", "time-split -t day -m 1 --plan",
          "fold-mae -a y -p q --on id,day -g city whole.csv --pred-file"}) {
      const std::string expected = output(command + " whole.csv");
      for (const std::string files : {"folder", "shards/", "array.json"}) {
        BOOST_TEST(output(text("STRATFOLD_CHUNK_BYTES=", dice.between(1, 900), ' ', command, ' ', files)) ==
                   expected);
      }
    }
    const std::string split = "strat-split -p 30 -c y --key id ";
    BOOST_TEST(output(split + "folder | sort") == output(split + "whole.csv | sort"));
  }
}

BOOST_AUTO_TEST_CASE(a_folder_is_one_table_and_one_file_name) {
  put("d/a/1.csv", "y\n2\n");
  put("d/a.b/1.csv", "y\n1\n");
  put("d/_SUCCESS", "");
  put("d/.hidden/x.txt", "z\n");
  output("printf 'y\\n3\\n' | gzip > d/z.csv.gz; : > d/empty.csv; printf 'y\\n4\\n' | tee sp > 'sp '");
  check({{"strat-split -p 100 -c y --allow ties d", "", "y\tsplit\n1\tvalid\n2\tvalid\n3\tvalid\n"},
         {"fold-score -m mean -p y -g @file -N d sp 'sp '", "",
          "d\t3\t2.0000\nsp\t1\t4.0000\nsp \t1\t4.0000\n"},
         refusal("echo x >> d/a/1.csv; fold-score -m mean -p y d", "", "d/a/1.csv:3: ...")});
}

// Spark writes one for each task that has no rows.
BOOST_AUTO_TEST_CASE(empty_files_hold_no_descriptors) {
  put("d/full.csv", "y\na\n");
  check({{"touch d/{1..50}.csv; ulimit -n 24; strat-split -p 100 -c y d", "", "y\tsplit\na\tvalid\n"}});
}

BOOST_AUTO_TEST_CASE(a_folder_that_is_no_table_is_refused) {
  put("mixed/a.csv", "y\n1\n");
  put("mixed/b.md", "y\n1\n");
  put("other/a.csv", "x,y\n1,1\n");
  put("other/b.csv", "x,z,y\n1,1,1\n");
  output("mkdir none loop gone; : > none/_SUCCESS; ln -s . loop/again; ln -s absent gone/a.csv");
  const std::string split = "strat-split -p 50 -c y -o out ";
  check({refusal(split + "none", "", "none: the folder has no files..."),
         refusal(split + "loop", "", "loop/again: a link leads to the folder loop again; ..."),
         refusal(split + "gone", "", "gone/a.csv: cannot open: ..."),
         refusal(split + "mixed", "", "mixed: ...mixed/a.csv and mixed/b.md differ in their extensions; ..."),
         refusal(split + "other", "",
                 "other/b.csv:1: the header, with 'z' as column 2, differs from that of other/a.csv; ..."),
         {"test ! -e out", "", ""}});
}

BOOST_AUTO_TEST_CASE(only_a_log_knows_its_live_files) {
  for (const auto& [log, format] : {std::pair("_delta_log/0.json", "Delta"),
                                    {".hoodie/x", "Hudi"},
                                    {"metadata/v1.metadata.json", "Iceberg"}}) {
    put(text(format, '/', log), "{}");
    put(text(format, "/data/a.csv"), "y\n1\n");
    const std::string message = text("...this is part of the ", format, " table ...");
    check({refusal(text("strat-pct -p 50 -c y ", format, "/data"), "", message),
           refusal(text("cd ", format, "/data; strat-pct -p 50 -c y a.csv"), "", message),
           {text("strat-pct -p 100 -c y --plain < ", format, "/data/a.csv"), "", "1\n"}});
  }
}

BOOST_AUTO_TEST_CASE(a_folder_gives_a_column) {
  put("d/k=1/w=2/a.csv", "1,3\n");
  put("d/k=2/w=0.5/a.csv", "1,2\n");
  put("own/k=1/a.csv", "K,y\n7,1\n");
  put("words/k=1/a.csv", "pet,toy\ncat,ball\n");
  put("words/k=2/a.csv", "pet,toy\ndog,bone\n");
  check({refusal("strat-pct -p 100 -c k words", "",
                 "words/k=2/a.csv:1: the first row is also that of ...; pass -H ..."),
         {"fold-mae -a 1 -p 2 -g k -w w --plain d", "", "2.0000\n1.0000\n"},
         {"strat-pct -p 100 -c 1- -N d/k=1", "", "100\t1\t3\t1\t1\n"},
         {"strat-pct -p 100 -c k -N own", "", "100\t7\t1\t1\n"},
         {"strat-pct --list-columns own; strat-pct --list-columns d | tail -n 2", "", "K\ny\nk\nw\n"},
         {"strat-split -p 100 -c y own", "", "K,y,split\n7,1,valid\n"},
         refusal("fold-mae -a y -p y -g z own", "",
                 "own/k=1/a.csv:1: no column is called 'z'; ...the folders' 'k'")});
}

BOOST_AUTO_TEST_CASE(a_split_writes_the_columns_of_folders) {
  put("d/a=x%2C%22y/split=old/1.csv", "y,n\r\n1,2");
  put("d/a=__HIVE_DEFAULT_PARTITION__/split=..%2F../1.csv", "y,n\r\n1,3\r\n");
  put("j/n=007/1.jsonl", "{\"y\":1} \n{}\n");
  put("t/a=x%0Ay/1.tsv", "y\tn\n1\t2\n");
  const std::string split = "strat-split -q -p 100 -c y ";
  check({{split + "d", "", "y,n,a,split\r\n1,3,,valid\r\n1,2,\"x,\"\"y\",valid\r\n"},
         {split + "--only valid d/a=x*/*/*", "", "y,n\r\n1,2\r\n"},
         {split + "-o out d/*/*/* && cat out/valid.csv", "",
          "y,n,a,split\r\n1,3,,../..\r\n1,2,\"x,\"\"y\",old\r\n"},
         {split + "j", "", "{\"y\":1,\"n\":\"007\",\"split\":\"valid\"} \n{\"n\":\"007\",\"split\":null}\n"},
         refusal(split + "t", "", "t/a=x%0Ay/1.tsv: ... holds a line break...")});
}

BOOST_AUTO_TEST_CASE(an_audit_takes_a_folder_or_a_set_of_shards_for_one_part) {
  put("hub/train-00000-of-00002.csv", "k\na\nb\n");
  put("hub/train-00001-of-00002-5f3a.csv", "k\nb\nc\n");
  put("hub/test/0.jsonl", "{\"key\":\"d\"}\n");
  const std::string audit = "strat-check --keep-together 'k|key' -N ";
  check({{audit + "hub | cut -f 1,3", "", "hub/test\t1\nhub/train\t4\n"},
         refusal(audit + "hub/train-*", "", "an audit needs two parts; ...", 2),
         refusal(audit + "hub/test", "", "hub/test: an audit needs two parts...")});
  put("hub/test/1.jsonl", "{\"key\":\"e\"}\n{\"key\":\"b\"}\n");
  check({{audit + "--leaks hub/train-* hub/test", "",
          "1\thub/train\thub/train-00000-of-00002.csv\t3\tb\n1\thub/train\thub/"
          "train-00001-of-00002-5f3a.csv\t2\tb\n"
          "1\thub/test\thub/test/1.jsonl\t2\tb\n",
          anything, 3},
         {audit + "--summary hub", "", "keys\thub/test\t3\t1\nkeys\thub/train\t4\t2\n", anything, 3}});
}

BOOST_AUTO_TEST_CASE(a_column_may_have_other_names) {
  put("a.csv", "y,pred\n1,2\n");
  put("b.csv", "p,y,pred\n4,1,9\n");
  check({{"fold-mae -a y -p 'p|pred' --plain a.csv b.csv", "", "2.0000\n"},
         {"strat-pct -p 100 -c 'a|b' -N", "a,a|b\n1,2\n", "100\t2\t1\t1\n"},
         {"strat-pct -p 100 -c 'a|m.0' -N", "{\"m\":[5]}\n", "100\t5\t1\t1\n"},
         refusal("fold-mae -a y -p 'q|r' a.csv", "", "a.csv:1: no column is called 'q|r'; ...")});
}

// A split's classes may depend on these texts.
BOOST_AUTO_TEST_CASE(the_parts_of_a_time) {
  const std::string parts = "strat-pct -q -p 100 -N -c t.year,t.quarter,t.month,t.week,t.day,t.hour";
  for (const auto& [time, expected] :
       {std::pair("2024-12-30T23:30:00-05:00", "2024\t2024-Q4\t2024-12\t2025-W01\t2024-12-30\t2024-12-30T23"),
        {"2021-01-03", "2021\t2021-Q1\t2021-01\t2020-W53\t2021-01-03\t2021-01-03T00"},
        {"1969-07-20 20", "1969\t1969-Q3\t1969-07\t1969-W29\t1969-07-20\t1969-07-20T20"}}) {
    check({{parts, text("t,n\n", time, ",1\nNA,2\n"), text("100\t", expected, "\t1\t1\n")},
           {parts, text(R"({"t":")", time, "\"}\n{}\n"), text("100\t", expected, "\t1\t1\n")}});
  }
  const std::string months = "strat-pct -p 100 -N -c t.month";
  check({{months, "t,t.month\n2024-03-05,x\n", "100\tx\t1\t1\n"},
         {months, "{\"t\":{\"month\":3}}\n", "100\t3\t1\t1\n"},
         {months + " -q --skip-bad", "t,n\n2024-03,1\nt,n\n2024-02-30,2\n", "100\t2024-03\t1\t1\n"},
         refusal(months, "t,n\n2024-03-05,1\n3/5/2024,2\n",
                 "<stdin>:3: '3/5/2024' is no ISO 8601 time, and so has no month; ...")});
}

BOOST_AUTO_TEST_CASE(a_json_array_is_its_json_lines) {
  const std::string count = "strat-pct -p 100 -N -c y";
  put("t.json", "\xef\xbb\xbf[\n  {\n    \"y\": \"a b\",\n    \"t\": [ 1, { } ]\n  }\n]\n");
  check({{"strat-split -p 100 -c y -o out t.json; cat out/valid.jsonl", "",
          "\xef\xbb\xbf{\"y\":\"a b\",\"t\":[1,{}]}\n"},
         {"gzip < t.json | strat-pct --list-columns", "", "y\nt\n"},
         {count + " - t.json", "[ ]", "100\ta b\t1\t1\n"},
         refusal(count, "[\n{\"y\":1},\n\n{\"y\":[2]}]", "<stdin>:2: the member 'y' is an array..."),
         refusal(count, R"([{"y":1},{"y":2})", "<stdin>:3: the JSON array is cut short; ..."),
         refusal(count, R"([{"y":1},7])", "<stdin>:2: this element of the JSON array is no object; ..."),
         refusal(count, R"([{"y":1}{"y":2}])",
                 "<stdin>:2: a comma of the JSON array is missing or astray; ..."),
         refusal(count, R"([{"y":1 2}])",
                 "<stdin>:1: the object has two values with no comma between them; ..."),
         refusal(count, R"([{"y":1}][{"y":2}])", "<stdin>:2: more follows the JSON array; ..."),
         refusal(count, "[{\"y\":\"a\nb\"}]", "<stdin>:1: a string of the object holds a line break..."),
         refusal(count, "```json\n[{\"y\":1}]\n```\n",
                 "<stdin>:...: '```json' stands before a JSON array; ..."),
         refusal(count, "[1, 2]", "<stdin>:1: this looks like a JSON array, but not of objects; ...")});
}

BOOST_AUTO_TEST_CASE(odd_json_is_read_or_named) {
  put("a.jsonl", "{\"k\":\"cut \\ud83d\"}\n");
  put("b.jsonl", "{\"k\":\"cut \\ud83d\"}\n");
  check({{"strat-check --keep-together k --leaks -N a.jsonl b.jsonl | cut -f 2", "", "a.jsonl\nb.jsonl\n",
          anything, 3},
         refusal("strat-pct -p 50 a.jsonl -c k" + repeat(".k", 101), "",
                 "a.jsonl:1: ... more than 100 members deep...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
