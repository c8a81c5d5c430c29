// Predictions in a file of their own, matched with the actuals by key or by position.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

class Joined : public Cases {
 public:
  Joined() {
    write("gold", "id,g,y\n1,u,10\n2,v,20\n3,u,30\n");
    write("list", "a\nb c\nb c\n");
  }

  // The predictions come on standard input.
  const std::string by_key = "fold-mae -a y --pred-file - --on id --plain gold ";
  const std::string in_order = "fold-mae -a y --pred-file - --plain gold ";
  const std::string labels = "fold-score -m accuracy --exact --plain --pred-file - ";
};

BOOST_FIXTURE_TEST_SUITE(join, Joined)

BOOST_AUTO_TEST_CASE(each_file_has_its_own_form) {
  for (const char* input :
       {"id,y\n3,33\n1,10\n2,20\n", "y;id\r\n33,0;\"3\"\r\n\r\n10; 1\r\n;\r\n20;2",
        "y id\n33 3\n10 1\n20 2\n", "{\"id\":3,\"y\":33}\n{\"y\":10,\"id\":\"1\"}\n{\"id\":2,\"y\":20}\n"}) {
    check({{by_key, input, "1.0000\n"}, {"gzip | " + by_key, input, "1.0000\n"}});
  }
  check({
      {by_key + "-p p --pred-on key", "key,p\n3,33\n1,10\n2,20\n", "1.0000\n"},
      {by_key + "--loose", "id,y\n3.0,33\n01,10\n2,20\n", "1.0000\n"},
      {"fold-mae -a y --pred-file - --on g,id --plain gold", "id,g,y\n3,u,33\n1,u,10\n2,v,20\n", "1.0000\n"},
      warning(by_key, "id,y\n3,33\nid,y\n1,10\n2,20\n", "1.0000\n",
              "skipped 1 repeated header, the first at <stdin>:3"),
  });
}

BOOST_AUTO_TEST_CASE(names_are_looked_for_in_both_files) {
  const std::string input = "id,g,h,w,y\n3,x,p,2,33\n1,x,p,1,10\n2,x,q,0,20\n";
  check({
      {"fold-mae -a y --pred-file - --on id -N -g h,g gold", input, "p\tu\t2\t1.5000\nq\tv\t1\t0.0000\n"},
      {"fold-mae -a y --pred-file - --on id -N -g g,h gold", input, "u\tp\t2\t1.5000\nv\tq\t1\t0.0000\n"},
      {by_key + "-w w", input, "2.0000\n"},
      refusal("fold-score -m accuracy -a y --pred-file - --on id -f h --missing-wrong gold",
              "id,h,y\n1,p,10\n",
              "gold:3: <stdin> has no prediction for the key '2' (its first key is '1'), and so no value in "
              "column 'h'; ..."),
      refusal(by_key, "qid,y\n1,2\n", "<stdin>:1: no column is called 'id'; pass --pred-on ..."),
      {"fold-mae -q -a y -g late -N --pred-file <(yes 1 | head -n 9001)",
       repeat("{\"y\":1,\"n\":2}\n", 9000) + "{\"y\":3,\"late\":\"a\"}\n", "\t9000\t0.0000\na\t1\t2.0000\n"},
      refusal(by_key + "-g city", input,
              "<stdin>:1: no column is called 'city', here or in gold; pick one of ..."),
  });
}

BOOST_AUTO_TEST_CASE(faults_by_key_name_their_file_and_line) {
  write("twice", "id,y\n1,10\n9,NA\n2,20\n9,NA\n1,30\n");
  write("keyless", "id,y\n1,10\nNA,20\n");
  const std::string good = "id,y\n3,33\n1,10\n2,20\n";
  check({
      refusal(by_key, "id,y\n3,33\n\n1,10\n3,20\n1,5\n", "<stdin>:5: the key '3' stands twice; ..."),
      refusal(by_key + "--skip-bad", "id,y\n3,33\n,10\n",
              "<stdin>:3: the key in column 'id' is missing; fill it in"),
      refusal("fold-mae -a y --pred-file - --on id twice", good, "twice:5: the key '9' stands twice; ..."),
      refusal("cp gold copy; fold-mae -a y --pred-file - --on id gold copy", good,
              "copy:2: the key '1' stands twice; ..."),
      refusal("fold-mae -a y --pred-file - --on id keyless", good,
              "keyless:3: the key in column 'id' is missing; ..."),
      refusal(by_key, "id,y\n3,33\n1,10\n",
              "gold:3: <stdin> has no prediction for the key '2' (its first key is '3'); add one"),
      {by_key, "id,y\n3,33\n1.0,10\n2,20\n", "1.0000\n"},
      refusal(by_key, "id,y\n3,33\n1,10\n2,many\n", "<stdin>:4: in column 'y', 'many' is not a number; ..."),
      refusal(by_key, "id,y\n3,33\n1,10\n2,\n", "<stdin>:4: the prediction in column 'y' is missing; ..."),
      refusal(by_key, "id,y\n3,33\n1,10,7\n2,20\n", "<stdin>:3: the row has 3 fields, ..."),
      refusal(by_key, "{\"id\":1,\"p\":2}\n", "<stdin>: no row has a member 'y'; name one of 'id', 'p'"),
      refusal(by_key, "", "<stdin>: there are no predictions here; ..."),
      refusal("fold-mae -a y --pred-file - --on id", good, "standard input ...", 2),
      warning(by_key, good + "7,1\n8,1\n", "1.0000\n",
              "left out 2 predictions with no matching row, the first at <stdin>:5 with the key '7'"),
      warning(by_key + "--skip-bad", "id,y\n3,33\n1,10\n", "1.5000\n",
              "skipped 1 bad row, the first at gold:3: ..."),
  });
}

BOOST_AUTO_TEST_CASE(a_file_of_one_column) {
  write("named", "y,n\na,1\nb c,2\nb c,3\n");
  check({
      {labels + "list", "b c\nb c\nb c\n", "2/3\n"},
      {labels + "-a y named", "b c\nb c\na\n", "1/3\n"},
      {labels + "-a y named", "Y\nb c\nb c\na\n\n\n", "1/3\n"},
      {labels + "-a y -H named", "guess\nb c\nb c\na\n", "1/3\n"},
      {labels + "-a y -p guess named", "guess\nb c\nb c\na\n", "1/3\n"},
      {"fold-mae -a 3 --pred-file - --plain <(tail -n +2 gold)", "10\n20\n33\n", "1.0000\n"},
      warning(labels + "--missing-wrong list", "\nb c\n\n", "1/3\n", "2 of 3 predictions are missing..."),
      refusal(labels + "list", "a\n\nb c\n",
              "<stdin>:2: the prediction in column 1 is missing; pass --missing-wrong ..."),
      refusal(labels + "-a y named", "guess\nb c\nb c\na\n",
              "<stdin>:4: there are 4 predictions, but 3 rows of actuals, so 'a' is left over; if the first "
              "row is a header, ..."),
      {"fold-score -m accuracy --multi , --exact --plain --pred-file - <(printf 'a,b\\n\\nb,c\\n')",
       "b,a\n\nc,a\n", "2/3\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_number_meant_for_the_actuals_does_not_cut_a_list) {
  write("sets", "1\ta,b\n2\tb,c\n");
  write("words", "1\tgood\n2\tnot bad\n");
  write("commas", "1,5;a\n2,5;b\n");
  check({
      {labels + "-a 2 --multi , sets", "b,a\nb,c\n", "1\n"},
      {labels + "-a 2 words", "not good\nnot bad\n", "1/2\n"},
      {labels + "-a 2 words", "1 good\n2 good\n", "1/2\n"},
      {labels + "-a 2 -p 2 words", "x good\ny good\n", "1/2\n"},
      doubt("fold-mae -a 1 --pred-file - --plain commas", "1,5\n2,5\n",
            "<stdin>:1: lines such as '1,5' ...; pass --decimal-comma ...", "decimal")
          .unless_allowed("0.5000\n"),
      {"fold-mae -a 1 --pred-file - --plain --decimal-comma commas", "1,5\n2,5\n", "0.0000\n"},
      refusal(in_order, "10,5\n20,5\n30,5\n", "<stdin>:1: no column is called 'y'; pass --decimal-comma ..."),
      {in_order + "-p p", "# p\n10\n20\n33\n", "1.0000\n"},
      refusal(labels + "list", "a\n\"b\" it is\nc\n", "<stdin>:2: ...; pass --no-quotes ..."),
  });
}

BOOST_AUTO_TEST_CASE(an_empty_row_of_the_actuals_is_named) {
  write("holed", "10\n\n30\n40\n");
  const std::string holed = "fold-mae --pred-file - --plain holed";
  check({
      {holed, "10\n30\n43\n", "1.0000\n"},
      {holed, "10\n\n30\n43\n\n", "1.0000\n"},
      refusal(holed, "10\n20\n30\n40\n",
              "holed:2: this empty row is not counted, so there are 4 predictions, but 3 ...; write NA ..."),
      refusal(holed, "10\n20\n30\n\n",
              "holed:2: this file and <stdin> have empty rows in different places, ..."),
  });
}

BOOST_AUTO_TEST_CASE(positions_are_never_in_doubt) {
  write("gaps", "y,n\n10,1\n,\nNA,3\n40,4\n,\n");
  const std::string gaps = "fold-mae -q -a y -p p --pred-file - --plain gaps";
  check({
      {in_order, "id,y\n1,10\n2,20\n3,33\n", "1.0000\n"},
      {in_order, "n,y\n3,10\n2,20\n1,33\n", "1.0000\n"},
      refusal(in_order + "--skip-bad", "ID,y\n1,10\n3,33\n2,20\n",
              "gold:3: id is '2' here, but '3' at <stdin>:3, ...; pass --on 'id' ..."),
      refusal(in_order, "id,y\n01,10\n02,20\n", "gold:2: id is '1' here, but '01' ...; pass --loose ..."),
      refusal(in_order, "{\"id\":2,\"y\":20}\n", "gold:2: id is '1' here, but '2' at <stdin>:1, ..."),
      refusal(in_order + "--skip-bad", "10\n20\n",
              "gold:4: this is row 3, but <stdin> has only 2 predictions; ..."),
      refusal(in_order, "10\n20\n30\n40\n50\n",
              "<stdin>:4: there are 5 predictions, but 3 rows of actuals, so '40' is left over; ..."),
      refusal(in_order, "n,y\n1,10\n2\n3,33\n", "<stdin>:3: the row has 1 field, ..."),
      {in_order + "-q --skip-bad", "n,y\n1,10\n2\n3,33\n", "1.5000\n"},
      {gaps, "p,m\n10,1\n,\n99,1\n42,1\n", "1.0000\n"},
      {gaps, "10\n99\n42\n", "1.0000\n"},
      refusal(gaps, "p,m\n10,1\n20,1\n,\n42,1\n",
              "gaps:5: this file and <stdin> have empty rows in different places, ..."),
  });
}

BOOST_AUTO_TEST_CASE(equal_to_one_table_whatever_the_order_and_threads) {
  for (std::size_t seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    Strings both;
    Strings actuals;
    Strings predictions;
    for (std::size_t row = 0, rows = dice.between(20, 3000); row < rows; ++row) {
      const std::string id = text(std::string(dice.below(9) == 0 ? dice.between(250, 260) : 0, 'k'), row);
      actuals.push_back(text(id, ',', dice.below(3), ',', dice.below(20) == 0 ? "NA" : text(dice.below(99))));
      const std::size_t prediction = dice.below(99);
      both.push_back(text(actuals.back(), ',', prediction));
      predictions.push_back(text(prediction, '\t', id));
    }
    const std::string job =
        text("STRATFOLD_CHUNK_BYTES=", dice.between(50, 900), " fold-mae -q --exact -a y -p p -g g -j 3 ");
    const std::string expected = output(job, "id,g,y,p\n" + join_lines(both));
    write("a", "id,g,y\n" + join_lines(actuals));
    BOOST_TEST(output(job + "--pred-file - a", "p\tid\n" + join_lines(predictions)) == expected);
    dice.shuffle(predictions);
    write("p", "p\tid\n" + join_lines(predictions));
    BOOST_TEST(output(job + "--pred-file p --on id a") == expected);

    // The first repetition is named, whichever thread meets which.
    const std::string repeats = join_lines({actuals[7], actuals[3], actuals[7]});
    const std::string again = join_lines({predictions[7], predictions[3], predictions[7]});
    const std::string line = text("<stdin>:", actuals.size() + 2, ": the key ...");
    check({refusal(job + "--pred-file p --on id", read("a") + repeats, line),
           refusal(job + "--pred-file - --on id a", read("p") + again, line)});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
