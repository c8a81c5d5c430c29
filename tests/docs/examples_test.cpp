// Runs the examples of the man pages, the README and --help, each document in its own copy of man/examples.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <functional>
#include <regex>

#include "docs/manual.hpp"
#include "support/shell.hpp"
#include "support/skip.hpp"

namespace stratfold::testing {
namespace {

struct Example {
  std::string command;
  std::string output;  // with standard error
};

bool is_unfinished(const std::string& command) {
  return command.ends_with('\\') || command.ends_with('|') || command.ends_with("&&") ||
         std::ranges::count(command, '\'') % 2 == 1;
}

// A command follows "$ ". Its output runs to the next command, an empty line or the end of a Markdown block.
std::vector<Example> examples_in(const Lines& lines) {
  std::vector<Example> examples;
  std::size_t indent = 0;
  bool in_example = false;
  for (const std::string& line : lines) {
    if (const std::string text = unindented(line); text.starts_with("$ ")) {
      examples.push_back({text.substr(2), ""});
      indent = line.size() - text.size();
      in_example = true;
    } else if (text.empty() || text == "```") {
      in_example = false;
    } else if (in_example && is_unfinished(examples.back().command)) {
      examples.back().command += '\n' + line.substr(indent);
    } else if (in_example) {
      examples.back().output += line.substr(indent) + '\n';
    }
  }
  return examples;
}

// A man page shows tabs as a terminal would.
std::string with_tabs_expanded(const std::string& text) {
  return Shell().run("expand", text).out;
}

class ExampleFolder : public Shell {
 public:
  ExampleFolder() {
    // The README's first command starts from the source tree; this ./run only skips the build.
    write("run", "#!/bin/sh\nexec \"$@\"\n");
    const std::string copy =
        R"(cp -R "${STRATFOLD_SOURCE:?}"/man/examples/. . && chmod +x run && mkdir man && ln -s .. man/examples)";
    BOOST_REQUIRE_EQUAL(run(copy), Outcome{});
  }

  // As typed at a prompt, where `| head` is no failure. GNU parallel keeps files in HOME.
  Outcome type(const std::string& command) const {
    return run("set +o pipefail; export HOME=$PWD LC_ALL=C; exec 2>&1\n" + command);
  }
};

bool needs_parquet(const Example& example) {
  return example.command.find(".parquet") != std::string::npos;
}

void check_examples(const std::string& document, const std::vector<Example>& examples) {
  const ExampleFolder folder;
  for (const auto& [command, output] : examples) {
    const Outcome outcome = folder.type(command);
    const bool as_shown =
        outcome.status == 0 && with_tabs_expanded(outcome.out) == with_tabs_expanded(output);
    BOOST_CHECK_MESSAGE(as_shown, document << ": " << command << "\n-- shown\n" << output << outcome);
  }
}

void check_examples_of_text(const std::string& document, const Lines& lines) {
  std::vector<Example> examples = examples_in(lines);
  std::erase_if(examples, needs_parquet);
  BOOST_CHECK_MESSAGE(!examples.empty(), document << " has no examples");
  check_examples(document, examples);
}

Lines readme() {
  return output_of(R"(cat "${STRATFOLD_SOURCE:?}"/README.md)");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(examples)

BOOST_AUTO_TEST_CASE(of_the_man_pages_print_what_is_shown) {
  for (const Page& page : built_pages()) check_examples_of_text(page.name, page.lines);
}

BOOST_AUTO_TEST_CASE(of_the_readme_print_what_is_shown) {
  check_examples_of_text("README.md", readme());
}

BOOST_AUTO_TEST_CASE(that_read_parquet_print_what_is_shown) {
  if (Shell().run(R"(test -n "${STRATFOLD_HAS_PARQUET-}")").status != 0) return skip("built without Parquet");
  std::size_t count = 0;
  for (const Page& page : built_pages()) {
    std::vector<Example> examples = examples_in(page.lines);
    std::erase_if(examples, std::not_fn(needs_parquet));
    check_examples(page.name, examples);
    count += examples.size();
  }
  BOOST_TEST(count > 0);
}

BOOST_AUTO_TEST_CASE(of_the_readme_go_unrun_only_if_they_build_or_install) {
  const Lines lines = readme();
  const std::vector<Example> shown = examples_in(lines);
  const std::regex builds(
      R"(\./run test|(meson (setup|install|dist)|\.ci/conda/build|micromamba create) [^|;&]*)");
  bool in_block = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].starts_with("```")) continue;
    in_block = !in_block;
    if (!in_block || lines.at(i + 1).starts_with("$ ")) continue;
    for (std::size_t j = i + 1; lines.at(j) != "```"; ++j) {
      const bool is_run = std::ranges::count(shown, lines[j], &Example::command) > 0;
      BOOST_CHECK_MESSAGE((is_run || std::regex_match(lines[j], builds)), "no test runs: " << lines[j]);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(include_a_parallel_recipe_that_equals_one_run, ExampleFolder) {
  const auto page = std::ranges::find(built_pages(), "stratfold-recipes", &Page::name);
  BOOST_REQUIRE(page != built_pages().end());
  const std::vector<Example> all = examples_in(page->lines);
  const auto recipe =
      std::ranges::find_if(all, [](const Example& one) { return one.command.starts_with("parallel "); });
  BOOST_REQUIRE(recipe != all.end());
  BOOST_TEST(type(recipe->command) == type("fold-mae -p pred -a actual -g city predictions.csv"));
  const int blocks_with_rows = std::stoi(run("grep -c shape states").out);
  BOOST_TEST(blocks_with_rows >= 3);
}

BOOST_AUTO_TEST_CASE(of_help_run_without_complaint) {
  for (const Page& page : built_pages()) {
    if (!page.is_tool) continue;
    const Lines commands = section(output_of(page.name + " --help"), "Examples:");
    BOOST_CHECK_MESSAGE(!commands.empty(), page.name << " --help has no examples");
    const ExampleFolder folder;
    if (page.name == "strat-check") {  // which needs a split to audit
      BOOST_REQUIRE_EQUAL(
          folder.run("strat-split -c status -p 25 --keep-together customer -o parts orders.csv"), Outcome{});
    }
    for (const std::string& command : commands) {
      const Outcome outcome = folder.run(command);
      BOOST_CHECK_MESSAGE((outcome.status == 0 && outcome.err.empty()), command << outcome);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
