// One model's intervals, and the blocks of the jackknife. The figures are from scipy's distributions.
#include <limits>
#include <set>

#include "cli/comparing/plain_jackknife.hpp"
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(intervals, Cases)

const std::string with_interval = "fold-score --interval --plain -a y -p p -m ";

// As stratfold-spec(7) gives it.
std::uint64_t block_of_row(std::uint64_t number) {
  std::uint64_t z = (number + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return (z ^ z >> 31) % 100;
}

const std::string mixed_header = "k,w,v,pv,y,py,s,t,u\n";

// A cluster, a weight, values, labels, and the probabilities of those labels.
Strings mixed_rows(std::size_t count, Dice& dice) {
  Strings rows(count);
  for (std::string& row : rows) {
    const std::size_t value = dice.between(1, 30);
    const std::size_t first = dice.between(1, 4);
    const std::size_t second = dice.between(1, 5);
    row = text('c', dice.below(count / 3), ',', dice.between(1, 9), ".5,", value, ',', value + dice.below(9),
               '.', dice.below(100), ',', dice.between(1, 3), ',', dice.between(1, 3), ",0.", first, ",0.",
               second, ",0.", 10 - first - second);
  }
  return rows;
}

BOOST_AUTO_TEST_CASE(a_share_of_rows_has_wilsons) {
  const std::string answers = "y,p\na,a\na,a\na,b\nb,b\n";
  check(
      {{"fold-score --interval -a y -p p -m accuracy", answers,
        "n\taccuracy\taccuracy-low\taccuracy-high\n4\t0.7500\t0.3006\t0.9544\n"},
       {with_interval + "precision,recall --average none", answers,
        "1.0000 0.3424 1.0000 0.6667 0.2077 0.9385\n0.5000 0.0945 0.9055 1.0000 0.2065 1.0000\n"},
       {with_interval + "specificity --positive b", answers, "0.6667 0.2077 0.9385\n"},
       {with_interval + "accuracy -f y --per-fold", answers, "0.6667 0.2077 0.9385\n1.0000 0.2065 1.0000\n"},
       {with_interval + "accuracy -f y", answers, "0.7500 0.3006 0.9544\n"},
       {with_interval + "accuracy --require 'accuracy-low>0.31'", answers, "0.7500 0.3006 0.9544\n",
        "...is not met: it is 0.3006...\n", 3}});
}

BOOST_AUTO_TEST_CASE(a_mean_has_wilsons_only_where_its_values_are_0_or_1) {
  check({{"fold-score --interval --plain -m mean -p p -g g", "g,p\na,1.0\na,0\na,true\nb,1\nb,2\nb,6\nc,0\n",
          "0.6667 0.2077 0.9385\n3.0000 -3.5724 9.5724\n0.0000 0.0000 0.7935\n"}});
}

BOOST_AUTO_TEST_CASE(an_interval_leans_away_from_the_end_of_its_range) {
  check({{"fold-mae --interval --plain -a y -p p,q", "y,p,q\n0,1,-1\n0,2,2\n0,6,6\n",
          repeat("3.0000 0.4512 19.9477\n", 2)}});
}

BOOST_AUTO_TEST_CASE(a_perfect_figure_allows_for_rows_that_were_not_seen) {
  const std::string right = "k,w,y,p\n" + repeat("a,1,1,1\nb,5,1,1\nc,2,0,0\n", 2);
  check({{with_interval + "accuracy --cluster k", right, "1.0000 0.4385 1.0000\n"},
         {with_interval + "auc --positive 1", right, "1.0000 0.4097 1.0000\n"},
         {with_interval + "f1 --positive 1", right, "1.0000 0.5101 1.0000\n"},
         {"fold-score --interval --plain -m mean -p p -w w", "w,p\n1,1\n2,1\n0,7\n3,1\n9,1\n",
          "1.0000 0.5101 1.0000\n"},
         warning(with_interval + "r2", right, "1.0000 NA NA\n", "...at an end of its range")});
}

BOOST_AUTO_TEST_CASE(a_median_lies_between_two_of_the_errors) {
  const std::string five = "y,p\n0,1\n0,2\n0,-2\n0,3\n0,4\n";
  check(
      {{with_interval + "median-ae", five + "0,12\n", "2.5000 1.0000 12.0000\n"},
       {with_interval + "median-ae --level 62.5", five, "2.0000 2.0000 3.0000\n"},
       {"(echo y,p; seq -f 0,%g 10000 | shuf) | " + with_interval + "median-ae", "",
        "5000.5000 4902.0000 5099.0000\n"},
       warning(with_interval + "median-ae", five, "2.0000 NA NA\n", "...too few rows to bound a median...")});
}

BOOST_AUTO_TEST_CASE(one_warning_counts_the_undefined) {
  check({warning(with_interval + "mae,rmse -g g", "g,y,p\na,0,1\nb,0,2\nb,1,3\n",
                 "1.0000 NA NA 1.0000 NA NA\n2.0000 NA NA 2.0000 NA NA\n",
                 "4 intervals are printed as NA, since ..."),
         warning(with_interval + "mae --cluster g", "g,y,p\na,0,1\na,0,2\n", "1.5000 NA NA\n",
                 "...fewer than two clusters"),
         warning(with_interval + "r2", "y,p\n0,1\n0,2\n1,1\n", "-6.5000 NA NA\n",
                 "...undefined without one of the blocks"),
         warning(with_interval + "r2", "y,p\n0,1\n0,2\n", "NA NA NA\n", "r2 is undefined...")});
}

BOOST_AUTO_TEST_CASE(a_cluster_that_no_row_has_is_in_doubt) {
  const std::string rows = "y,p,k\n0,1,\n0,2,NA\n0,3,\n0,2,\n";
  check({doubt(with_interval + "mae --cluster k", rows, "...", "unchecked"),
         {with_interval + "mae --cluster k --allow unchecked", rows, output(with_interval + "mae", rows)},
         {with_interval + "mae --cluster k", rows + "0,2,a\n", anything}});
}

BOOST_AUTO_TEST_CASE(what_has_no_interval_is_refused) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"median-ae -w w", "median-ae has no interval with weights"},
      {"median-ae --cluster k", "median-ae has no interval with clusters"},
      {"max-error", "max-error has no interval"},
      {"mae -f f --spread", "does not work with --spread"},
      {"mae -f f --unweighted", "does not work with --unweighted"},
      {"mae --exact", "cannot print an interval"},
      {"mae --digits 13", "right to 12 places"},
      {"mae --partial", "does not work with --partial"},
      {"mae --merge", "does not work with --merge"},
      {"mae --level 100", "below 100"}};
  for (const auto& [flags, cause] : causes)
    check({refusal(with_interval + flags, "", "..." + cause + "...", 2)});
  check({refusal("fold-score -a y -p p --confusion --interval", "",
                 "--interval does not work with --confusion...", 2),
         refusal("fold-mae -a y -p p --cluster k", "", "--cluster is for intervals; pass --interval...", 2),
         refusal("fold-mae -a y -p p --level 90", "", "--level is for intervals; pass --interval...", 2),
         refusal("fold-mae --interval", "", "--interval is for a table...", 2)});
}

// Stored intervals must come out the same in every release.
BOOST_AUTO_TEST_CASE(the_blocks_are_pinned) {
  std::string table = "k,y,p\n";
  for (int row = 0; row < 300; ++row) table += text('c', row / 2, ",0,", row * row % 17, '\n');
  check(
      {{with_interval + "rmse --digits 10", table, "9.8241199776 9.2303690248 10.4560644405\n"},
       {with_interval + "rmse --digits 10 --cluster k", table, "9.8241199776 9.2340239858 10.4519257781\n"}});
}

// Group j of the second table is the first without block j, so that fold-score gives every figure left out.
BOOST_AUTO_TEST_CASE(the_block_jackknife_is_that_of_scoring_without_each_block) {
  struct Asked {
    std::string flags;
    double least = 0;
    double most = 1;
  };
  constexpr double endless = std::numeric_limits<double>::infinity();
  const std::string values = "-a v -p pv -m ";
  const std::string labels = "-a y -p py -w w -m ";
  const std::string scores = "-a y --probs s,t,u --labels 1,2,3 -m ";
  const std::vector<Asked> all{{values + "rmse", 0, endless},
                               {values + "r2", -endless},
                               {values + "wape", 0, endless},
                               {values + "rmsle", 0, endless},
                               {values + "pearson", -1},
                               {values + "spearman", -1},
                               {values + "mape -w w", 0, endless},
                               {values + "pearson -w w", -1},
                               {values + "mean -w w", -endless, endless},
                               {labels + "accuracy"},
                               {labels + "mcc", -1},
                               {labels + "quadratic-kappa", -1},
                               {labels + "balanced-accuracy"},
                               {labels + "f1 --average macro"},
                               {labels + "specificity --average weighted"},
                               {labels + "recall --positive 2"},
                               {scores + "auc"},
                               {scores + "auc --average weighted -w w"},
                               {scores + "average-precision --positive 3"},
                               {scores + "average-precision -w w"},
                               {scores + "log-loss -w w", 0, endless}};
  Dice dice(21);
  for (const std::size_t count : {100U, 101U}) {
    const Strings rows = mixed_rows(count, dice);
    std::vector<std::uint64_t> block_of;
    for (std::size_t row = 0; row < count; ++row) block_of.push_back(count > 100 ? block_of_row(row) : row);
    std::string left_out = "j," + mixed_header;
    for (const std::uint64_t block : std::set(block_of.begin(), block_of.end())) {
      for (std::size_t row = 0; row < count; ++row)
        left_out += block_of[row] == block ? "" : text(block, ',', rows[row], '\n');
    }
    for (const auto& [flags, least, most] : all) {
      const std::string score = "fold-score -q --digits 12 --plain " + flags;
      const double margin = jackknife_margin(figures_in(output(score + " -g j", left_out)));
      // In small chunks, no thread meets all the rows.
      const std::vector<double> result = figures_in(
          output("STRATFOLD_CHUNK_BYTES=400 " + score + " --interval -j 3", mixed_header + join_lines(rows)));
      BOOST_TEST_REQUIRE(result.size() == 3U, flags);
      for (const double end : {result[1], result[2]}) {
        const double move = end - result[0];
        const double shaped =
            margin * std::sqrt((1 + move / (result[0] - least)) * (1 - move / (most - result[0])));
        BOOST_TEST(std::abs(std::abs(move) - shaped) < 1e-8,
                   count << " rows, " << flags << ": " << move << " against " << shaped);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(rows_of_weight_0_count_nowhere) {
  Dice dice(24);
  const std::string rows = mixed_header + join_lines(mixed_rows(90, dice));
  const std::string weightless = repeat("new,0,5,50,1,2,0.1,0.2,0.7\n", 30);
  for (const std::string flags :
       {"-a v -p pv -m mae,r2", "-a y -p py -m kappa,precision --positive 1 --level 99.99",
        "-a y -p s --positive 1 -m auc,average-precision --cluster k"}) {
    const std::string score = "fold-score -q --interval --digits 12 --plain -w w " + flags;
    check({{score, rows + weightless, output(score, rows)}});
  }
}

BOOST_AUTO_TEST_CASE(neither_threads_nor_format_nor_files_change_a_byte) {
  Dice dice(22);
  Strings rows = mixed_rows(240, dice);
  write("all", mixed_header + join_lines(rows));
  output("head -n 78 all > a; sed 2,78d all | tr , '\\t' > b");
  output(
      R"(awk -F, 'NR == 1 { split($0, names); next } { for (i = 1; i <= NF; i++) printf "%s\"%s\":\"%s\"", (i == 1 ? "{" : ","), names[i], $i; print "}\n" }' all > json)");
  dice.shuffle(rows);
  write("shuffled", mixed_header + join_lines(rows));
  for (const std::string flags :
       {"fold-score --interval -a v -p pv -m mae,r2,spearman -g y",
        "fold-score --interval -a y -p py -m accuracy,f1 --average macro -w w",
        "fold-score --interval -a y -p s --positive 1 -m auc,average-precision,brier -f py --per-fold",
        "fold-compare -a v -p pv,w -m mae,rmse -g y"}) {
    const std::string score = flags + " -q --digits 12 ";
    const std::string expected = output(score + "-j 1 all");
    BOOST_CHECK_MESSAGE(expected.find("NA") == std::string::npos, expected);
    check({{"STRATFOLD_CHUNK_BYTES=150 " + score + "-j 4 a b", "", expected},
           {"sed G all | STRATFOLD_CHUNK_BYTES=97 " + score + "-j 3", "", expected},
           {"STRATFOLD_CHUNK_BYTES=500 " + score + "-j 3 json", "", expected},
           {"STRATFOLD_CHUNK_BYTES=150 " + score + "-j 3 --cluster k shuffled", "",
            output(score + "--cluster k all")}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
