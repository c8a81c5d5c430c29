// The figures of some classes: npv, positives, a repeated --positive, and labels that are masked.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(some_classes, Cases)

const std::string tagged = "y,p\nO,O\nO,O\nO,a\na,a\na,a\na,O\nb,b\nb,a\n";
const std::string of_tags = "fold-score -a y -p p -N ";

BOOST_AUTO_TEST_CASE(npv_is_the_precision_of_the_rest) {
  check({{of_tags + "-m npv --positive a --exact", tagged, "8\t3/4\n"},
         {of_tags + "-m npv --average none --exact", tagged, "O\t3\t4/5\na\t3\t3/4\nb\t2\t6/7\n"},
         {of_tags + "-m npv --average micro --exact", tagged, "8\t13/16\n"},
         {of_tags + "-m npv --positive a --interval", tagged, "8\t0.7500\t0.3006\t0.9544\n"},
         warning(of_tags + "-m npv --positive a", "y,p\na,a\nb,a\n", "2\tNA\n",
                 "npv is undefined where a class is always predicted..."),
         refusal(of_tags + "-m npv --multi , --average samples", "", "npv has no average over samples; ...",
                 2)});
}

BOOST_AUTO_TEST_CASE(positives_is_a_whole_number_of_rows) {
  const std::string scored = "g,y,p,w\nx,1,0.9,0.5\nx,0,0.2,1\nx,1,0.1,0\nz,NA,0.5,1\n";
  check({{"fold-score -q -a y -p p --positive 1 -m positives,auc -w w -g g --json --exact", scored,
          "{\"group\":\"x\",\"n\":3,\"positives\":2,\"auc\":\"1\"}\n{\"group\":\"z\",\"n\":0,\"positives\":0,"
          "\"auc\":null}\n"},
         {of_tags + "-q -m positives --positive 1", scored, "3\t2\n"},
         {"fold-score -a y -p p -m positives,npv --positive a --interval", tagged,
          "n\tpositives\tnpv\tnpv-low\tnpv-high\n8\t3\t0.7500\t0.3006\t0.9544\n"},
         {of_tags + "-m positives --multi '|' --positive a", "y,p\na|b,a\nb,a\na,b\n", "3\t2\n"},
         messages(of_tags + "-m positives --positive b --require 'positives>=3'", tagged, "8\t2\n",
                  {"...positives>=3..."}, 3),
         refusal(of_tags + "-m positives,accuracy", "", "positives needs the class to count; ...", 2),
         refusal(of_tags + "-m positives --positive a -f y --unweighted", "",
                 "positives does not work with...", 2),
         refusal("fold-compare -a y -p p,q -m positives --positive a", "",
                 "positives is the same for every model; ...", 2)});
}

BOOST_AUTO_TEST_CASE(another_name_for_a_metric_is_answered_with_ours) {
  check({refusal(of_tags + "-m Sensitivity", "", "there is no metric 'Sensitivity'; use recall", 2),
         refusal(of_tags + "-m ppv", "", "...; use precision", 2),
         refusal(of_tags + "-m roc_auc", "", "...; use auc", 2),
         refusal(of_tags + "-m fpr", "", "...; use specificity, which is 1 minus that", 2)});
}

BOOST_AUTO_TEST_CASE(a_repeated_positive_averages_over_those_classes) {
  const std::string both = of_tags + "--exact --positive b --positive a ";
  check({{both + "-m f1,accuracy,positives --average macro", tagged, "8\t13/21\t5/8\t5\n"},
         {both + "-m precision,recall,specificity --average micro", tagged, "8\t3/5\t3/5\t9/11\n"},
         {both + "-m precision --average weighted", tagged, "8\t7/10\n"},
         {both + "-m recall --average none --labels O,a,b", tagged, "a\t3\t2/3\nb\t2\t1/2\n"},
         {both + "-m f1,accuracy --multi '|' --average samples", "y,p\na|c,a\na|b,b|c\n", "2\t5/6\t0\n"},
         warning(both + "-m recall --average macro --labels O,a,b", "y,p\na,a\nO,O\n", "2\t1/2\n",
                 "...counted as 0..."),
         {of_tags + "-m recall --positive a --positive a --exact", tagged, "8\t2/3\n"},
         refusal(both + "-m f1 --average macro --positive c", tagged,
                 "<stdin>: the positive label 'c' never occurs; ..."),
         refusal(both + "-m f1", "", "a repeated --positive needs an average...", 2),
         refusal(both + "-m auc --average macro", "",
                 "a repeated --positive does not work with one column...", 2)});
}

const std::string assays = "a,b,pa,pb\n1,,1,\n0,1,1,1\nNA,0,0,1\n0,0,0,0\nNA,NA,1,1\n";
const std::string of_assays = "fold-score --multi-hot -a a,b -p pa,pb -N ";

BOOST_AUTO_TEST_CASE(a_missing_actual_masks_one_label) {
  check({messages(of_assays + "-m precision,specificity --average micro --exact", assays, "4\t1/2\t1/2\n",
                  {"warning: 1 row takes no part...",
                   "warning: 2 actuals are missing, and each leaves its row out..."}),
         {of_assays + "-q -m auc --positive a --exact", assays, "3\t3/4\n"},
         refusal(of_assays + "-m f1 --average macro", "a,b,pa,pb\n1,,,1\n",
                 "<stdin>:2: the prediction in column 'pa' is missing..."),
         refusal(of_assays + "-m accuracy", assays,
                 "<stdin>:2: the actual in column 'b' is missing, but not..."),
         refusal(of_assays + "-m f1 --average samples", assays,
                 "<stdin>:2: the actual in column 'b' is missing, but not..."),
         refusal("fold-score -q --multi-hot -a a,b -p pa,pb -m f1 --partial | fold-score -m f1 --merge "
                 "--average samples",
                 assays, "<stdin>: --average samples needs each row's whole set...")});
}

BOOST_AUTO_TEST_CASE(a_masked_label_has_the_figures_of_its_own_rows) {
  const std::string question =
      "fold-score -q -N --digits 10 --interval --threshold 0.5 -m precision,recall,specificity,npv,f1,auc ";
  for (std::size_t seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    std::string rows = "a,b,pa,pb\n1,1,0.5,0.5\n";
    for (std::size_t count = dice.between(5, 40); count > 0; --count) {
      const Strings row{dice.pick({"0", "1", "NA"}), dice.pick({"0", "0", "1", "NA"}),
                        text("0.", dice.below(10)), text("0.", dice.below(10))};
      rows += text(row[0], ',', row[1], ',', row[2], ',', row[3], '\n');
    }
    const std::string hot = question + "--multi-hot -a a,b -p pa,pb ";
    std::string each;
    for (const std::string label : {"a", "b"}) {
      const std::string alone = output(text(question, "--positive 1 -a ", label, " -p p", label), rows);
      check({{text(hot, "--positive ", label), rows, alone}});
      each += alone.substr(alone.find('\t') + 1);
    }
    check({{hot + "--average none | cut -f 3-", rows, each}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
