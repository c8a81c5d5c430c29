// fold-compare on seeded random tables: against its definition, and whatever the order and the threads.
#include <cmath>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string trial_header = "g,f,k,v,va,vb,y,ya,yb,sa,sb,m,ma,mb\n";

// Values, labels, scores and sets, with two models of each. Names come in two spellings, for --loose.
Strings trial_rows(std::size_t count, Dice& dice) {
  const auto value = [&] { return text(dice.between(1, 40), '.', dice.below(100), ','); };
  const auto label = [&] { return dice.pick({"1", "1", "2", "2.0", "4"}) + ','; };
  const auto score = [&] { return text("0.", dice.between(1, 19), ','); };
  const auto set = [&] { return dice.pick({"", "a", "a|b", "B|a", "b|c", "c|C"}); };
  Strings rows(count);
  for (std::string& row : rows) {
    for (const std::string& field :
         {dice.pick({"u,", "U,", "w,"}), dice.pick({"1,", "2,", "3,"}),
          dice.pick({"NA,", "p,", "q,", "r,", "s,"}), value(), value(), value(), label(), label(), label(),
          score(), score(), set() + ',', set() + ',', set()})
      row += field;
  }
  return rows;
}

std::vector<double> numbers_in(const std::string& printed) {
  std::vector<double> numbers;
  std::istringstream stream(printed);
  for (double number = 0; stream >> number;) numbers.push_back(number);
  return numbers;
}

BOOST_FIXTURE_TEST_SUITE(comparison_properties, Cases)

BOOST_AUTO_TEST_CASE(neither_order_nor_threads_change_a_byte) {
  Dice dice(5);
  for (const std::string flags :
       {"-a v -p va,vb -m mae,mse,mape,smape", "-a v -p va,vb -m bias --keep-together k",
        "-a v -p va,vb -m rmse,median-ae -f f", "-a y -p ya,yb -m accuracy,mcc,f1 --average weighted",
        "-a y -p ya,yb -m accuracy --keep-together k",
        "-a y -p sa,sb --positive 2 --threshold 0.5 -m auc,log-loss,brier,recall",
        "-a m -p ma,mb --multi '|' -m accuracy,f1 --average macro"}) {
    Strings rows = trial_rows(300, dice);
    const std::string command = "fold-compare -q -g g --loose --digits 12 " + flags;
    const std::string expected = output(command + " -j 1", trial_header + join_lines(rows));
    BOOST_TEST(expected.find("NA") == std::string::npos, expected);
    dice.shuffle(rows);
    check(
        {{"STRATFOLD_CHUNK_BYTES=200 " + command + " -j 5", trial_header + join_lines(rows), expected},
         {"sed '2,$ s/^U/u/' | " + command + " | sed 's/^u/U/'", trial_header + join_lines(rows), expected}});
  }
}

// Group i of the second table is the first without row i, so that fold-score gives every figure left out.
BOOST_AUTO_TEST_CASE(the_jackknife_is_that_of_scoring_without_each_row) {
  constexpr std::size_t count = 31;
  constexpr double critical_t = 2.0422724563012378;  // at 95%, for 30 degrees of freedom
  const std::string labels = "-a y -p ya,yb -m ";
  const std::string sets = "-a m -p ma,mb --multi '|' -m ";
  Dice dice(6);
  for (const std::string& flags :
       {labels + "kappa", labels + "quadratic-kappa", labels + "mcc", labels + "balanced-accuracy",
        labels + "f1 --average macro -l 1,2,4,9", labels + "precision --average weighted",
        labels + "recall --positive 2", labels + "mcc --missing-wrong --na 4",
        labels + "f1 --average micro --missing-wrong --na 4", sets + "f1 --average samples",
        sets + "recall --average macro", sets + "precision --average micro", sets + "f1 --average weighted",
        sets + "f1 --positive b"}) {
    Strings rows;
    for (const std::string& row : trial_rows(3 * count, dice)) {
      if (rows.size() < count && (cut(row, ',')[6] != "4" || flags.find("--na") == std::string::npos))
        rows.push_back(row);
    }
    std::string left_out = "i," + trial_header;
    for (std::size_t i = 0; i < count * count; ++i) {
      if (i / count != i % count) left_out += text(i / count, ',', rows.at(i % count), '\n');
    }
    const std::string common = " -q --loose --digits 12 --plain " + flags;
    const std::vector<double> figures = numbers_in(output("fold-score -g i" + common, left_out));
    const std::vector<double> result =
        numbers_in(output("fold-compare" + common, trial_header + join_lines(rows)));
    BOOST_TEST_REQUIRE((figures.size() == 2 * count && result.size() == 4), flags);

    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < figures.size(); i += 2) {
      sum += figures[i + 1] - figures[i];
      squares += std::pow(figures[i + 1] - figures[i], 2);
    }
    const double margin = critical_t * std::sqrt((squares - sum * sum / count) * (count - 1) / count);
    BOOST_TEST(std::abs(result[2] - result[0] - margin) < 1e-9,
               flags << ": " << result[2] - result[0] << " against " << margin);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
