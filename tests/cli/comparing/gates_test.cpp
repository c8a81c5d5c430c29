// fold-compare as a gate: gain, the warnings about verdicts, and models that stand in one table.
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
         {gate + "accuracy -q -p old,new --require 'gain>-0.1'", two_models, ""},
         {gate + "accuracy -q -p new,old --require 'gain>-0.1'", two_models, "", "...it is -1.54...\n", 3},
         {gate + "mae -q -p old,new --require 'gain>0'", "y,old,new\n1,5,1\n", "", "...it is NA...\n", 3},
         refusal(gate + "mae,bias -p old,new --require 'gain>0'", "", "bias has no gain...", 2),
         refusal("fold-compare -m mean -p old,new --require 'gain>0'", "", "mean has no gain...", 2)});
}

BOOST_AUTO_TEST_CASE(a_test_of_the_wrong_end_draws_a_warning) {
  const std::string gate = "fold-compare -a y -p new,old > /dev/null -m ";
  check({warning(gate + "mae --require 'low>-0.01'", two_models, "",
                 "...since lower is better; ...require 'gain>-0.01'"),
         warning(gate + "r2 --require 'high<=99'", two_models, "",
                 "...since higher is better; ...require 'gain>-99'"),
         {gate + "mae --require 'high<99' --require 'low>0'", two_models, ""},
         {gate + "bias --require 'low>-0.01'", two_models, ""}});
}

BOOST_AUTO_TEST_CASE(the_sign_test_checks_a_verdict_on_few_rows) {
  const auto wins = [](std::size_t count) {
    return "y,a,b\n" + repeat("1,0,1\n", count) + repeat("1,1,1\n", 26);
  };
  const std::string doubt = "...gives the other verdict: 4 rows and p = 0.1250 ...";
  check({warning("fold-compare -m accuracy -a y -p a,b --plain", wins(4), "0.1333 0.0042 0.2624 0.0434\n",
                 doubt),
         warning("fold-compare -m mean -p a,b", wins(4), anything, doubt),
         warning("fold-compare -m mae -a y -p a,b", wins(4), anything, doubt),
         {"fold-compare -m mean -p a,b --level 99", wins(4), anything},
         {"fold-compare -m mean -p a,b", wins(4) + "1,2,2\n", anything},
         {"fold-compare -m mean -p a,b", wins(7), anything}});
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

BOOST_AUTO_TEST_CASE(models_in_one_table_must_pair_up) {
  const std::string rows = "m,id,y,p\nold,1,0,1\nold,2,0,2\nnew,1,0,1\n";
  check({refusal(stacked, rows, "<stdin>:3: ...'new'..."),
         refusal(stacked, rows + "new,2,0,1\nnew,2,0,3\n", "<stdin>:6: ...'2'..."),
         refusal(stacked, rows + "new,2,7,1\n", "<stdin>:...'7'..."),
         refusal(stacked, "m,id,y,p\na,1,0,1\nb,1,0,1\n", "<stdin>: ...'old'...'a', 'b'..."),
         refusal(stacked, "m,id,y,p\nold,1,0,1\n", "<stdin>: ...'old'..."),
         refusal(stacked + "--pred-file f", "", "--pred-file and --model contradict...", 2),
         refusal("fold-compare -a y -p p --model m --base old", "",
                 "--model, --base and --on need each other; ...", 2),
         refusal("fold-compare -a y -p p --base old --on id", "",
                 "--model, --base and --on need each other; ...", 2),
         refusal("fold-compare -a y -p p,q --model m --base old --on id", "", "...; give -p one column", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
