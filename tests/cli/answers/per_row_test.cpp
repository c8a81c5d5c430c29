// --per-row: each row's own figure.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string errors = "fold-mae -a y -p p --per-row ";

// Two models of each kind of prediction. One row in ten has no actual.
std::string mixed_table(std::size_t rows, Dice& dice) {
  std::string table = "v,y,m,va,vb,ya,yb,sa,sb,ma,mb,hi\n";
  const auto value = [&] {
    return text(dice.between(1, 30), '.', dice.below(1000), dice.pick({"", "", "123456789012345"}), ',');
  };
  const auto label = [&] { return dice.pick({"1,", "1.0,", "2,", "x,", "X,"}); };
  const auto score = [&] { return text("0.", dice.between(1, 999), ','); };
  const auto set = [&] { return dice.pick({",", "a,", "b|a,", "c|B,", "a|b|c,"}); };
  while (rows-- > 0) {
    const bool is_known = dice.below(10) > 0;
    for (const std::string& field : {value(), label(), set()}) table += is_known ? field : "NA,";
    for (const std::string& field : {value(), value(), label(), label(), score(), score(), set(), set()})
      table += field;
    table += text(dice.between(31, 40), '\n');
  }
  return table;
}

double mean_of_last(const std::string& report) {
  const Strings lines = lines_of(report);
  double sum = 0;
  for (const std::string& line : lines) sum += std::stod(cut(line, '\t').back());
  return sum / static_cast<double>(lines.size());
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(per_row, Cases)

BOOST_AUTO_TEST_CASE(a_row_has_its_place_and_its_figures) {
  write("a.csv", "g,y,p,q\n\"two\nlines\",1,3,1\nb,NA,1,1\n\nc,2,1.5,4\n");
  write("b.csv", "g,y,p,q\na,0,0,1\n");
  check({{"fold-score -q -a y -p p,q -m mae,bias -g g --per-row --digits 1 a.csv b.csv", "",
          "group\tmodel\tfile\tline\tmae\tbias\n"
          "two\\nlines\tp\ta.csv\t2\t2.0\t2.0\ntwo\\nlines\tq\ta.csv\t2\t0.0\t0.0\n"
          "c\tp\ta.csv\t6\t0.5\t-0.5\nc\tq\ta.csv\t6\t2.0\t2.0\n"
          "a\tp\tb.csv\t2\t0.0\t0.0\na\tq\tb.csv\t2\t1.0\t1.0\n"},
         {"fold-compare -a y -p p,q,q -m mae,bias --per-row --digits 0 b.csv | uniq", "",
          "metric\tmodel\tfile\tline\tbase\tvalue\tdiff\nmae\tq\tb.csv\t2\t0\t1\t1\nbias\tq\tb."
          "csv\t2\t0\t1\t1\n"},
         {"cat b.csv | " + errors + "--json", "",
          R"({"file":"-","line":2,"mae":0.0000})"
          "\n"},
         {errors + "-q --plain --exact a.csv", "", "2\n1/2\n"},
         {errors + "-q -g g --query c --pretty a.csv b.csv", "",
          "g  file   line     mae\nc  a.csv     6  0.5000 " + repeat("█", 20) + '\n'}});
}

BOOST_AUTO_TEST_CASE(a_figure_is_rounded_as_any_other) {
  const std::string table =
      "i,p\n1,-0.00005\n2,-0.00015\n3,0.00005\n4,-1e-40\n5,1e17\n6,-1e30\n7,0.99995\n"
      "8,-123456789.123456789012345678\n9,1e-300\n";
  for (const std::string digits : {"0", "4", "18", "19", "50"}) {
    const std::string means = "fold-score -m mean -p p --plain --digits " + digits;
    check({{means + " --per-row", table, output(means + " -g i", table)}});
  }
}

BOOST_AUTO_TEST_CASE(labels_are_matched_as_in_the_score) {
  const std::string right = "fold-score -q -m accuracy -a y -p p --per-row --plain --digits 0 ";
  check({{right, "y,p\nTrue,1\nfalse,1\nfalse,0\n", "1\n0\n1\n"},
         {right + "--loose --missing-wrong", "y,p\ncat,Cat\ndog,NA\ndog,dog\n", "1\n0\n1\n"},
         {right + "--positive a --threshold 0.5", "y,p\na,.5\nb,.5\nc,.1\n", "1\n0\n1\n"},
         {"fold-score -m accuracy -a y --probs a,b --per-row --plain --digits 0", "y,a,b\na,.6,.4\na,.3,.7\n",
          "1\n0\n"}});
}

BOOST_AUTO_TEST_CASE(an_undefined_figure_is_na) {
  const std::string table = "y,p,q\n0,1,2\n3,4,5\n";
  const std::string why = "mape is undefined where an actual is zero: printed as NA";
  check({warning("fold-score -a y -p p -m mape --per-row --plain", table, "NA\n0.3333\n", why),
         warning("fold-compare -a y -p p,q -m mape --per-row --plain", table, "NA\n0.3333\n", why)});
}

BOOST_AUTO_TEST_CASE(the_place_is_that_of_the_actual) {
  write("y.csv", "id,y\n1,10\n2,20\n3,NA\n");
  write("p.csv", "id,p,g\n2,22,v\n1,11,u\n");
  write("p.txt", "11\n22\n33\n");
  write("q.csv", "id,p,g\n1,12,u\n2,21,v\n");
  const std::string rest = " -q --per-row -N --digits 0";
  check({{"cat p.csv | fold-mae -a y -p p --pred-file - --on id -g g y.csv" + rest, "",
          "u\ty.csv\t2\t1\nv\ty.csv\t3\t2\n"},
         {"cat y.csv | fold-mae -a y --pred-file <(cat p.txt)" + rest, "", "-\t2\t1\n-\t3\t2\n"},
         {"fold-compare -m mean -p p --on id -g id p.csv q.csv" + rest, "",
          "2\tmean\tq.csv\tp.csv\t2\t22\t21\t-1\n1\tmean\tq.csv\tp.csv\t3\t11\t12\t1\n"},
         warning("head -n 2 y.csv | fold-mae -a y -p p --pred-file p.csv --on id --per-row --plain", "",
                 "1.0000\n", "left out 1 prediction...")});
}

BOOST_AUTO_TEST_CASE(bad_input_prints_nothing) {
  const std::string table = "y,p\n" + repeat("1,2\n", 100'000);
  check({refusal("cat | " + errors, table + "2,x\n", "<stdin>:100002: ..."),
         doubt("fold-score -m accuracy -a y -p p --per-row", table + "a,a\nA,a\n", "...", "spelling"),
         warning(errors + "--skip-bad --plain", "y,p\n1,x\n1,2\n", "1.0000\n", "...")});
}

BOOST_AUTO_TEST_CASE(a_column_that_is_only_shown_raises_no_doubt) {
  const std::string table = "g,y,p\nWhy?,1,1\nwhy,1,1\n7,1,1\n7.0,1,1\n?,1,1\n";
  check({{errors + "-g g -N | cut -f 1 | xargs", table, "Why? why 7 7.0 ?\n"},
         doubt(errors + "-g g --query why", table, "...", "spelling"),
         {errors + "-g g -N --words --query why,7 | cut -f 1 | xargs", table, "Why? why 7 7.0\n"}});
}

BOOST_AUTO_TEST_CASE(what_is_no_mean_over_rows_is_refused) {
  for (const std::string flags :
       {"-m rmse", "-m auc --positive 1", "-m f1 --average macro", "-m mae -w w", "-m mae -f f",
        "-m mae --interval", "-m mae --partial", "-m mae --merge", "-m mae --require 'mae<1'", "--confusion",
        "--calibration 2", "-m accuracy --positive 1 --threshold 0.2,0.5",
        "-m accuracy --positive 1 --threshold all"})
    check({refusal("fold-score -a y -p p --per-row " + flags, "", "--per-row does not work with ...", 2)});
  for (const std::string flags : {"--rank", "--cluster k", "--level 90", "-f f"})
    check(
        {refusal("fold-compare -a y -p p,q --per-row " + flags, "", "--per-row does not work with ...", 2)});
  check({refusal("fold-mae --per-row", "", "a table needs both --pred and --actual...", 2),
         refusal("fold-compare -a y -p 2- --per-row", "y,p\n1,2\n", "...only one column...")});
}

BOOST_AUTO_TEST_CASE(the_mean_of_the_rows_is_the_figure) {
  // The flags, and the letter that the columns of the models start with.
  std::vector<std::pair<std::string, std::string>> questions{
      {"-m mean", "v"},
      {"-m mean --positive x", "y"},
      {"-a v -m pinball --quantile 0.9", "v"},
      {"-a y -m accuracy", "y"},
      {"-a y -m accuracy --positive 1 --threshold 0.4", "s"},
      {"-a y -m log-loss --positive 1", "s"},
      {"-a y -m brier --positive 1", "s"},
      {"-a m --multi '|' -m accuracy", "m"},
      {"-a m --multi '|' -m f1 --average samples --positive a --positive c", "m"}};
  for (const char* metric : {"mae", "mse", "bias", "mape", "smape"})
    questions.emplace_back(text("-a v -m ", metric), "v");
  for (const char* metric : {"precision", "recall", "f1"})
    questions.emplace_back(text("-a m --multi '|' --average samples -m ", metric), "m");

  const std::string common = " -q -N --loose --digits 12 ";
  const auto check_mean = [&](const std::string& command, const std::string& table) {
    const double figure = std::stod(output(command + common + "--plain", table));
    const double mean = mean_of_last(output(command + common + "--per-row", table));
    BOOST_TEST(std::abs(mean - figure) < 1e-9, command << ": " << mean << " against " << figure);
  };
  Dice dice(1);
  for (const auto& [flags, letter] : questions) {
    const std::string table = mixed_table(dice.between(40, 120), dice);
    check_mean(text("fold-score ", flags, " -p ", letter, 'a'), table);
    check_mean(text("fold-compare ", flags, " -p ", letter, "a,", letter, 'b'), table);
  }
  for (const char* metric : {"coverage", "width"})
    check_mean(text("fold-score -a v --bounds va,hi -m ", metric), mixed_table(100, dice));
}

BOOST_AUTO_TEST_CASE(threads_keep_the_order_of_the_input) {
  std::string table = "y,p\n";
  std::string expected;
  for (std::size_t line = 2; line < 120'000; ++line) {
    table += text("0,", line, '\n');
    expected += text("-\t", line, '\t', line, '\n');
  }
  BOOST_TEST((output("cat | " + errors + "-N --digits 0 -j 4", table) == expected));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
