// FILEs as models, and the leaderboard of --rank.
#include <algorithm>
#include <span>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string grades = "fold-compare -m mean -p ok --on id ";
const std::string models = " -N | cut -f 2 | xargs";

class Runs : public Cases {
 public:
  Runs() {
    write("a.csv", run_of(20));
    write("b.csv", run_of(32));
    write("c.csv", run_of(29));
  }

 private:
  static std::string run_of(int right) {
    std::string table = "id,ok\n";
    for (int id = 1; id <= 40; ++id) table += text(id, ',', int{id <= right}, '\n');
    return table;
  }
};

// Four models in long form, with every kind of prediction. Their rows are mixed only if there are few, since
// the blocks of more than 100 depend on the order of the model that gives the rows.
std::string long_form(Dice& dice, bool is_mixed) {
  Strings rows;
  for (std::size_t id = is_mixed ? dice.between(20, 100) : dice.between(101, 200); id > 0; --id) {
    const std::string shared =
        text(id, ',', dice.between(1, 4), ",k", dice.below(12), ',', dice.between(1, 3), ',',
             dice.between(1, 30), ',', id % 3, ',', dice.pick({"a", "a|b", "c"}));
    for (const char* model : {"m1", "m2", "m3", "m4"}) {
      rows.push_back(text(model, ',', shared, ',', dice.between(1, 30), '.', dice.below(10), ',',
                          dice.below(3), ",0.", dice.between(10, 99), ',', dice.pick({"a", "b|a", "c|b"}),
                          ',', dice.below(2)));
    }
  }
  if (is_mixed) dice.shuffle(rows);
  return "model,id,f,k,w,v,y,m,pv,py,ps,pm,ok\n" + join_lines(rows);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(files_as_models, Runs)

BOOST_AUTO_TEST_CASE(they_are_in_the_order_typed) {
  check(
      {{grades + "b.csv c.csv a.csv" + models, "", "c.csv a.csv\n"},
       {grades + "b.csv c.csv a.csv | sort", "", output(grades + "--model @file --base b.csv ?.csv | sort")},
       {"cat c.csv | " + grades + "b.csv - a.csv" + models, "", "- a.csv\n"},
       {"cp a.csv A.csv; " + grades + "--words a.csv A.csv" + models, "", "A.csv\n"}});
}

BOOST_AUTO_TEST_CASE(a_folder_is_one_model) {
  output("mkdir run && head -n 3 b.csv > run/1.csv && sed 2,3d b.csv > run/2.csv && cp c.csv ' c '");
  check({{grades + "--rank a.csv run/ ' c ' -N | cut -f 2,3", "", "run/\t40\n c \t40\na.csv\t40\n"},
         {grades + "--per-row run a.csv -N | cut -f 2-4 | sed -n 2,3p", "",
          "a.csv\trun/1.csv\t3\na.csv\trun/2.csv\t2\n"}});
}

BOOST_AUTO_TEST_CASE(each_has_its_own_format_and_columns) {
  write("old.csv", "id,y,p\n1,1,2\n2,5,5\n3,0,2\n");
  write("new.tsv", "note\tp\tid\ty\nx\t1\t3\t0\nx\t1\t1\t1\nx\t4\t2\t5\n");
  write("new.jsonl", R"({"id":3,"y":0,"p":1})"
                     "\n"
                     R"({"id":1,"y":1,"p":1})"
                     "\n"
                     R"({"id":2,"y":5,"p":4})");
  check({{"fold-compare -a y -p p --on id old.csv new.tsv new.jsonl -N --digits 2 | cut -f 2-6", "",
          "new.tsv\t3\t1.00\t0.67\t-0.33\nnew.jsonl\t3\t1.00\t0.67\t-0.33\n"}});
}

BOOST_AUTO_TEST_CASE(runs_that_do_not_match_stop_it) {
  write("empty.csv", "id,ok\n");
  write("short.csv", "id,ok\n1,1\n");
  write("old.csv", "id,y,p\n1,1,2\n");
  write("new.csv", "id,y,p\n1,3,2\n");
  check({refusal(grades + "a.csv empty.csv b.csv", "", "empty.csv: this model has no rows; ..."),
         refusal("fold-compare -m mean -p ok --on id --model @file --base a.csv a.csv b.csv empty.csv", "",
                 "empty.csv: this model has no rows; ..."),
         refusal(grades + "empty.csv a.csv b.csv", "", "empty.csv: this model has no rows; ..."),
         refusal(grades + "a.csv short.csv", "",
                 "a.csv:3: the model 'short.csv' has no prediction for the key..."),
         doubt(grades + "short.csv a.csv", "", "the first model gives the rows...", "unscored"),
         refusal("fold-compare -a y -p p --on id old.csv new.csv", "",
                 "old.csv:2: ... differs ... at new.csv:2; ..."),
         refusal(grades + "a.csv", "", "a comparison needs two or more models; ...", 2),
         refusal("fold-compare -m mean -p ok a.csv b.csv", "", "...; pass --on with a key column...", 2),
         refusal(grades + "--base b.csv a.csv b.csv", "", "--base is for --model...", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(ranking, Runs)

BOOST_AUTO_TEST_CASE(the_best_is_the_base) {
  check(
      {{grades + "--rank a.csv b.csv c.csv", "",
        "metric\tmodel\tn\tbase\tvalue\tdiff\tlow\thigh\tp\ttest\tp-holm\n"
        "mean\tb.csv\t40\t0.8000\t0.8000\t0.0000\tNA\tNA\tNA\tNA\tNA\n"
        "mean\tc.csv\t40\t0.8000\t0.7250\t-0.0750\t-0.2148\t0.0408\t0.1489\ttango\t0.1489\n"
        "mean\ta.csv\t40\t0.8000\t0.5000\t-0.3000\t-0.4671\t-0.1643\t0.0009\ttango\t0.0018\n"},
       {grades + "--rank --pretty a.csv b.csv c.csv", "",
        "model   value     diff                              low     high       p  p-holm\n"
        "b.csv  0.8000   0.0000                     ●         NA       NA      NA      NA\n"
        "c.csv  0.7250  -0.0750            ├─────●──┼─┤  -0.2148   0.0408  0.1489  0.1489\n"
        "a.csv  0.5000  -0.3000 ├──────●─────┤      │    -0.4671  -0.1643  0.0009  0.0018\n"
        "(metric mean, n 40, base 0.8000, test tango)\n"},
       {grades + "--rank --json --digits 1 a.csv b.csv | sed -n 1p", "",
        R"({"metric":"mean","model":"b.csv","n":40,"base":0.8,"value":0.8,"diff":0.0,"low":null,"high":null,)"
        R"("p":null,"test":null,"p-holm":null})"
        "\n"}});
}

BOOST_AUTO_TEST_CASE(equals_are_in_byte_order_and_undefined_figures_last) {
  check({{"fold-compare -q -a y -p r,q,p --rank" + models, "y,p,q,r\n0,3,1,1\n0,5,2,2\n0,4,4,4\n", "q r p\n"},
         // Both are a half, though the terms of one are rounded.
         {"fold-compare -q -a y -p b,a -m mape --rank" + models, "y,a,b\n3,4,4.5\n3,5,4.5\n", "a b\n"},
         {"fold-compare -q -a y -p a,b,c -m pearson --rank -N | cut -f 2,5,11",
          "y,a,b,c\n1,1,4,1\n2,1,3,2\n3,1,2,3\n4,1,1,4\n",
          "c\t1.0000\tNA\nb\t-1.0000\t1.0000\na\tNA\t1.0000\n"}});
}

BOOST_AUTO_TEST_CASE(the_first_model_gives_the_rows) {
  const std::string table = "m,id,ok\nz,1,1\nz,2,1\nz,3,1\ny,1,0\ny,2,1\n";
  const std::string rank = grades + "--model m --rank -N";
  check({doubt(rank, table, "the first model gives the rows, and the model 'z' has 1 prediction...",
               "unscored"),
         {rank + " --allow unscored | cut -f 2,3", table, "z\t2\ny\t2\n"},
         refusal(rank, table + "y,1,1\n", "<stdin>:7: the key '1' stands twice; ..."),
         refusal(rank, "m,id,ok\nz,1,1\n", "<stdin>: the only model is...")});
}

BOOST_AUTO_TEST_CASE(a_folder_is_one_model_and_its_files_are_offered) {
  output("mkdir runs; mv a.csv b.csv c.csv runs");
  const std::string cure = "...; write runs/* if each file in the folder is a model...";
  check({refusal(grades + "--rank runs", "", cure, 2),
         refusal(grades + "--rank runs/", "", cure, 2),
         refusal(grades + "--rank --model @file runs", "", cure),
         refusal(grades + "--rank runs/a.csv", "", "...two or more models; list their columns...", 2),
         {grades + "--rank runs/*" + models, "", "runs/b.csv runs/c.csv runs/a.csv\n"}});
}

BOOST_AUTO_TEST_CASE(any_file_may_be_a_pipe) {
  const std::string figures = " --rank | cut -f 3-";
  const std::string expected = output(grades + "a.csv b.csv c.csv" + figures);
  check({{grades + "<(cat a.csv) <(gzip < b.csv) <(cat c.csv)" + figures, "", expected}});
  const std::string from_files =
      "fold-compare -m mean -p ok --pred-file <(cat a.csv) --pred-file - --pred-file c.csv";
  for (const std::string on : {"", " --on id"})
    check({{text("cat b.csv | ", from_files, on, figures), "", expected}});
}

BOOST_AUTO_TEST_CASE(it_takes_one_metric_that_has_a_direction) {
  for (const std::string flags : {"-m mae,mse", "-m bias", "-g g", "--require 'gain>0'", "--base p"})
    check({refusal("fold-compare -a y -p p,q --rank " + flags, "", "--rank does not work with ...", 2)});
}

BOOST_AUTO_TEST_CASE(it_equals_a_comparison_with_the_best) {
  const Strings questions{"-a v -p pv",
                          "-a v -p pv -m smape --cluster k",
                          "-a v -p pv -m r2",
                          "-a v -p pv -m rmse -f f",
                          "-p ok -m mean",
                          "-p ok -m mean -w w",
                          "-a y -p py -m accuracy",
                          "-a y -p py -m accuracy --cluster k",
                          "-a y -p py -m f1 --average macro",
                          "-a y -p ps -m auc --positive 1",
                          "-a y -p ps -m recall --positive 1 --threshold 0.5",
                          "-a m -p pm -m f1 --average micro --multi '|'"};
  for (std::size_t seed = 0; seed < 2 * questions.size(); ++seed) {
    Dice dice(seed);
    const std::string table = long_form(dice, seed % 2 == 0);
    const std::string compare = "fold-compare -q -N --digits 10 --model model --on id " + questions[seed / 2];
    BOOST_TEST_CONTEXT("seed " << seed << ": " << compare) {
      const Strings ranked = lines_of(output("cat | " + compare + " --rank", table));
      BOOST_REQUIRE(ranked.size() == 4U);
      Strings others;
      std::vector<double> losses;
      for (const std::string& line : std::span(ranked).subspan(1)) {
        others.push_back(line.substr(0, line.rfind('\t')));
        losses.push_back(std::abs(std::stod(cut(line, '\t')[5])));
      }
      BOOST_TEST(std::ranges::is_sorted(losses));
      std::ranges::sort(others);
      BOOST_TEST(join_lines(others) == output(compare + " --base " + cut(ranked[0], '\t')[1], table));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
