// Presses Tab in the real shell that STRATFOLD_SHELL names, and looks at the words that a command then gets.
// STRATFOLD_COMPLETIONS is the folder of the built scripts.
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "support/shell.hpp"
#include "terminal.hpp"

namespace stratfold::testing {
namespace {

// How to start a shell with nothing but our completions and the prompt "ready>".
struct Startup {
  std::string command;
  std::string file;
  std::string text;
};

const std::map<std::string, Startup> startups = {
    {"bash", {"bash --noprofile --rcfile .bashrc -i", ".bashrc", R"sh(
      PS1='ready>'
      for script in "$STRATFOLD_COMPLETIONS"/*.fish; do source "${script%.fish}"; done)sh"}},
    {"bash-completion", {"bash --noprofile --rcfile .bashrc -i", ".bashrc", R"sh(
      PS1='ready>'
      mkdir -p .local/share/bash-completion
      ln -s "$STRATFOLD_COMPLETIONS" .local/share/bash-completion/completions
      source /usr/share/bash-completion/bash_completion)sh"}},
    {"zsh", {"zsh -d -i", ".zshrc", R"sh(
      PS1='ready>'
      bindkey -e
      fpath=("$STRATFOLD_COMPLETIONS" $fpath)
      autoload compinit && compinit -u -D)sh"}},
    {"fish", {"fish --no-config -i -C 'source .fishrc'", ".fishrc", R"sh(
      function fish_prompt; printf 'ready>'; end
      fish_default_key_bindings
      set fish_autosuggestion_enabled 0
      set fish_complete_path "$STRATFOLD_COMPLETIONS")sh"}}};

class Typist : public Shell {
 public:
  Typist() {
    const char* shell = std::getenv("STRATFOLD_SHELL");
    const Startup& startup = startups.at(shell ? shell : "bash");
    write(startup.file, startup.text + '\n');
    write("orders.csv", "id,city,status\n1,Oslo,late\n");
    write(".words", R"(printf '[%s]' "$@" >.got; printf '%s-%s' words written)");
    // Finding this folder, fish starts no job to fill it.
    std::filesystem::create_directories(path(".local/share/fish/generated_completions"));
    terminal_.emplace(
        path(""),
        R"(exec env -i HOME="$PWD" PATH="$PATH" STRATFOLD_COMPLETIONS="$STRATFOLD_COMPLETIONS" TERM=dumb LC_ALL=C.UTF-8 )" +
            startup.command);
    terminal_->read_until("ready>");
  }

  // Types `before` and `after`, and presses Tab between them. Gives the tool's arguments as "[one][two]".
  std::string tab(const std::string& before, const std::string& after = "") {
    constexpr char line_start = '\x01';
    constexpr char back = '\x02';
    terminal_->type(before + after + std::string(after.size(), back) + '\t' + line_start + "sh .words \r");
    terminal_->read_until("words-written");
    terminal_->read_until("ready>");
    const std::string words = read(".got");
    return words.substr(words.find(']') + 1);
  }

 private:
  std::optional<Terminal> terminal_;
};

BOOST_FIXTURE_TEST_SUITE(typing, Typist)

BOOST_AUTO_TEST_CASE(flags) {
  for (const std::string tool : tool_names) {
    BOOST_TEST(tab(tool + " --decimal-c") == "[--decimal-comma]");
  }
  BOOST_TEST(tab("strat-check orders.csv --dupl") == "[orders.csv][--duplicates]");
  BOOST_TEST(tab("strat-pct --dupl") == "[--dupl]");
}

BOOST_AUTO_TEST_CASE(choices) {
  BOOST_TEST(tab("fold-score --average w") == "[--average][weighted]");
  BOOST_TEST(tab("fold-score --average=w") == "[--average=weighted]");
  BOOST_TEST(tab("strat-pct -d bl") == "[-d][blank]");
  BOOST_TEST(tab("strat-pct --completion z") == "[--completion][zsh]");
  BOOST_TEST(tab("strat-pct --skip ord") == "[--skip][ord]");
}

BOOST_AUTO_TEST_CASE(metrics) {
  BOOST_TEST(tab("fold-score -m bal") == "[-m][balanced-accuracy]");
  BOOST_TEST(tab("fold-score -m mae,r2,wa") == "[-m][mae,r2,wape]");
  BOOST_TEST(tab("fold-score --metrics=mae,wa") == "[--metrics=mae,wape]");
  BOOST_TEST(tab("fold-score -mmae,wa") == "[-mmae,wape]");
}

BOOST_AUTO_TEST_CASE(files_and_folders) {
  run("mkdir parts && touch parts.txt 'my labels'");
  BOOST_TEST(tab("strat-pct -H ord") == "[-H][orders.csv]");
  BOOST_TEST(tab("strat-pct --labels-file my") == "[--labels-file][my labels]");
  BOOST_TEST(tab("strat-pct --labels-file=my") == "[--labels-file=my labels]");
  // zsh takes its slash back when the next key is not a name.
  for (const std::string flag : {"-o ", "--output="}) {
    const std::string words = tab("strat-split " + flag + "pa");
    BOOST_CHECK_MESSAGE((words.ends_with("parts/]") || words.ends_with("parts]")), words);
    BOOST_TEST(tab("strat-split " + flag + "ord").ends_with("ord]"));
  }
}

BOOST_AUTO_TEST_CASE(columns) {
  BOOST_TEST(tab("strat-pct orders.csv -c st") == "[orders.csv][-c][status]");
  BOOST_TEST(tab("strat-pct -c st", " -p 20 orders.csv") == "[-c][status][-p][20][orders.csv]");
  BOOST_TEST(tab("strat-pct -c st", " orders.csv -p 20") == "[-c][status][orders.csv][-p][20]");
  BOOST_TEST(tab("strat-pct -c st", " orders.csv -H") == "[-c][status][orders.csv][-H]");
  BOOST_TEST(tab("strat-pct -c st", " orders.csv -w id") == "[-c][status][orders.csv][-w][id]");
  BOOST_TEST(tab("strat-pct orders.csv -c st", " | cat") == "[orders.csv][-c][status]");
  BOOST_TEST(tab("strat-pct orders.csv -c city,st") == "[orders.csv][-c][city,status]");
  BOOST_TEST(tab("strat-pct orders.csv --column=city,st") == "[orders.csv][--column=city,status]");
  BOOST_TEST(tab("strat-pct orders.csv -qc st") == "[orders.csv][-qc][status]");
  BOOST_TEST(tab("fold-mae orders.csv -a city,st") == "[orders.csv][-a][city,st]");
  BOOST_TEST(tab("strat-pct -c st") == "[-c][st]");
}

BOOST_AUTO_TEST_CASE(columns_of_other_formats) {
  write("orders.jsonl", "{\"id\":1,\"status\":\"late\"}\n");
  BOOST_REQUIRE_EQUAL(run("gzip -k orders.csv orders.jsonl && zstd -q orders.csv"), Outcome{});
  for (const std::string file : {"orders.csv.gz", "orders.csv.zst", "orders.jsonl", "orders.jsonl.gz"})
    BOOST_TEST(tab("strat-pct " + file + " -c st") == "[" + file + "][-c][status]");
}

BOOST_AUTO_TEST_CASE(which_file_has_the_columns) {
  write("labels", "stale\n");
  write("my file:1.csv", "id,stage\n1,a\n");
  write("-x.csv", "id,stage\n1,a\n");
  BOOST_TEST(tab("strat-pct --labels-file labels orders.csv -c st").ends_with("[status]"));
  BOOST_TEST(tab("strat-pct 'my file:1.csv' -c st").ends_with("[stage]"));
  BOOST_TEST(tab("strat-pct my\\ file:1.csv -c st").ends_with("[stage]"));
  BOOST_TEST(tab("strat-pct ~/orders.csv -c st").ends_with("[status]"));
  BOOST_TEST(tab("strat-pct -c st", " -- -x.csv") == "[-c][stage][--][-x.csv]");
}

BOOST_AUTO_TEST_CASE(pipes_and_standard_input_are_not_read) {
  run("mkfifo pipe && cp orders.csv ./-");
  for (const std::string file : {"pipe", "-", "/dev/stdin", "absent.csv"})
    BOOST_TEST(tab("strat-pct " + file + " -c st") == "[" + file + "][-c][st]");
}

BOOST_AUTO_TEST_CASE(reading_options_are_passed_on) {
  write("odd.txt", "a title\nid:caf\xe9\n1:2\n");
  BOOST_TEST(tab("strat-pct -d : --skip 1 --encoding latin1 odd.txt -c ca").ends_with("[café]"));
  BOOST_TEST(tab("strat-pct -d: --skip=1 --encoding=latin1 odd.txt -c ca").ends_with("[café]"));
  BOOST_TEST(tab("strat-pct -c ca", " --delimiter=':' --skip 1 --encoding latin1 odd.txt")
                 .starts_with("[-c][café]"));
  write("noted.csv", "%,stale\nid,status\n1,2\n");
  BOOST_TEST(tab("strat-pct --comment % noted.csv -c st").ends_with("[status]"));
}

BOOST_AUTO_TEST_CASE(names_that_would_be_misread) {
  const std::map<std::string, std::string> spellings = {
      {"2024", "name:2024"}, {"2-4", "name:2-4"},       {"-4", "name:-4"},
      {"4-", "name:4-"},     {"name:x", "name:name:x"}, {"net, due", "net\\, due"}};
  for (const auto& [name, spelling] : spellings) {
    write("t.csv", "id,\"" + name + "\"\n1,2\n");
    BOOST_TEST(tab("strat-pct t.csv -c n") == "[t.csv][-c][" + spelling + "]");
    BOOST_TEST(run("strat-pct -p 50 t.csv -c '" + spelling + "'").status == 0);
  }
  write("t.csv", "2024,\"net, due\",date\n1,2,3\n");
  BOOST_TEST(tab("strat-pct t.csv -c date,name:2") == "[t.csv][-c][date,name:2024]");
  BOOST_TEST(tab("strat-pct t.csv -c net\\\\,") == "[t.csv][-c][net\\, due]");
  BOOST_TEST(tab("strat-pct t.csv -c net\\\\,\\ due,da") == "[t.csv][-c][net\\, due,date]");
}

BOOST_AUTO_TEST_CASE(names_are_quoted_and_never_evaluated) {
  for (const std::string name : {"unit price", "it's", "say \"hi\"", "'quoted'", "$(touch ran)",
                                 "`touch ran`", "(touch ran)", "a;touch ran", "a>ran", "$HOME", "a!b", "*",
                                 "#1", "{a}[b]&|", "a\\b", "a=b:c@d", "a~", "город 東京"}) {
    write("t.txt", name + "\nx\n");
    for (const std::string open : {"", "'", "\""}) {
      BOOST_TEST_CONTEXT("after the quote " << open) {
        BOOST_TEST(tab("strat-pct -d tab t.txt -c " + open) == "[-d][tab][t.txt][-c][" + name + "]");
      }
    }
    BOOST_TEST(!std::filesystem::exists(path("ran")));
  }
  write("t.txt", "~\nx\n");
  const std::string words = tab("strat-pct t.txt -c ");
  BOOST_CHECK_MESSAGE((words.ends_with("[~]") || words.ends_with("[name:~]")), words);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
