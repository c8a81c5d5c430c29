#include "docs/manual.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <stdexcept>

#include "support/shell.hpp"

namespace stratfold::testing {
namespace {

// Bold and underlined characters are printed over another, after a backspace.
std::string without_overstrikes(const std::string& line) {
  std::string plain;
  for (const char c : line) {
    if (c != '\b') {
      plain += c;
      continue;
    }
    while ((plain.back() & 0xc0) == 0x80) plain.pop_back();
    plain.pop_back();
  }
  return plain;
}

std::vector<Page> read_pages() {
  const auto& suite = boost::unit_test::framework::master_test_suite();
  if (suite.argc < 2) throw std::runtime_error("give the built man pages as arguments, after --");
  std::vector<Page> found;
  for (int i = 1; i < suite.argc; ++i) {
    const std::filesystem::path path = std::filesystem::absolute(suite.argv[i]);
    Lines lines = output_of("mandoc -Tutf8 -Owidth=1000 " + shell_quoted(path));
    for (std::string& line : lines) line = without_overstrikes(line);
    found.push_back({path, path.stem(), path.extension() == ".1", lines});
  }
  return found;
}

}  // namespace

const std::vector<Page>& built_pages() {
  static const std::vector<Page> all = read_pages();
  return all;
}

Lines output_of(const std::string& command) {
  const Outcome outcome = Shell().run(command);
  if (outcome.status != 0) throw std::runtime_error(command + " failed: " + outcome.err);
  return lines_of(outcome.out);
}

std::string shell_quoted(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string unindented(const std::string& line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

Lines section(const Lines& lines, const std::string& heading) {
  auto first = std::find(lines.begin(), lines.end(), heading);
  if (first == lines.end()) return {};
  ++first;
  const auto is_heading = [](const std::string& line) { return !line.empty() && line.front() != ' '; };
  return {first, std::find_if(first, lines.end(), is_heading)};
}

}  // namespace stratfold::testing
