// The man pages against the tools that they describe.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <regex>
#include <set>

#include "docs/manual.hpp"
#include "support/shell.hpp"

namespace stratfold::testing {
namespace {

using Words = std::set<std::string>;

// The first group of every match.
Words matches(const Lines& lines, const std::string& pattern) {
  const std::regex expression(pattern);
  Words words;
  for (const std::string& line : lines) {
    for (std::sregex_iterator match(line.begin(), line.end(), expression), end; match != end; ++match)
      words.insert((*match)[1]);
  }
  return words;
}

// "-p, --percent" or "--round", where it opens a line at this depth.
Words entries(const Lines& lines, const std::string& indent) {
  return matches(lines, "^" + indent + "((?:-[a-zA-Z], )?--[a-z-]+)");
}

Words help_entries(const Page& page) {
  return entries(output_of(page.name + " --help"), " {2,6}");
}

Words flags_in(const Lines& lines) {
  return matches(lines, R"((?:^|[ (\[])(--[a-z][a-z-]*|-[a-zA-Z]\b))");
}

Words flags_of(const Page& page) {
  const Words options = help_entries(page);
  return flags_in({options.begin(), options.end()});
}

// Examples use other programs' flags too, and are checked by being run.
Lines without_examples(const Lines& lines) {
  Lines prose;
  bool in_example = false;
  for (const std::string& line : lines) {
    in_example = !line.empty() && (in_example || unindented(line).starts_with("$ "));
    if (!in_example) prose.push_back(line);
  }
  return prose;
}

void check_subset(const Words& some, const Words& all, const std::string& complaint) {
  BOOST_CHECK_MESSAGE(!some.empty(), complaint << ": found nothing to check");
  for (const std::string& word : some) BOOST_CHECK_MESSAGE(all.contains(word), complaint << ": " << word);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pages)

BOOST_AUTO_TEST_CASE(the_manual_lists_the_doubts_in_their_order) {
  const Lines listed =
      output_of(R"(sed -nE 's/^\|  \*([a-z]+)\*$/\1/p' "$STRATFOLD_SOURCE/man/fragments/doubts.scd")");
  const Lines known =
      output_of("{ strat-pct --allow '' 2>&1 || true; } | sed 's/.*pick from //; s/, /\\n/g'");
  BOOST_TEST(known.size() > 10U);
  BOOST_TEST(listed == known, boost::test_tools::per_element());
}

// A shared flag is named on the tool's page, and has its entry on another.
BOOST_AUTO_TEST_CASE(every_flag_has_an_entry) {
  Words shared;
  for (const Page& page : built_pages()) {
    if (page.is_tool && page.name != "fold-score") continue;
    const Words heads = matches(page.lines, "^ {5,7}(-.*)");
    shared.merge(flags_in({heads.begin(), heads.end()}));
  }
  for (const Page& page : built_pages()) {
    if (!page.is_tool) continue;
    const Lines options = section(page.lines, "OPTIONS");
    const Words own = entries(options, " {5,7}");
    const Words named = flags_in(options);
    const Words of_help = help_entries(page);
    BOOST_TEST(of_help.size() > 10U);
    for (const std::string& entry : of_help) {
      const auto is_shared = [&](const std::string& flag) {
        return named.contains(flag) && shared.contains(flag);
      };
      BOOST_CHECK_MESSAGE(own.contains(entry) || std::ranges::any_of(flags_in({entry}), is_shared),
                          page.name << "(1) has no entry for " << entry);
    }
  }
}

BOOST_AUTO_TEST_CASE(no_page_names_a_flag_that_does_not_exist) {
  Words of_any_tool;
  for (const Page& page : built_pages()) {
    if (page.is_tool) of_any_tool.merge(flags_of(page));
  }
  for (const Page& page : built_pages()) {
    check_subset(flags_in(without_examples(page.lines)), page.is_tool ? flags_of(page) : of_any_tool,
                 page.name + " names an unknown flag");
  }
}

BOOST_AUTO_TEST_CASE(every_metric_is_defined) {
  // The refusal lists the metrics from the tool's own table.
  const std::string refusal = Shell().run("fold-score -p 1 -a 2 -m unknown").err;
  const Words lists = matches(lines_of(refusal), "pick from(.*)");
  const Words metrics = matches({lists.begin(), lists.end()}, " ([a-z0-9-]+)");
  const auto page = std::ranges::find(built_pages(), "fold-score", &Page::name);
  BOOST_REQUIRE(page != built_pages().end());
  const Words defined = matches(section(page->lines, "METRICS"), "^ +([a-z0-9-]+)$");
  check_subset(metrics, defined, "fold-score(1) does not define");
  check_subset(defined, metrics, "fold-score has no metric");
}

BOOST_AUTO_TEST_CASE(every_tool_has_exit_status_and_examples) {
  for (const Page& page : built_pages()) {
    if (!page.is_tool) continue;
    for (const char* heading : {"EXIT STATUS", "EXAMPLES"})
      BOOST_CHECK_MESSAGE(!section(page.lines, heading).empty(), page.name << " lacks " << heading);
  }
}

BOOST_AUTO_TEST_CASE(every_fragment_is_in_a_page) {
  const std::string in_man = R"(cd "${STRATFOLD_SOURCE:?}"/man && )";
  check_subset(matches(output_of(in_man + "ls fragments"), R"((.*)\.scd$)"),
               matches(output_of(in_man + "cat *.scd"), "^; include (.*)"), "no page includes");
}

// A reference is a heading in capitals, after "see" or "under", or before "above", "below" or "in PAGE(1)".
BOOST_AUTO_TEST_CASE(every_reference_to_a_section_resolves) {
  const std::string heading = "[A-Z][A-Z-]{2,}(?: [A-Z][A-Z-]*)*";
  const std::regex reference("\\b(?:(?:[Ss]ee|[Uu]nder) (" + heading + ")\\b|(" + heading +
                             R"()(?=,? (?:above|below)| in [a-z-]+\(\d\))))" + R"((?: in ([a-z-]+)\(\d\))?)");
  int references = 0;
  for (const Page& page : built_pages()) {
    for (const std::string& line : without_examples(page.lines)) {
      for (std::sregex_iterator match(line.begin(), line.end(), reference), end; match != end; ++match) {
        const std::string name = (*match)[3].matched ? (*match)[3] : page.name;
        const auto target = std::ranges::find(built_pages(), name, &Page::name);
        BOOST_CHECK_MESSAGE(
            target != built_pages().end() && !section(target->lines, match->str(1) + match->str(2)).empty(),
            page.name << " points to nothing by: " << match->str());
        ++references;
      }
    }
  }
  BOOST_TEST(references > 10);
}

BOOST_FIXTURE_TEST_CASE(every_page_passes_mandoc, Shell) {
  for (const Page& page : built_pages())
    BOOST_TEST(run("mandoc -Tlint -Werror " + shell_quoted(page.path)) == Outcome{});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
