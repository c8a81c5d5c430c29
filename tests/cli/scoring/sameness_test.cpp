// One value in several spellings: merged where that is right, and else a doubt.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(one_value, Cases)

BOOST_AUTO_TEST_CASE(spellings_of_a_value_are_merged) {
  const std::string accuracy = "fold-score -m accuracy -a y -p p --plain ";
  const std::string floats = "y,p\n1,1.0\n0,-0.0\n1,1.00\n0,1.0\n";
  write("days", "day,y\n2024-03-01,1\n2024-03-02T10:00Z,3\n");
  check({
      {accuracy, floats, "0.7500\n"},
      {accuracy + "--allow spelling", floats, "0.7500\n"},
      {accuracy + "--allow verbatim,kind", floats, "0.0000\n"},
      {accuracy + "--labels 0,1", floats, "0.7500\n"},
      {accuracy + "--labels 1,1.0", "y,p\n1,1.0\n1,1\n", "0.5000\n"},
      {"fold-score -m recall --average none -a y -p p -N", "y,p\nTrue,1\nFALSE,0\nfalse,1\n",
       "0\t2\t0.5000\n1\t1\t1.0000\n"},
      {"fold-mae -a y -p p -g g --query 7 -N", "g,y,p\n7.0,1,2\n7.00,1,4\n", "7.0\t2\t2.0000\n"},
      {"fold-mae -a y --on day --pred-file - --plain days",
       "day,y\n2024-03-02 12:00:00+02:00,4\n2024-03-01 00:00:00,1\n", "0.5000\n"},
      {"strat-pct -p 100 --plain --decimal-comma", "1.000\n1\n", "1 1\n"},
  });
}

BOOST_AUTO_TEST_CASE(true_is_the_positive_label_one) {
  const std::string brier = "fold-score -m brier,auc -a y -p s --positive 1 --plain";
  check({
      {brier, "y,s\nTrue,0.9\nFalse,0.1\n", "0.0100 1.0000\n"},
      {brier + " --labels 0,1", "y,s\nTrue,0.9\nFalse,0.1\n", "0.0100 1.0000\n"},
      {"fold-score -m mean -p ok --positive true --plain", "ok\n1\n0\n1.0\n1\n", "0.7500\n"},
      doubt(brier, "y,s\n1,0.9\ntrue,0.1\n", "the column holds both 'true' and the positive label '1'; ...",
            "verbatim")
          .unless_allowed("0.0100 1.0000\n"),
  });
}

BOOST_AUTO_TEST_CASE(a_column_that_mixes_true_and_one) {
  write("words", "y,p\n1,True\n0,False\n");
  write("digits", "y,p\n1,1\n0,0\n");
  const std::string accuracy = "fold-score -m accuracy -a y -p p ";
  const std::string f1 = "fold-score -m f1 --positive 1 -a y -p p --plain";
  const std::string mixed = "y,p\ntrue,true\nfalse,false\n1,true\n0,false\n";
  const std::string message = "... count as two classes, ...; pass --labels 0,1 ...";
  output(accuracy + "--partial words > a; " + accuracy + "--partial digits > b");
  check({
      doubt(accuracy + "--plain words digits", "", message, "spelling").unless_allowed("0.5000\n"),
      {accuracy + "-N -g @file --labels 0,1 words digits", "", "digits\t2\t1.0000\nwords\t2\t1.0000\n"},
      doubt("fold-score -m accuracy --merge a b", "", message, "spelling"),
      {accuracy + "--partial -l 0,1 words digits | fold-score -m accuracy --merge -l 0,1 --plain", "",
       "1.0000\n"},
      doubt(f1, mixed, message, "spelling"),
      {f1 + " --labels 0,1", mixed, "1.0000\n"},
      {accuracy + "--plain --labels 0,1,false,true", mixed, "0.5000\n"},
      // Among other answers they are two.
      {accuracy + "--plain", "y,p\nTrue,1\n1,1\n42,42\nParis,Paris\n", "0.7500\n"},
  });
}

BOOST_AUTO_TEST_CASE(an_odd_prediction_is_a_wrong_answer_unless_it_is_common) {
  const std::string accuracy = "fold-score -m accuracy -a y -p p --plain";
  for (const auto& [odd, name] : {std::pair("Yes", "spelling"),
                                  {"?", "mark"},
                                  {"```", "totals"},
                                  {"0.5", "kind"},
                                  {"yes;no", "kind"}}) {
    const std::string wrong = text("yes,", odd, '\n');
    check({{accuracy, "y,p\n" + wrong + repeat("yes,yes\n", 8) + "no,no\n", "0.9000\n"},
           doubt(accuracy, "y,p\n" + wrong + repeat("yes,yes\n", 7) + "no,no\n", "...", name)
               .unless_allowed("0.8889\n")});
  }
  check({{accuracy, "y,p\nB,B\nA,No idea.\nA,no idea\nA,A\n", "0.5000\n"},
         doubt(accuracy, "y,p\n1,0.9\n" + repeat("1,1\n0,0\n", 20), "...look like scores...", "kind")});
}

BOOST_AUTO_TEST_CASE(keys_models_and_clusters) {
  write("gold", "id,y\nAnn,a\nbo,b\n");
  const std::string joined =
      "fold-score -m accuracy -a y --on id --pred-file - --missing-wrong --plain -q gold";
  const std::string clustered = "fold-score -m mean -p ok --interval --cluster who -N | cut -f 1,2";
  check({
      doubt(joined, "id,y\nann.,a\nbo,b\n", "gold:2: the key 'Ann' has no partner, ...; pass --words ...",
            "spelling")
          .unless_allowed("0.5000\n"),
      {joined + " --words", "id,y\nann.,a\nbo,b\n", "1.0000\n"},
      {"fold-mae -a y --on id --pred-file <(printf 'id,y\\nab,1\\nAb,3\\n') --plain", "id,y\nAb,3\nab,1\n",
       "0.0000\n"},
      doubt("fold-compare -m mean -p ok --on id --model m --base a", "m,id,ok\na,1,1\na,2,0\nB,1,1\nb,2,1\n",
            "the models 'B' and 'b' ...; pass --loose ...", "spelling"),
      doubt(clustered, "who,ok\nAnn,1\nann,0\nBo,1\nCy,0\n", "...", "spelling").unless_allowed("4\t0.5000\n"),
      {clustered, "who,ok\n7,1\n7.0,0\n8,1\n9,0\n", "4\t0.5000\n"},
      doubt(clustered, "who,ok\n,1\n,0\n,1\n,0\n", "...", "unchecked").unless_allowed("4\t0.5000\n"),
  });
}

BOOST_AUTO_TEST_CASE(a_state_spells_the_positive_label_as_given) {
  const std::string score = "fold-score -m brier --positive 1 ";
  const std::string rows = "y,s\n1.0,0.9\n0.0,0.1\n";
  write("new", output(score + "-a y -p s --partial", rows));
  write("apart", output(score + "-a y -p s --partial --allow verbatim", rows + "1,0.9\n"));
  BOOST_TEST(read("new").find("\t1.0\t") == std::string::npos);
  BOOST_TEST(read("new").find("\t0.0\t") != std::string::npos);
  write("sets", output("fold-score -m accuracy,f1 --multi + -a y -p p --partial", "y,p\n1+2,1.0\n"));
  check({{score + "--merge --plain new", "", "0.0100\n"},
         doubt(score + "--merge --plain apart", "",
               "apart: the states spell one label as '1' and as '1.0', ...", "spelling")
             .unless_allowed("0.2767\n"),
         doubt("fold-score -m accuracy,f1 --average micro --merge sets", "", "sets: the states spell ...",
               "spelling")});
}

BOOST_AUTO_TEST_CASE(no_verdict_depends_on_threads_order_or_format) {
  Dice dice(29);
  int stops = 0;
  constexpr int trials = 40;
  for (int trial = 0; trial < trials; ++trial) {
    Strings csv;
    Strings json;
    for (std::size_t row = 0; row < 30; ++row) {
      const auto label = [&](std::size_t rarity) {
        return dice.below(rarity) == 0 ? dice.pick({"Yes", "yes!", "?", "0.5", "07"})
                                       : dice.pick({"yes", "7", "7.0"});
      };
      const std::string actual = label(90);
      const std::string predicted = label(12);
      csv.push_back(actual + ',' + predicted);
      json.push_back(text(R"({"y":")", actual, R"(","p":")", predicted, R"("})"));
    }
    const std::string score = "fold-score -m accuracy -a y -p p ";
    const Outcome plain = run(score + "-j 1", "y,p\n" + join_lines(csv));
    stops += plain.status != 0;
    dice.shuffle(json);
    BOOST_TEST(run("STRATFOLD_CHUNK_BYTES=64 " + score + "-j 3", join_lines(json)) == plain);
  }
  BOOST_TEST((stops > 5 && stops < trials - 5));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
