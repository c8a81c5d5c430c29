// The merged report equals one run over all rows, and so does a run over them in another order, in threads.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

struct Job {
  std::string tool;  // with the flags that go on both sides
  std::string reading;
  Strings reports;
};

const std::string header =
    "city,fold,pred,actual,guess,status,weight,mass,late,on time,Late,never "
    "guessed,tags,marks,x,y,low,high\n";

std::string random_number(Dice& dice) {
  const std::string sign = dice.pick({"", "", "-"});
  const std::size_t whole = dice.between(1, 30);
  return text(sign, whole, dice.pick({"", "", ".5", ".125", ".000000000000000000001", "e-3", "e25"}));
}

std::string random_probability(Dice& dice) {
  return dice.pick({"0", "1", "0.5", "0.50", "3.3e-44", "0.99999999999999999999999",
                    text("0.", dice.between(1, 99'999'999'999'999'999))});
}

Strings random_rows(Dice& dice) {
  Strings rows{"Oslo,1,1,2,late,late,1,1,1,0,0,0,a|b,a,1,1,0,2"};
  for (std::size_t count = dice.between(20, 150); count > 0; --count) {
    // A braced list is evaluated in order, unlike the arguments of a call.
    const Strings fields{dice.pick({"Oslo", "Oslo", "oslo", "São Paulo", "\"a,\t\\\n%41\"", "", "NA"}),
                         dice.pick({"1", "2", "10", "NA"}),
                         random_number(dice),
                         dice.below(10) == 0   ? "NA"
                         : dice.below(80) == 0 ? "0"
                                               : random_number(dice),
                         dice.pick({"late", "on time", "Late", "never actual"}),
                         dice.pick({"late", "late", "on time", "Late", "never guessed", ""}),
                         dice.pick({"0", "1", "7", "18446744073709551616"}),
                         dice.pick({"0", "1", "0.5", "2.50", "0.12345678901234567", "1e-45", "3e20"}),
                         random_probability(dice),
                         random_probability(dice),
                         random_probability(dice),
                         random_probability(dice),
                         dice.pick({"", "a", "b|a", "A|c|a", "NA"}),
                         dice.pick({"", "a", "a|b", "B", "c|d", "NA"}),
                         dice.pick({"0", "1", "NA"}),
                         dice.pick({"0", "1", "1", ""}),
                         dice.pick({"-3e25", "-7.5", "0", "1.000000000000000000001", "2"}),
                         dice.pick({"2.0", "10.125", "29", "1e26"})};
    rows.push_back(fields.front());
    for (std::size_t i = 1; i < fields.size(); ++i) rows.back() += ',' + fields[i];
  }
  return rows;
}

std::string shuffled_lines(const std::string& states, Dice& dice) {
  Strings lines = lines_of(states);
  dice.shuffle(lines);
  return join_lines(lines);
}

class Shards : public Cases {
 public:
  void check_job(const Job& job) {
    BOOST_TEST_INFO_SCOPE(job.tool << ' ' << job.reading);
    Strings rows = random_rows(dice_);
    const std::string tool = job.tool + " -q --allow spelling,kind,column ";
    const std::string reading = tool + "-d , " + job.reading + ' ';

    // The first two shards stay empty, one of them even of a header.
    Strings shards(dice_.between(3, 6), header);
    shards.front().clear();
    for (const std::string& row : rows) shards[dice_.between(2, shards.size() - 1)] += row + '\n';
    Strings states;
    for (const std::string& piece : shards) states.push_back(output(reading + "--partial", piece));

    while (states.size() > 2) {
      dice_.shuffle(states);
      std::string branch;
      for (std::size_t count = dice_.between(2, 3); count > 0; --count, states.pop_back())
        branch += states.back();
      states.push_back(output(tool + "--merge --partial", shuffled_lines(branch, dice_)));
    }
    const std::string roots =
        shuffled_lines(states.front() + (states.size() > 1 ? states.back() : ""), dice_);
    for (const std::string& report : job.reports) {
      BOOST_TEST_INFO_SCOPE(report);
      const std::string whole = output(reading + report, header + join_lines(rows));
      dice_.shuffle(rows);
      check({{tool + "--merge " + report, roots, whole},
             {"STRATFOLD_CHUNK_BYTES=500 " + reading + "-j 3 " + report, header + join_lines(rows), whole}});
    }
  }

 private:
  Dice dice_{2};
};

const std::string number_columns = "-p pred -a actual -g city -f fold";
const std::string classes = "-p guess -a status -g city -f fold";
const Strings foldings{"--digits 50", "--per-fold --digits 50", "--unweighted --digits 50"};

BOOST_FIXTURE_TEST_SUITE(shards, Shards)

// Under --pretty a table names its key columns, which states do not record, so those reports have no header.
BOOST_AUTO_TEST_CASE(quotas) {
  check_job({"strat-pct", "-c status", {"-p 20,1/3", "-p 50 --explain --round up --json"}});
  check_job({"strat-pct --loose", "-c city,status -w weight", {"-p 12.5"}});
  check_job({"strat-count", "-c city,status", {"-m 0,1,5 --pretty -N"}});
  check_job({"strat-count --labels 'on time,absent,late'", "-c status --skip-bad", {"-m 1"}});
}

BOOST_AUTO_TEST_CASE(regression) {
  check_job({"fold-mae", number_columns, foldings});
  check_job({"fold-mae --loose", number_columns, {"--query Oslo --exact", "--json"}});
  check_job({"fold-mae", "-p pred -a actual", {""}});
  for (const std::string metrics : {"mae", "mse", "rmse", "r2", "bias", "max-error", "mape", "wape",
                                    "wape,mape,max-error,bias,r2,rmse,mse,mae"}) {
    check_job({"fold-score -m " + metrics, number_columns, foldings});
  }
}

BOOST_AUTO_TEST_CASE(classification) {
  for (const std::string metric : {"accuracy", "balanced-accuracy", "kappa", "mcc"})
    check_job({"fold-score -m " + metric, classes, foldings});
  for (const std::string metric : {"precision", "recall", "f1"}) {
    check_job({"fold-score -m " + metric,
               classes,
               {"--average macro --unweighted", "--average weighted --exact", "--average none --per-fold"}});
  }
  check_job({"fold-score -m f1,precision,recall --positive late --loose", classes, foldings});
  check_job({"fold-score -m f1 --labels 'on time,absent,late'", classes + " --skip-bad", {"--average none"}});
  check_job({"fold-score --confusion", classes, {"", "--per-fold", "--pretty -N"}});
}

BOOST_AUTO_TEST_CASE(ranking) {
  check_job({"fold-score -m auc --positive late", "-p pred -a status -g city -f fold", foldings});
  check_job({"fold-score -m auc --positive late --loose", "-p pred -a status", {"--exact"}});
}

BOOST_AUTO_TEST_CASE(each_statistic_of_version_two) {
  const Strings reports{"--digits 12", "--spread --digits 12"};
  for (const std::string weight : {"", " -w mass"}) {
    const std::string blocks = " -g city -f fold" + weight;
    check_job({"fold-score -m r2,mape,bias,median-ae,smape,pinball --quantile 0.3",
               "-p pred,late -a actual" + blocks, foldings});
    check_job({"fold-score -m rmsle --loose", "-p late -a mass" + blocks, reports});
    check_job({"fold-score -m auc,average-precision,log-loss,brier,mcc,f1 --positive late --threshold 0.5",
               "-p 9,10 -a status" + blocks, reports});
    check_job({"fold-score -m auc,average-precision,f1",
               "--probs 9-12 -a status" + blocks,
               {"--average none", "--average weighted --digits 50"}});
    check_job({"fold-score -m log-loss,brier,quadratic-kappa", "--probs 9-12 -a status" + blocks, reports});
    check_job({"fold-score -m kappa,f1 --missing-wrong",
               "-p status,marks -a guess" + blocks,
               {"--average micro --exact"}});
    check_job({"fold-score -m precision,recall --missing-wrong --loose",
               "--multi '|' -p tags,guess -a marks" + blocks,
               {"--average none", "--average samples --exact"}});
  }
  check_job(
      {"fold-score --confusion --positive late --threshold 0.5", "-p late -a status", {"", "--pretty"}});
}

BOOST_AUTO_TEST_CASE(bounds_chosen_classes_and_masked_labels) {
  for (const std::string weight : {"", " -w mass"}) {
    const std::string blocks = " -g city -f fold" + weight;
    const Strings averages{"--average macro --digits 50", "--average weighted --per-fold --digits 50"};
    check_job({"fold-score -m coverage,width", "--bounds low,high -a actual" + blocks, foldings});
    check_job({"fold-score -m npv,positives --positive late --positive 'on time'",
               "-p guess -a status" + blocks, averages});
    check_job({"fold-score -m f1,accuracy,positives --positive a --positive b --missing-wrong",
               "--multi '|' -p marks -a tags" + blocks,
               {"--average samples --exact", "--average micro --exact"}});
    const std::string hot = "--multi-hot -a x,y -p 9,10" + blocks;
    check_job({"fold-score -m auc,f1,npv --threshold 0.5", hot, averages});
    check_job({"fold-score -m auc,specificity,positives --threshold 0.5 --positive y", hot, {"--exact"}});
  }
}

BOOST_AUTO_TEST_CASE(the_states_say_what_was_scored_and_must_agree) {
  write("t.csv", "a,x,y,w\nx,0.25,0.5,1\ny,0,1,2\n");
  const auto states = [](const Strings& shards, const std::string& flags = "") {
    std::string command = "{ ";
    for (const std::string& piece : shards)
      command += text("fold-score --allow column,kind -m accuracy -a a t.csv --partial ", piece, "; ");
    return command + "} | sort | fold-score -m accuracy --plain --merge --allow kind " + flags;
  };
  check({Case{states({"--probs x,y"}), "", "0.5000\n"},
         {states({"--probs 2,3 -l y,x"}, "-q"), "", "0.5000\n"},
         {states({"--probs 2,3 -l y,x"}, "-q -l y,x"), "", "0.5000\n"},
         refusal(states({"--probs x,y"}, "-l x,z"), "", "<stdin>: the classes of the states are 'x', 'y'..."),
         refusal(states({"-p a"}, "--average samples"), "", "<stdin>: --average samples is for sets...")});
  for (const Strings& shards : std::vector<Strings>{{"--probs x,y", "--probs y,x"},
                                                    {"-p x,y", "-p y,x"},
                                                    {"-p x,y", "-p x"},
                                                    {"-p x -w w", "-p x"},
                                                    {"-p x --multi ,", "-p x"}})
    check({refusal(states(shards), "", "<stdin>: the states do not fit together...")});
}

BOOST_AUTO_TEST_CASE(named_states_merge_into_the_least_version) {
  write("t.csv", "p,a\n1,2\n");
  check({{"fold-mae -p p -a a --partial --shard 1/1 t.csv | fold-mae --merge --partial", "",
          output("fold-mae -p p -a a --partial t.csv")}});
}

BOOST_AUTO_TEST_CASE(warnings_and_doubts_of_names_reach_the_merge) {
  output("for label in a A NA; do echo $label | strat-pct -q --partial; done > states");
  const std::string merge = "strat-pct --merge -p 100 --plain states";
  check({doubt(merge, "", "the labels 'A' (1 row) and 'a' ...--loose...", "spelling"),
         warning(merge + " --allow spelling", "", "1 1\n", "...1 'NA'...")});
}

BOOST_AUTO_TEST_CASE(gnu_parallel) {
  Dice dice(3);
  std::string table = "city,pred,actual\n";
  for (int row = 0; row < 1500; ++row) {
    const Strings fields{dice.pick({"Oslo", "Bern", "Riga"}), random_number(dice), random_number(dice)};
    table += text(fields[0], ',', fields[1], ',', fields[2], '\n');
  }
  write("big.csv", table);
  // Its own home keeps the user's settings, which might name other machines, out of the test.
  const std::string parallel =
      "env -u PARALLEL -u XDG_CONFIG_HOME HOME=\"$PWD\" PARALLEL_HOME=\"$PWD\" LC_ALL=C"
      " parallel --plain --will-cite -j 2 --block 8k --pipepart -a big.csv --header : ";
  const std::string mae = "fold-mae -d , -p pred -a actual -g city";
  const std::string recipe = parallel + mae + " --partial | tee states | fold-mae --merge";
  check({{recipe, "", output(mae + " big.csv")}});
  BOOST_TEST(std::stoi(output("grep -c open states")) > 2);

  write("big.csv", table + "Oslo,12 kg,1\n");
  check({messages(recipe, "", "", {"...'12 kg'...", "...never closed..."}, 1)});
}

BOOST_AUTO_TEST_CASE(each_flag_has_its_side) {
  for (const std::string flags :
       {"--merge -d ,", "--merge --na x", "--merge -p 1", "--merge -g 1", "--merge --partial --json",
        "-p 1 -a 2 --partial --digits 2", "-p 1 -a 2 -f 3 --partial --per-fold",
        "-p 1 -a 2 -m f1 --partial --average macro"}) {
    check({refusal("fold-score " + flags, "",
                   flags.starts_with("--merge") ? "...--merge..." : "...--partial...--merge...", 2)});
  }
  check({refusal("strat-pct --partial -p 20", "", "...--merge...", 2),
         refusal("strat-count --merge", "", "...-m...", 2)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
