// The scores that show where a model goes wrong: correlations, columns of labels, thresholds and calibration.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(diagnoses, Cases)

// Three labels as columns of actuals and of scores, and as the sets that a threshold of 0.5 makes of them.
std::string rows_with_label_columns(std::size_t count, Dice& dice) {
  std::string table = "g,w,a,b,c,pa,pb,pc,actual,predicted\n";
  for (std::size_t row = 0; row < count; ++row) {
    std::array<std::string, 4> pieces;
    for (const char label : {'a', 'b', 'c'}) {
      const std::size_t actual = dice.below(2);
      const std::size_t score = dice.below(7) + 3 * actual;
      pieces[0] += text(actual, ',');
      pieces[1] += text("0.", score, ',');
      if (actual == 1) pieces[2] += text(label, ' ');
      if (score >= 5) pieces[3] += text(label, ' ');
    }
    table += text(dice.below(2), ',', dice.between(1, 4), ',', pieces[0], pieces[1], pieces[2], ',',
                  pieces[3], '\n');
  }
  return table;
}

// The figures are scipy's.
BOOST_AUTO_TEST_CASE(correlations) {
  const std::string both = "fold-score -a y -p p -m pearson,spearman --plain --digits 12";
  check({{both, "y,p\n1,2\n2,1\n3,4\n4,3\n4.0,7\n", "0.699611434885 0.718184846460\n"},
         {both, "y,p\n1,-1\n1.00000000000000000000001,-2\n1.00000000000000000000002,-3\n",
          "-1.000000000000 -1.000000000000\n"},
         {"fold-score -a y -p p -m pearson -w w --plain --digits 12",
          "y,p,w\n1,2,1\n2,1,1\n3,4,1\n4,3,1\n4,7,1\n9,0,0\n", "0.699611434885\n"},
         warning(both, "y,p\n1,2\n2,2.0\n", "NA NA\n",
                 "pearson is undefined where ...all equal...printed as NA"),
         refusal("fold-score -a y -p p -m spearman -w w", "", "spearman is not defined with weights; ...", 2),
         refusal("fold-score -a y -p p -m pearson --exact", "", "--exact cannot print pearson...", 2),
         refusal("fold-score -a y -p p -m mase", "", "there is no metric 'mase'; pick from ...", 2),
         refusal("fold-score -a y -p p -m spearmann", "", "...did you mean 'spearman'?", 2)});
}

BOOST_AUTO_TEST_CASE(specificity) {
  const std::string score = "fold-score -a y -p p -m specificity --exact --plain ";
  const std::string rows = "y,p\na,a\na,b\na,b\nb,b\nc,a\n";
  check({{score + "--average none", rows, "1/2\n1/2\n1\n"},
         {score + "--average none --labels d,a,b,c", rows, "1\n1/2\n1/2\n1\n"},
         {score + "--average macro", rows, "2/3\n"},
         {score + "--average weighted", rows, "3/5\n"},
         {score + "--average micro", rows, "7/10\n"},
         warning(score + "--positive a", "y,p\na,a\n", "NA\n",
                 "specificity is undefined where a class is always actual..."),
         refusal(score + "--multi , --average samples", "", "specificity has no average over samples; ...",
                 2)});
}

BOOST_AUTO_TEST_CASE(columns_of_labels_score_as_the_same_sets_do) {
  Dice dice(31);
  const std::string table = rows_with_label_columns(150, dice);
  for (const std::string flags :
       {"accuracy,f1 --average samples", "precision,recall,specificity --average none -w w",
        "f1,specificity --average macro --interval", "accuracy,f1 --average micro -w w --interval",
        "recall,f1 --positive b --interval"}) {
    const std::string score = "fold-score -q -g g --digits 12 -m " + flags;
    check({{"STRATFOLD_CHUNK_BYTES=300 " + score + " -j 3 --multi-hot -a a,b,c -p 6-8 --threshold 0.5", table,
            output(score + " --multi blank -a actual -p predicted", table)}});
  }
  std::string each;
  const std::string ranks = "fold-score -m auc,average-precision --interval --plain -q --digits 12 ";
  for (const char label : {'a', 'b', 'c'})
    each += output(text(ranks, "--positive 1 -a ", label, " -p p", label), table);
  check({{ranks + "--multi-hot -a a,b,c -p pa,pb,pc --average none", table, each}});
}

BOOST_AUTO_TEST_CASE(columns_of_labels_must_be_whole) {
  const std::string score = "fold-score -m accuracy --plain --multi-hot -a a,b -p ";
  check({warning(score + "p,q", "a,b,p,q\n1,0,TRUE,0\n,NA,1,1\n0,1,1,1\n", "0.5000\n",
                 "1 row takes no part..."),
         refusal(score + "p,q", "a,b,p,q\n1,,1,0\n", "<stdin>:2: ...'b'..."),
         refusal(score + "p,q", "a,b,p,q\n1,2,1,0\n", "<stdin>:2: ...'2'..."),
         refusal(score + "p,q", "a,b,p,q\n1,0,0.7,0\n",
                 "<stdin>:2: ...'0.7' is neither 0 nor 1; pass --threshold..."),
         refusal(score + "3-", "a,b,p,q,r\n1,0,1,0,0\n",
                 "<stdin>:1: there are 2 columns of actuals, but 3 of predictions; ..."),
         refusal(score + "p,q,r", "", "-a lists 2 columns, but -p 3; ...", 2),
         refusal("fold-score -m kappa --multi-hot -a a,b -p p,q", "",
                 "kappa is not defined for ...--multi-hot...", 2),
         doubt(score + "p_b,p_a", "a,b,p_a,p_b\n1,0,1,0\n", "column 'p_b' is taken for ...'a'...", "column")
             .unless_allowed("0.0000\n")});
}

BOOST_AUTO_TEST_CASE(a_list_of_thresholds_equals_a_run_for_each) {
  Dice dice(32);
  const std::string table = rows_with_label_columns(120, dice);
  for (const std::string flags :
       {"-a a -p pa --positive 1 -m f1,specificity,mcc,auc --interval", "-a a -p pa --positive 1 --confusion",
        "-a a -p pa --positive 1 -m kappa,recall -w w --interval",
        "-a a -p pa --positive 1 -m f1 -f g --spread",
        "--multi-hot -a a,b,c -p 6-8 -m f1 --average none --interval"}) {
    const std::string score = "fold-score -qN --digits 12 " + flags + " --threshold ";
    std::string each;
    for (const std::string threshold : {"0.70", "-1", "0.3", "3e-1", "0.45", "2"}) {
      for (const std::string& line : lines_of(output(score + threshold, table)))
        each += text(threshold, '\t', line, '\n');
    }
    check({{score + "0.70,-1,0.3 --threshold 3e-1,0.45 --threshold 2", table, each}});
  }
}

BOOST_AUTO_TEST_CASE(one_threshold_has_no_column) {
  const std::string score = "fold-score -a y --positive 1 -m recall --exact ";
  const std::string rows = "y,p,q\n1,0.4,1\n1,0.6,1\n0,0,0\n";
  check({{score + "-p p --threshold 0,5", rows, "n\trecall\n3\t1/2\n"},
         {score + "-p p --threshold 0.5 --threshold 0.5", rows, "n\trecall\n3\t1/2\n"},
         {score + "-p p,q --threshold 0.5,0", rows,
          "model\tthreshold\tn\trecall\np\t0.5\t3\t1/2\np\t0\t3\t1\nq\t0.5\t3\t1\nq\t0\t3\t1\n"},
         refusal(score + "-p p --threshold 0.3,half", "", "--threshold 'half' is not a number; ...", 2),
         refusal(score + "-p p --threshold 0.3,0.5 --partial", "", "--partial takes one threshold; ...", 2)});
}

BOOST_AUTO_TEST_CASE(calibration) {
  const std::string bins = "fold-score -a y --exact --calibration ";
  const std::string rows =
      "y,p,q\n1,0,1\n0,0.25,0.75\n1,0.2500000000000000000000001,0.75\n1,1,0\n0,0.8,0.2\n";
  check({{bins + "4 -p p --positive 1 | cut -f 1-3,5", rows,
          "from\tto\tn\tobserved\n0\t1/4\t2\t1/2\n1/4\t1/2\t1\t1\n3/4\t1\t2\t1/2\n"},
         {bins + "2 -N --probs a,b", "y,a,b\na,0.5,0.5\nb,0.9,0.1\nb,0.3,0.7\n",
          "0\t1/2\t1\t1/2\t1\n1/2\t1\t2\t4/5\t1/2\n"},
         {bins + "1 -N --probs a,b --positive b", "y,a,b\na,0.5,0.5\nb,0.9,0.1\n", "0\t1\t2\t3/10\t1/2\n"},
         {bins + "1 -p p,q --positive 1 -g g", "g,y,p,q\nx,1,0.5,1\n",
          "group\tmodel\tfrom\tto\tn\tpredicted\tobserved\nx\tp\t0\t1\t1\t1/2\t1\nx\tq\t0\t1\t1\t1\t1\n"},
         refusal(bins + "4 -p p --positive 1", "y,p\n1,1.01\n", "<stdin>:2: ...'1.01' is outside 0 to 1..."),
         refusal(bins + "4 -p p", "", "--calibration needs the positive class; ...", 2),
         refusal(bins + "1001 -p p --positive 1", "", "...from 1 to 1000...", 2)});
  for (const std::string flag : {"-w q", "-f q", "-m auc", "--threshold 0.5", "--confusion"})
    check(
        {refusal(bins + "4 -p p --positive 1 " + flag, "", "--calibration does not work with ...; ...", 2)});
  check({refusal("fold-score -a y -p p --positive 1 --calibration 4 --partial", "",
                 "--calibration does not work with --partial...", 2)});
}

BOOST_AUTO_TEST_CASE(merged_shards_equal_one_run) {
  Dice dice(33);
  write("all", rows_with_label_columns(90, dice));
  const std::vector<std::array<std::string, 3>> runs{
      {"-m pearson,spearman,mean", "-a pa -p pb,pc", ""},
      {"-m pearson", "-a pa -p pb -w w", ""},
      {"-m mean", "-p pa,b", ""},
      {"-m mean --positive 1 --missing-wrong", "-p a", ""},
      {"-m specificity", "-a a -p b", "--average macro"},
      {"-m accuracy,f1", "--multi-hot -a a,b -p c,a --allow column", "--average samples"},
      {"-m f1,auc --threshold 0.5 --labels x,y,z", "--multi-hot -a 3-5 -p 6-8 -w w", "--average none"}};
  for (const auto& [both, reading, query] : runs) {
    const std::string score = "fold-score -q " + both + ' ';
    check({{text("for rows in 2,20 21,21 '22,$'; do sed -n \"1p; ${rows}p\" all | ", score, reading,
                 " -g g --partial; done | ", score, query, " --merge --digits 30"),
            "", output(text(score, reading, ' ', query, " -g g --digits 30 all"))}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
