// The merged report equals one run over all rows.
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

struct Job {
  std::string tool;  // with the flags that go on both sides
  std::string reading;
  Strings reports;
};

const std::string header = "city,fold,pred,actual,guess,status,weight\n";

std::string random_number(Dice& dice) {
  const std::string sign = dice.pick({"", "", "-"});
  const std::size_t whole = dice.between(1, 30);
  return text(sign, whole, dice.pick({"", "", ".5", ".125", ".000000000000000000001", "e-3", "e25"}));
}

Strings random_rows(Dice& dice) {
  Strings rows{"Oslo,1,1,2,late,late,1"};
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
                         dice.pick({"0", "1", "7", "18446744073709551616"})};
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

class Shards : public Shell {
 public:
  void check(const Job& job) {
    BOOST_TEST_INFO_SCOPE(job.tool << ' ' << job.reading);
    const Strings rows = random_rows(dice_);
    const std::string tool = job.tool + " -q ";
    const std::string reading = tool + "-d , " + job.reading + ' ';

    // The first two shards stay empty, one of them even of a header.
    Strings shards(dice_.between(3, 6), header);
    shards.front().clear();
    for (const std::string& row : rows) shards[dice_.between(2, shards.size() - 1)] += row + '\n';
    Strings states;
    for (const std::string& shard : shards) states.push_back(output_of(run(reading + "--partial", shard)));

    while (states.size() > 2) {
      dice_.shuffle(states);
      std::string branch;
      for (std::size_t count = dice_.between(2, 3); count > 0; --count, states.pop_back())
        branch += states.back();
      states.push_back(output_of(run(tool + "--merge --partial", shuffled_lines(branch, dice_))));
    }
    const std::string roots =
        shuffled_lines(states.front() + (states.size() > 1 ? states.back() : ""), dice_);
    for (const std::string& report : job.reports) {
      BOOST_TEST_INFO_SCOPE(report);
      BOOST_TEST(run(tool + "--merge " + report, roots) ==
                 printed(output_of(run(reading + report, header + join_lines(rows)))));
    }
  }

 private:
  Dice dice_{2};
};

const std::string numbers = "-p pred -a actual -g city -f fold";
const std::string classes = "-p guess -a status -g city -f fold";
const Strings foldings{"--digits 50", "--per-fold --digits 50", "--unweighted --digits 50"};

BOOST_FIXTURE_TEST_SUITE(shards, Shards)

BOOST_AUTO_TEST_CASE(quotas) {
  check({"strat-pct", "-c status", {"-p 20,1/3", "-p 50 --explain --round up --json"}});
  check({"strat-pct --loose", "-c city,status -w weight", {"-p 12.5"}});
  check({"strat-count", "-c city,status", {"-m 0,1,5 --pretty"}});
  check({"strat-count --labels 'on time,absent,late'", "-c status --skip-bad", {"-m 1"}});
}

BOOST_AUTO_TEST_CASE(regression) {
  check({"fold-mae", numbers, foldings});
  check({"fold-mae --loose", numbers, {"--query Oslo --exact", "--json"}});
  check({"fold-mae", "-p pred -a actual", {""}});
  for (const std::string metrics : {"mae", "mse", "rmse", "r2", "bias", "max-error", "mape", "wape",
                                    "wape,mape,max-error,bias,r2,rmse,mse,mae"}) {
    check({"fold-score -m " + metrics, numbers, foldings});
  }
}

BOOST_AUTO_TEST_CASE(classification) {
  for (const std::string metric : {"accuracy", "balanced-accuracy", "kappa", "mcc"})
    check({"fold-score -m " + metric, classes, foldings});
  for (const std::string metric : {"precision", "recall", "f1"}) {
    check({"fold-score -m " + metric,
           classes,
           {"--average macro --unweighted", "--average weighted --exact", "--average none --per-fold"}});
  }
  check({"fold-score -m f1,precision,recall --positive late --loose", classes, foldings});
  check({"fold-score -m f1 --labels 'on time,absent,late'", classes + " --skip-bad", {"--average none"}});
  check({"fold-score --confusion", classes, {"", "--per-fold", "--pretty"}});
}

BOOST_AUTO_TEST_CASE(ranking) {
  check({"fold-score -m auc --positive late", "-p pred -a status -g city -f fold", foldings});
  check({"fold-score -m auc --positive late --loose", "-p pred -a status", {"--exact"}});
}

BOOST_AUTO_TEST_CASE(warnings_reach_the_merge) {
  BOOST_TEST(warned(run("for label in a A NA; do echo $label | strat-pct -q --partial; done"
                        " | strat-pct --merge -p 100 --plain"),
                    "1 1\n", {"--loose", "1 'NA'"}));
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
  BOOST_TEST(run(recipe) == printed(output_of(run(mae + " big.csv"))));
  BOOST_TEST(std::stoi(output_of(run("grep -c open states"))) > 2);

  write("big.csv", table + "Oslo,12 kg,1\n");
  BOOST_TEST(refused(run(recipe), 1, {"'12 kg'", "never closed"}));
}

BOOST_AUTO_TEST_CASE(each_flag_has_its_side) {
  for (const std::string flags :
       {"--merge -d ,", "--merge --na x", "--merge -p 1", "--merge -g 1", "--merge --partial --json",
        "-p 1 -a 2 --partial --digits 2", "-p 1 -a 2 -f 3 --partial --per-fold",
        "-p 1 -a 2 -m f1 --partial --average macro"}) {
    BOOST_TEST(refused(run("fold-score " + flags), 2, {"--merge", "--partial"}), flags);
  }
  BOOST_TEST(refused(run("strat-pct --partial -p 20"), 2, {"--merge"}));
  BOOST_TEST(refused(run("strat-count --merge"), 2, {"-m"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
