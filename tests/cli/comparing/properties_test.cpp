// fold-compare on seeded random tables: against its definition, and whatever the order and the threads.
#include <array>
#include <functional>

#include "cli/comparing/plain_jackknife.hpp"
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

// Many small groups, which are near the ends of their ranges as often as not: in each, a model's answers are
// nearly all right, or a near-copy of the base's, or neither.
std::string small_groups(Dice& dice) {
  std::string table = "g,k,w,y,a,b,sa,sb\n";
  for (int group = 0; group < 60; ++group) {
    const std::size_t clusters = dice.between(2, 12);
    const std::array<std::size_t, 2> rarity{dice.between(1, 5) * dice.between(1, 5), dice.between(1, 20)};
    const bool is_copy = dice.below(2) == 0;
    for (std::size_t rows = dice.between(2, 40); rows > 0; --rows) {
      const std::size_t actual = dice.below(2);
      const std::size_t base = dice.below(rarity[0]) == 0 ? 1 - actual : actual;
      const std::size_t model = (is_copy ? base : actual) ^ (dice.below(rarity[1]) == 0 ? 1U : 0U);
      table +=
          text(group, ",c", dice.below(clusters), ',', dice.below(4), ',', actual, ',', base, ',', model);
      for (const std::size_t answer : {base, model}) table += text(",0.", dice.between(1, 5) + 4 * answer);
      table += '\n';
    }
  }
  return table;
}

// Metrics that share a range, and the columns of two models for them.
struct RangedMetrics {
  std::string flags;
  std::string base;
  std::string model;
  double least;
  double most;
};

void for_each_design(const std::function<void(const RangedMetrics&, const std::string& flags)>& visit) {
  for (const RangedMetrics& metrics : std::vector<RangedMetrics>{
           {"-m accuracy,precision,recall,specificity,f1 --positive 1 -a y", "a", "b", 0, 1},
           {"-m f1,balanced-accuracy --average macro -a y", "a", "b", 0, 1},
           {"-m kappa,mcc -a y", "a", "b", -1, 1},
           {"-m mean", "a", "b", 0, 1},
           {"-m auc,average-precision,brier --positive 1 -a y", "sa", "sb", 0, 1},
           {"-m mae,rmse -a y", "sa", "sb", 0, 1e99}}) {
    for (const std::string design : {"", " --cluster k", " -w w"})
      visit(metrics, " -q -g g --level 90 --digits 12 --plain " + metrics.flags + design);
  }
}

// The runs of so many figures in a plain report, but for those that have an NA.
std::vector<std::vector<double>> defined_runs(const std::string& report, std::size_t length) {
  std::vector<std::vector<double>> runs;
  for (const std::string& line : lines_of(report)) {
    const Strings words = cut(line, ' ');
    for (auto first = words.begin(); first != words.end(); first += static_cast<std::ptrdiff_t>(length)) {
      std::vector<double> run = figures_in(join_lines({first, first + static_cast<std::ptrdiff_t>(length)}));
      if (run.size() == length) runs.push_back(std::move(run));
    }
  }
  BOOST_TEST(runs.size() >= 30U);
  return runs;
}

BOOST_FIXTURE_TEST_SUITE(comparison_properties, Cases)

BOOST_AUTO_TEST_CASE(neither_order_nor_threads_change_a_byte) {
  Dice dice(5);
  for (const std::string flags :
       {"-a v -p va,vb -m mae,mse,mape,smape", "-a v -p va,vb -m bias --cluster k",
        "-a v -p va,vb -m rmse,median-ae -f f", "-a y -p ya,yb -m accuracy,mcc,f1 --average weighted",
        "-a y -p ya,yb -m accuracy --cluster k",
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
  const std::string labels = "-a y -p ya,yb -m ";
  const std::string sets = "-a m -p ma,mb --multi '|' -m ";
  Dice dice(6);
  for (const std::string& flags :
       {labels + "kappa", labels + "quadratic-kappa", labels + "mcc", labels + "balanced-accuracy",
        labels + "f1 --average macro -l 1,2,4,9", labels + "precision --average weighted",
        labels + "precision --positive 2", labels + "mcc --missing-wrong --na 4",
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
    const std::vector<double> figures = figures_in(output("fold-score -g i" + common, left_out));
    const std::vector<double> result =
        figures_in(output("fold-compare" + common, trial_header + join_lines(rows)));
    BOOST_TEST_REQUIRE((figures.size() == 2 * count && result.size() == 4), flags);

    std::vector<double> differences;
    for (std::size_t i = 0; i < figures.size(); i += 2) differences.push_back(figures[i + 1] - figures[i]);
    // The rule of unseen rows may move one end farther out.
    const double found = std::min(result[2] - result[0], result[0] - result[1]);
    const double margin = jackknife_margin(differences);
    BOOST_TEST(std::abs(found - margin) < 1e-9, flags << ": " << found << " against " << margin);
  }
}

BOOST_AUTO_TEST_CASE(an_interval_holds_its_figure_and_stays_in_the_range) {
  Dice dice(7);
  const std::string table = small_groups(dice);
  for_each_design([&](const RangedMetrics& metrics, const std::string& flags) {
    for (const auto& run :
         defined_runs(output("fold-score --interval -p " + metrics.model + flags, table), 3)) {
      BOOST_TEST((std::ranges::is_sorted(std::array{metrics.least, run[1], run[0], run[2], metrics.most}) &&
                  run[1] < run[2]),
                 flags << ": " << run[0] << " from " << run[1] << " to " << run[2]);
    }
  });
}

BOOST_AUTO_TEST_CASE(p_agrees_with_the_interval_and_swapping_the_models_mirrors_both) {
  Dice dice(8);
  const std::string table = small_groups(dice);
  for_each_design([&](const RangedMetrics& metrics, const std::string& flags) {
    const auto compare = [&](const std::string& base, const std::string& model) {
      return defined_runs(output(text("fold-compare -p ", base, ',', model, flags), table), 4);
    };
    const auto forth = compare(metrics.base, metrics.model);
    const auto back = compare(metrics.model, metrics.base);
    BOOST_TEST_REQUIRE(forth.size() == back.size(), flags);
    const double span = metrics.most - metrics.least;
    for (std::size_t i = 0; i < forth.size(); ++i) {
      const auto [diff, low, high, p] = std::array{forth[i][0], forth[i][1], forth[i][2], forth[i][3]};
      BOOST_TEST_INFO_SCOPE(text(flags, ": ", diff, " from ", low, " to ", high, ", p ", p));
      BOOST_TEST(std::ranges::is_sorted(std::array{-span, low, diff, high, span}));
      BOOST_TEST((p < 0.1) == (low > 0 || high < 0));
      const std::array mirrored{-diff, -high, -low, p};
      for (std::size_t column = 0; column < mirrored.size(); ++column)
        BOOST_TEST(std::abs(back[i][column] - mirrored.at(column)) < 2e-12);
    }
  });
}

BOOST_AUTO_TEST_CASE(the_names_of_up_to_100_clusters_change_nothing) {
  Dice dice(9);
  const Strings rows = trial_rows(400, dice);
  const auto table = [&](const std::string& prefix, std::size_t clusters) {
    std::string whole = "c," + trial_header;
    for (std::size_t row = 0; row < rows.size(); ++row)
      whole += text(prefix, row % clusters, ',', rows[row], '\n');
    return whole;
  };
  for (const std::string flags : {"fold-score --interval -a v -p va -m mae,rmse,spearman",
                                  "fold-compare -a y -p sa,sb --positive 4 --threshold 0.5 -m auc,f1"}) {
    const std::string command =
        "STRATFOLD_CHUNK_BYTES=900 " + flags + " -q --loose -j 3 --digits 12 --cluster c";
    for (const std::size_t clusters : {12U, 100U})
      check({{command, table("ward", clusters), output(command, table("site", clusters))}});
    BOOST_TEST(output(command, table("ward", 101)) != output(command, table("site", 101)));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
