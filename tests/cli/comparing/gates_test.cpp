// fold-compare as a gate: gain, tests of the wrong direction, and models that stand in one table.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {

BOOST_FIXTURE_TEST_SUITE(gates, Cases)

const std::string two_models = "y,old,new\n1,5,1\n2,7,2.5\n3,7,3\n4,9,4\n";
const std::string stacked = "fold-compare -a y -p p --model m --base old --on id ";

BOOST_AUTO_TEST_CASE(gain_is_the_least_improvement_whichever_way_is_better) {
  const std::string gate = "fold-compare -a y > /dev/null -m ";
  check({{gate + "mae -p old,new --require 'gain>3.6'", two_models, ""},
         messages(gate + "mae -p old,new --require 'gain>3.7'", two_models, "",
                  {"the requirement 'gain>3.7' is not met: it is 3.61..."}, 3),
         messages(gate + "mae -p new,old --require 'gain>0'", two_models, "", {"...it is -5.13..."}, 3),
         {gate + "accuracy --allow kind -p old,new --require 'gain>-0.3'", two_models, ""},
         {gate + "accuracy --allow kind -p new,old --require 'gain>-0.3'", two_models, "",
          "...it is -0.986809...\n", 3},
         {gate + "mae -q -p old,new --require 'gain>0'", "y,old,new\n1,5,1\n", "", "...it is NA...\n", 3},
         refusal(gate + "mae,bias -p old,new --require 'gain>0'", "", "bias has no gain...", 2),
         refusal("fold-compare -m mean -p old,new --require 'gain>0'", "", "mean has no gain...", 2)});
}

BOOST_AUTO_TEST_CASE(tests_that_a_far_worse_model_would_pass_are_in_doubt) {
  const std::string gate = "fold-compare -a y -p new,old > /dev/null -m ";
  const auto wrong_way = [&](const std::string& flags, const std::string& message) {
    check({doubt(gate + flags, two_models, "the requirement ..." + message, "direction", 2),
           {gate + flags + " --allow direction", two_models, ""}});
  };
  wrong_way("mae --require 'low>-0.01'", "since lower is better; require 'gain>-0.01'...");
  wrong_way("mae --require 'low>0' --require 'n>2'", "since lower is better; require 'gain>0'...");
  wrong_way("r2 --require 'high<=99'", "since higher is better; require 'gain>-99'...");
  wrong_way("mae --require 'p<0.05' --require 'base<9'", "which model is ahead; require 'gain>0'...");
  wrong_way("mae,r2 --require 'high<99'", "whose r2 is far worse...");
  wrong_way("bias --require 'p<0.05'", "which model is ahead; require 'low>0' if more is better...");
  for (const std::string flags :
       {"mae --require 'high<99' --require 'low>0'", "mae --require 'p<0.05' --require 'diff<99'",
        "mae --require 'p<0.05' --require 'gain>-99'", "mae --require 'p>0.000001'", "mae --require 'diff>0'",
        "bias --require 'low>-0.01'", "bias --require 'p<0.05' --require 'value>0'"})
    check({{gate + flags, two_models, ""}});
}

BOOST_AUTO_TEST_CASE(a_group_without_folds_says_so) {
  check({messages("fold-compare -a y -p a,b -f f --plain", "f,y,a,b\nNA,1,1,2\n", "NA NA NA NA\n",
                  {"warning: 1 row takes no part...",
                   "warning: there is no test where every row's fold is missing..."})});
}

BOOST_AUTO_TEST_CASE(models_in_one_table_equal_those_in_files) {
  Dice dice(23);
  Strings rows;
  for (int id = 0; id < 80; ++id) {
    const std::string shared = text(id, ",g", dice.below(2), ",c", dice.below(30), ',', dice.between(1, 3),
                                    ',', dice.pick({"0", "1", "1", "2", "NA"}));
    for (const char* model : {"old", "Z", "new"})
      rows.push_back(text(model, ',', shared, ',', dice.below(3)));
  }
  dice.shuffle(rows);
  write("all", "m,id,g,k,w,y,p\n" + join_lines(rows));
  output("for m in old Z new; do grep -E \"^(m|$m),\" all > $m; done");
  for (const std::string flags :
       {"-a y -m mae,rmse -g g", "-a y -m accuracy,f1 --average macro --cluster k",
        "-a y -m auc --positive 2 -w w", "-a y -m r2 -f w", "-m mean --cluster k -g g"}) {
    const std::string command = "fold-compare -q --digits 12 -p p --on id " + flags;
    check({{"STRATFOLD_CHUNK_BYTES=120 " + command + " -j 3 --model m --base old < <(cat all)", "",
            output(command + " --pred-file old --pred-file Z --pred-file new old")}});
  }
}

// So many models make a batch shorter than the base's rows.
BOOST_AUTO_TEST_CASE(a_model_among_thousands_is_compared_as_if_alone) {
  std::string rows = "m,id,y,p\n";
  for (int model = 0; model < 1500; ++model) {
    for (int id = 0; id < 30; ++id)
      rows += text(model == 0 ? "old" : text('m', model), ',', id, ",0,", (id * id + model) % 11, '\n');
  }
  check({{stacked + "-q --digits 12 -N | grep -w m7", rows,
          output("grep -wE 'm|old|m7' | " + stacked + "--digits 12 -N", rows)}});
}

BOOST_AUTO_TEST_CASE(models_in_one_table_must_pair_up) {
  const std::string rows = "m,id,y,p\nold,1,0,1\nold,2,0,2\nnew,1,0,1\n";
  check({refusal(stacked, rows, "<stdin>:3: ...'new'..."),
         refusal(stacked, rows + "new,2,0,1\nnew,2,0,3\n", "<stdin>:6: ...'2'..."),
         refusal(stacked, rows + "new,2,7,1\n", "<stdin>:...'7'..."),
         refusal(stacked, "m,id,y,p\na,1,0,1\nb,1,0,1\n", "<stdin>: ...'old'...'a', 'b'..."),
         refusal(stacked, "m,id,y,p\nold,1,0,1\n", "<stdin>: ...'old'..."),
         refusal(stacked + "--pred-file f", "", "--pred-file does not work with --model...", 2),
         refusal("fold-compare -a y -p p --model m --base old", "",
                 "--model, --base and --on need each other; ...", 2),
         refusal("fold-compare -a y -p p --base old --on id", "",
                 "--model, --base and --on need each other; ...", 2),
         refusal("fold-compare -a y -p p,q --model m --base old --on id", "", "...; give -p one column", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
