// --threshold all.
#include <map>
#include <set>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(curves, Cases)

const std::string every_cut = "fold-score -a y -p s --positive 1 --threshold all ";

BOOST_AUTO_TEST_CASE(a_row_for_each_distinct_score_from_the_highest_down) {
  const std::string rows = "y,s,t\n0,0.20,1\n1,.7,1\n0,7e-1,1\n1,0.5,0\n";
  check({{every_cut + "-m recall,precision,positives --exact", rows,
          "threshold\tn\trecall\tprecision\tpositives\n0.7\t4\t1/2\t1/2\t2\n0.5\t4\t1\t2/3\t2\n0.2\t4\t1\t1/"
          "2\t2\n"},
         {every_cut + "-p t -m recall,auc -N --digits 1 | cut -f 1,2,4 | xargs", rows,
          "s 0.7 0.5 s 0.5 1.0 s 0.2 1.0 t 1 0.5 t 0 1.0\n"},
         {every_cut + "-m recall --json --digits 1", "y,s\n1,3\n",
          "{\"threshold\":\"3\",\"n\":1,\"recall\":1.0}\n"},
         messages(every_cut + "-m recall --plain --digits 1 --require 'recall>0.5'", rows, "0.5\n1.0\n1.0\n",
                  {"...threshold 0.7..."}, 3)});
}

BOOST_AUTO_TEST_CASE(a_threshold_has_its_shortest_decimal_spelling) {
  check(
      {{every_cut + "-m recall -N | cut -f 1 | xargs",
        "y,s\n1,-0.0\n1,1e2\n1,-12.50\n1,1e-5\n1,-3e-2\n1,0.1234567890123456789012345678901234567890120\n1,-"
        "2e20\n",
        "100 0.123456789012345678901234567890123456789012 0.00001 0 -0.03 -12.5 -200000000000000000000\n"}});
}

BOOST_AUTO_TEST_CASE(what_it_does_not_work_with) {
  for (const std::string flags : {"--multi-hot", "--interval", "-f y", "-f y --per-fold"})
    check({refusal(every_cut + "-m f1 " + flags, "", "...does not work with...", 2)});
  check(
      {refusal(every_cut + "-m f1 --threshold 0.5", "", "--threshold all does not work with other...", 2),
       refusal(every_cut + "-m f1 --partial", "", "--partial takes one threshold...", 2),
       refusal("fold-compare -a y -p s,t --positive 1 -m f1 --threshold all", "", "...one --threshold...", 2),
       refusal(every_cut + "-m f1", "y,s\n1,0.5\n0,x\n", "<stdin>:3: ...")});
}

BOOST_AUTO_TEST_CASE(it_equals_a_run_for_each_score) {
  const Strings questions{"-m recall,precision,specificity,npv,f1,positives",
                          "-m accuracy,balanced-accuracy,kappa,mcc,f1",
                          "-m f1,npv --average macro",
                          "-m precision,specificity --average none",
                          "-m recall --average none --labels 0,1,2",
                          "-m f1 --average weighted",
                          "--confusion"};
  for (std::size_t seed = 0; seed < 4 * questions.size(); ++seed) {
    Dice dice(seed);
    const bool weighted =
        seed / questions.size() % 2 == 1 && questions[seed % questions.size()] != "--confusion";
    const bool some_missing = seed / questions.size() >= 2;
    std::string rows = "g,y,s,w\nx,1,0.5,1\n";
    std::map<std::string, std::set<std::string>> scores{{"x", {"0.5"}}};
    for (std::size_t count = dice.between(1, 25); count > 0; --count) {
      const Strings row{
          dice.pick({"x", "x", "x", "z"}), dice.pick({"0", "1", "1", "2", "NA"}),
          some_missing && dice.below(5) == 0 ? "" : dice.pick({"-1.5", "0", "0.25", "0.5", "3", "10"}),
          dice.pick({"0", "1", "2.5", "1e-30"})};
      rows += text(row[0], ',', row[1], ',', row[2], ',', row[3], '\n');
      if (row[1] != "NA" && !row[2].empty()) scores[row[0]].insert(row[2]);
    }
    const std::string score =
        text("fold-score -qN --digits 40 -a y -p s --positive 1 -g g ", questions[seed % questions.size()],
             weighted ? " -w w" : "", some_missing ? " --missing-wrong" : "");
    std::string expected;
    for (const std::string& line : lines_of(output(score + " --threshold 10,3,0.5,0.25,0,-1.5", rows))) {
      const Strings fields = cut(line, '\t');
      if (scores[fields[0]].contains(fields[1])) expected += line + '\n';
    }
    check({{score + " --threshold all", rows, expected}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
