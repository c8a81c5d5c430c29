// Joins that would give a figure, but a wrong one.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

BOOST_FIXTURE_TEST_SUITE(join_doubts, Cases)

BOOST_AUTO_TEST_CASE(a_shared_column_in_another_order) {
  write("gold", "shop,week,y\nu,5,10\nu,6,20\nu,7,30\n");
  const std::string score = "fold-mae -a y -p p --pred-file - --plain gold";
  const std::string reordered =
      "gold:3: rows are matched by position, and week is '6' here, but '7' at <stdin>:...: both files have "
      "the same "
      "values there in another order; pass --on ...'week'";
  const std::string swapped = "p,Week,shop\n10,5,u\n30,7,u\n20,6,u\n";
  check({
      doubt(score, swapped, reordered, "order").unless_allowed("6.6667\n"),
      {score + " --on week", swapped, "0.0000\n"},
      doubt(score, join_lines({R"({"p":10,"week":5})", R"({"p":30,"week":"7"})", R"({"week":6,"p":20})"}),
            reordered, "order")
          .unless_allowed("6.6667\n"),
      {score, "p,week\n10,\"5\"\n20, 6\n30,7\n", "0.0000\n"},
      {score, "p,week\n10,6\n20,7\n30,8\n", "0.0000\n"},
      {score + " --ragged", "p,week\n10,5\n20\n30,7\n", "0.0000\n"},
      // A column that is only watched spoils no row.
      {score, join_lines({R"({"p":10,"week":[5]})", R"({"p":20,"week":1,"week":{}})", R"({"p":30})"}),
       "0.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_column_of_folders_in_another_order) {
  output(R"(mkdir -p t/d=1 t/d=2; printf 'y\n1\n2\n' > t/d=1/a.csv; printf 'y\n3\n4\n' > t/d=2/a.csv)");
  const std::string score = "fold-mae -a y -p p --pred-file - --plain t";
  const std::string swapped = "d,p\n2,3\n2,4\n1,1\n1,2\n";
  check({
      doubt(score, swapped, "t/d=1/a.csv:2: rows are matched by position, and d is '1' here, but '2' ...",
            "order")
          .unless_allowed("2.0000\n"),
      doubt("fold-mae -a p -p y --pred-file t --plain", swapped, "<stdin>:2: ... d is '2' here, ...",
            "order"),
      {score, "d,p\n1,1\n1,2\n2.0,3\n2,4\n", "0.0000\n"},
      {"fold-mae -a d -p p --pred-file - --plain t", swapped, "1.5000\n"},
  });
}

BOOST_AUTO_TEST_CASE(flags_are_no_ids) {
  write("flags", "sick,y\n0,10\n1,20\nNA,30\n");
  write("ids", "n,y\n0,10\n1,20\n2,30\n");
  const std::string score = "fold-mae -a y -p p --pred-file - --plain ";
  check({
      {score + "flags", "sick,p\n1,10\n0,20\nNA,30\n", "0.0000\n"},
      {score + "flags", "sick,p\nTrue,10\n0.0,20\nfalse,30\n", "0.0000\n"},
      refusal(score + "ids", "n,p\n1,20\n0,10\n2,30\n",
              "ids:2: n is '0' here, but '1' at <stdin>:2, ...; pass --on 'n' ..."),
  });
}

BOOST_AUTO_TEST_CASE(ids_that_differ) {
  for (const std::string name : {"doc_id", "PassengerId", "docID", "id"}) {
    write("gold", "y," + name + "\n1,a\n5,b\n");
    check({doubt("fold-mae -a y -p p --pred-file - --plain gold", "p," + name + "\n1,a\n5,c\n", "gold:3: ...",
                 "order")
               .unless_allowed("0.0000\n")});
  }
  write("gold", "y,valid\n1,a\n5,b\n");
  check({{"fold-mae -a y -p p --pred-file - --plain gold", "p,valid\n1,a\n5,c\n", "0.0000\n"}});
}

BOOST_AUTO_TEST_CASE(no_key_matches) {
  write("gold", "id,y\n007,a\n008,b\n");
  const std::string score = "fold-score -m accuracy -a y --pred-file - --on id --plain gold ";
  const std::string input = "id,y\n8,b\n7,a\n";
  for (const char* flag : {"--missing-wrong", "--skip-bad", ""}) {
    check({doubt(score + flag, input,
                 "gold:3: the key '008' has no partner, but looks like '8' at <stdin>:2; pass --loose ...",
                 "spelling")});
  }
  check({
      refusal(score + "--missing-wrong --allow spelling", input,
              "gold:2: no key of <stdin> matches: this row has '007', and <stdin>:2 has '8'; ..."),
      refusal(score + "--allow spelling", input,
              "gold:2: <stdin> has no prediction for the key '007' (its first key is '8'); ..."),
      {score + "--loose", input, "1.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_doubled_key_gets_cures_that_can_work) {
  write("gold", "id,lang,y\n1,en,1\n");
  const std::string score = "fold-mae -a y -p p --pred-file - --on id gold";
  const std::string twice = "<stdin>:3: the key '1' stands twice; ";
  check({
      refusal(score, "id,epoch,y,p\n1,1,1,5\n1,2,1,4\n",
              twice + "if the rows differ in 'epoch', keep only those of one value, or put the actuals in "
                      "this file, ..."),
      refusal(score, "id,lang,p\n1,en,5\n1,de,4\n", twice + "give --on all the columns ..."),
      refusal(score, "id,lang,seed,p\n1,en,0,5\n1,de,0,4\n",
              twice + "if the rows differ in 'seed', ... add it to --on"),
  });
}

BOOST_AUTO_TEST_CASE(a_late_member_is_the_same_in_any_order) {
  write("with", R"({"id":0,"y":1,"g":"own"})"
                "\n");
  output(R"(seq 5000 | sed 's/.*/{"id":&,"y":1}/' > without; seq 0 5000 | sed 's/$/,1/; 1i id,p' > plain)");
  output("sed '1s/$/,g/; 2,$s/$/,joined/' plain > grouped");
  for (const std::string predictions : {"plain", "grouped"}) {
    const std::string score = "fold-mae -N -a y -p p -g g --on id --pred-file " + predictions;
    const std::string report = "\t5000\t0.0000\nown\t1\t0.0000\n";
    check({{score + " with without", "", report},
           {score + " without with", "", report},
           {score + " <(cat without) <(gzip < with)", "", report},
           {"cat without with | " + score, "", report}});
  }
  check({{"cat without | fold-mae -q -N -a y -p p -g g --on id --pred-file grouped", "",
          "joined\t5000\t0.0000\n"},
         {"cat without with | fold-mae -N -a p -p y -g g --on id --pred-file - plain", "",
          "\t5000\t0.0000\nown\t1\t0.0000\n"}});
}

BOOST_AUTO_TEST_CASE(sets_that_lose_something) {
  const std::string score = "fold-score -m accuracy -a y -p p --multi , --plain";
  check({
      doubt(score, R"({"y":[0,1,1],"p":[1,0,0]})",
            "<stdin>:1: the label '1' repeats in this row, ...--multi-hot...", "kind")
          .unless_allowed("1.0000\n"),
      doubt(score, R"({"y":["2,500"],"p":"2,500"})", "<stdin>:1: the text '2,500' is divided ...", "kind")
          .unless_allowed("0.0000\n"),
      {"fold-score -m accuracy -a y -p p --multi '|' --plain", R"({"y":["2,500"],"p":"2,500"})", "1.0000\n"},
      {score, R"({"y":"a,b","p":"b,a"})", "1.0000\n"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
