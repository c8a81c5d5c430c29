// strat-check sees through spellings and identifiers, and stops where a leak could still pass unseen.
#include <tuple>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string by_key = "strat-check --in s --keep-together id > /dev/null";

class Parts : public Cases {
 public:
  // The status of an audit of two part files.
  int audit(const std::string& flags, const std::string& a, const std::string& b) const {
    write("a", a);
    write("b", b);
    return run("strat-check a b " + flags).status;
  }
  int copies(const std::string& a, const std::string& b) const { return audit("--duplicates", a, b); }
};

BOOST_FIXTURE_TEST_SUITE(audit_blind_spots, Parts)

BOOST_AUTO_TEST_CASE(keys_and_rows_are_compared_as_values_and_as_words) {
  struct Pair {
    std::string a, b;
    Strings found_under;
  };
  const Strings values{"", "--allow spelling"};
  for (const auto& [a, b, found_under] : std::vector<Pair>{{"7", "7.0", values},
                                                           {"2024-03-05", "2024-03-05T00:00:00", values},
                                                           {"007", "7", {""}},
                                                           {"100000", "1e+05", {""}},
                                                           {"How do I top-up?", "how do i  top up", {""}},
                                                           {"C", "C++", {}},
                                                           {"7 up", "07 up", {}}}) {
    for (const std::string allowed : {"", "--allow spelling", "--allow verbatim"}) {
      BOOST_TEST_INFO_SCOPE(a << " and " << b << ' ' << allowed);
      for (const std::string check : {"--keep-together q ", "--duplicates "}) {
        BOOST_TEST(audit(text("-H ", check, allowed), text("q,x\n", a, ",1\n"), text("q,x\n", b, ",1\n")) ==
                   3 * std::ranges::count(found_under, allowed));
      }
    }
  }
  BOOST_TEST(audit("--keep-together q --allow spelling --loose", "q\nAnn\n", "q\nann\n") == 3);
}

BOOST_AUTO_TEST_CASE(copies_are_found_whatever_the_format_and_the_missing_marks) {
  const std::string csv = "a,b,c\nx,NA,1\n";
  const std::string json = "{\"c\":1.0,\"b\":null,\"a\":\"x\"}\n";
  BOOST_TEST(copies(csv, json) == 3);
  BOOST_TEST(copies(json, csv) == 3);
  BOOST_TEST(copies(csv, "a,b,c,\nx,,1,\n") == 3);
  BOOST_TEST(copies(csv, "C;B;A\n1;;x\n") == 3);
  BOOST_TEST(copies(csv, "a,b,c\nNA,x,1\n") == 0);
  BOOST_TEST(audit("--duplicates --allow verbatim", csv, "a,b,c\nx,,1\n") == 0);
  BOOST_TEST(audit("--duplicates -H", "a,a\n1,2\n", "a,a\n2,1\n") == 0);
  BOOST_TEST(copies(R"({"m":[{"k":1,"j":[2, 3]}]})", R"({"m": [ {"j":[2,3], "n":null, "\u006b":1} ]})") == 3);
  BOOST_TEST(copies(R"({"m":[1,2]})", R"({"m":[2,1]})") == 0);
}

BOOST_AUTO_TEST_CASE(identifiers_are_left_out_of_a_row) {
  for (const std::string name :
       {"", "Unnamed: 0", "__index_level_0__", "ID", "idx", "Index", "uuid", "PassengerId"}) {
    write("a", name + ",x,y\n1,a,5\n");
    write("b", name + ",x,y\n2,a,5\n");
    check({messages("strat-check --duplicates a b", "", anything,
                    {"warning: --duplicates leaves out the identifier '" + name + "'; pass --allow id...",
                     "1 duplicate row...", "..."},
                    3),
           {"strat-check --duplicates --allow id a b", "", anything}});
  }
  BOOST_TEST(copies(",x,y\n1,a,5\n", "x,y\na,5\n") == 3);
  BOOST_TEST(copies(",user_id,x,y\n1,1,a,5\n", ",user_id,x,y\n2,2,a,5\n") == 3);
  BOOST_TEST(copies("{\"x\":1,\"id\":1}\n", "{\"id\":2,\"x\":1}\n") == 3);
  BOOST_TEST(copies("user_id,item_id,y\n1,9,5\n", "user_id,item_id,y\n2,9,5\n") == 0);
  BOOST_TEST(copies("x,user_id\n1,1\n", "x,user_id\n1,2\n") == 0);
  BOOST_TEST(copies("paid,x\n1,1\n", "paid,x\n2,1\n") == 0);
}

BOOST_AUTO_TEST_CASE(the_order_of_the_files_does_not_decide_what_is_an_identifier) {
  const Strings last{"text,doc_id\nhi,1\n", R"({"text":"hi","doc_id":1})"};
  for (const std::string first : {"doc_id,text\n3,hi\n", R"({"doc_id":3,"text":"hi"})"}) {
    for (const std::string& other : last) {
      BOOST_TEST(copies(first, other) == 3);
      BOOST_TEST(copies(other, first) == 3);
      check({{"strat-check --duplicates - a", first, anything, anything, 3},
             doubt("strat-check --duplicates a -", first, "'doc_id' is an identifier only in ...",
                   "unchecked")});
    }
  }
}

BOOST_AUTO_TEST_CASE(spellings_of_one_value_are_one_within_arrays_and_objects) {
  for (const auto& [a, b, are_one] : std::vector<std::tuple<std::string, std::string, bool>>{
           {"[1,2.5]", "[1.0,2.5]", true},
           {R"([{"k":[0,-7]}])", R"([{"k":[-0.0,-7.00]}])", true},
           {R"(["a\"","2024-03-05",1])", R"(["a\"","2024-03-05T00:00:00",1.0])", true},
           {"[1,0]", "[1.0]", false},
           {"[10]", "[1.0]", false},
           {R"(["v 1"])", R"(["v 1.0"])", false}}) {
    BOOST_TEST_INFO_SCOPE(a << " and " << b);
    const std::string one = text("{\"x\":", a, ",\"y\":1}\n");
    const std::string other = text("{\"x\":", b, ",\"y\":1.0}\n");
    for (const std::string flags : {"--duplicates", "--keep-together x"}) {
      BOOST_TEST(audit(flags, one, other) == (are_one ? 3 : 0));
      BOOST_TEST(audit(flags + " --allow spelling", one, other) == (are_one ? 3 : 0));
      BOOST_TEST(audit(flags + " --allow verbatim", one, other) == 0);
    }
    BOOST_TEST(run("fold-score -m mae -a y -p y --on x --pred-file b a").status == (are_one ? 0 : 1));
  }
}

BOOST_AUTO_TEST_CASE(a_list_of_ids_and_labels_keeps_its_ids) {
  const std::string labels = "id,y\n1,cat\n2,cat\n3,dog\n4,dog\n5,hen\n";
  BOOST_TEST(copies(labels, "id,y\n6,cat\n") == 0);
  BOOST_TEST(copies(labels, "id,y\n2,cat\n") == 3);
  BOOST_TEST(copies("id,y\n1,cat\n2,cat\n3,dog\n4,fox\n5,hen\n", "id,y\n6,cat\n") == 3);
  BOOST_TEST(audit("--duplicates -c y,z", "id,y,z\n1,a,b\n", "id,y,z\n2,a,b\n") == 0);
  BOOST_TEST(copies("id\n1\n", "id\n2\n") == 0);
  // Only the head of the first file counts, wherever its chunks end.
  output(
      "(echo id,y; seq -f %g,cat 1000; seq 1001 4000 | sed 's/.*/&,t&/') > a; printf 'id,y\\n0,cat\\n' > b");
  check({{"STRATFOLD_CHUNK_BYTES=999 strat-check -j 3 --duplicates a b", "", anything}});
}

BOOST_AUTO_TEST_CASE(a_first_row_that_all_parts_share_is_their_header) {
  write("a", "x,y\na,1\nb,2\n");
  write("b", "x,y\n");
  write("c", "c,3\nd,4\n");
  check({{"strat-check -N --duplicates a -", "x,y\nc,3\n", "-\tall\t1\t1.0000\na\tall\t2\t2.0000\n"},
         {"strat-check --duplicates --no-header a -", "x,y\nc,3\n", anything, anything, 3},
         doubt("strat-check --duplicates a b", "", "no row is in 'b'...", "unchecked"),
         refusal("strat-check --duplicates a c", "",
                 "c:1: the first row looks like a header...--header...--no-header...")});
}

BOOST_AUTO_TEST_CASE(each_blind_spot_stops_and_is_lifted_by_its_name_alone) {
  struct Sample {
    std::string flags, a, doubted, clean;
  };
  for (const auto& [flags, a, doubted, clean] : std::vector<Sample>{
           {"-c y", "y\na\n", "y\n", "y\na\n"},
           {"--keep-together k", "k,x\n1,1\n", "k,x\n,1\n", "k,x\n,1\n2,1\n"},
           {"--keep-together k", "k\n123456789012345678\n", "k\n1.23457E+17\n", "k\n1e+05\n"},
           {"--keep-together k", "k\n1\n2\n", "k\nu1\nNA\n", "k\nu1\n3\n"},
           {"--keep-together k", "k\n2024-03-05\n", "k\n1709596800000\n", "k\n2024-03-06T10:00\n"},
           {"--keep-together k", "k,x\n7,a\n1200,b\n", "k,x\n8,a\n\"1,200\",b\n", "k,x\n8,a\n1.200,b\n"},
           {"--keep-together k", "k;x\n7;a\n1200;b\n", "k;x\n8,5;a\n1.200;b\n", "k;x\n8,5;a\n1,25;b\n"},
           {"--keep-together k", "k,x\n7,a\n39.125,b\n", "k;x\n8,5;a\n39,125;b\n", "k;x\n8,5;a\n39,25;b\n"},
           {"--duplicates -H", "d,x\n2024-03-13,a\n", "d,x\n13/03/2024,a\n", "d,x\nNA,a\n"},
           {"--duplicates", "{\"x\":1}\n", "{\"x\":1,\"z\":2}\n", "{\"x\":2,\"z\":null}\n"},
           {"--duplicates -H", "id,y\n1,a\n2,a\n3,a\n", "y\na\n", "id,y\n4,a\n"},
           {"--keep-together k --in s", "k,s\n1,p\n2,q\n", "k,s\n,p\n", "k,s\n3,p\n"},
           {"-t t", "t,x\n1,1\n", "t,x\nNA,1\n", "t,x\nNA,1\n2,1\n"},
           {"-t t -g g", "t,g\n1,a\n", "t,g\n2,b\n", "t,g\n2,A\n"}}) {
    BOOST_TEST_INFO_SCOPE(flags << " on " << doubted);
    BOOST_TEST(audit(flags, a, clean) == 0);
    BOOST_TEST(audit(flags + " --allow unchecked", a, doubted) == 0);
    BOOST_TEST(refused(run("strat-check -q a b --allow empty " + flags), 1, {"--allow unchecked"}));
  }
  check({doubt(by_key, "id;s\n123456789012345678;p\n1,23457E+17;q\n",
               "<stdin>:3: the key '1,23457E+17' looks rounded by a spreadsheet...", "unchecked")});
}

BOOST_AUTO_TEST_CASE(no_verdict_depends_on_threads_order_or_format) {
  Dice dice(52);
  for (int trial = 0; trial < 10; ++trial) {
    Strings rows;
    for (int id = 0; id < 30; ++id)
      rows.push_back(text(id, ',', dice.pick({"why ", "Why "}), dice.below(200), dice.pick({"", "?"}), ',',
                          dice.pick({"1", "1.0", "NA"}), ',', dice.pick({"p", "q"})));
    const std::string check =
        "strat-check -q --in s --summary " + dice.pick({"--keep-together q", "--duplicates"});
    const Outcome plain = run(check + " -j 1", "id,q,x,s\n" + join_lines(rows));
    dice.shuffle(rows);
    std::string json;
    for (const Strings& row : rows_of("\n" + join_lines(rows)))
      json += text("{\"s\":\"", row[3], "\",\"x\":", row[2] == "NA" ? "null" : row[2], ",\"id\":", row[0],
                   ",\"q\":\"", row[1], "\"}\n");
    const Outcome other = run("STRATFOLD_CHUNK_BYTES=100 " + check + " -j 3", json);
    BOOST_TEST(plain.status != 1);
    BOOST_TEST(other.status == plain.status);
    BOOST_TEST(other.out == plain.out);
  }
}

BOOST_AUTO_TEST_CASE(holdout_stands_for_test) {
  check({{"strat-check -t t --in s", "t,s\n1,holdout\n2,train\n", anything, anything, 3},
         {"strat-check -t t --in s", "t,s\n1,train\n2,dev\n3,holdout\n", anything}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
