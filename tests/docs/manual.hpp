// The built man pages, whose paths are the test program's arguments, as a reader sees them.
#pragma once

#include <string>
#include <vector>

#include "support/samples.hpp"

namespace stratfold::testing {

using Lines = std::vector<std::string>;

struct Page {
  std::string path;
  std::string name;  // without the section
  bool is_tool = false;
  Lines lines;  // plain text; a paragraph is one line
};

// Throws if there are none.
const std::vector<Page>& built_pages();

// The output of a command that must succeed.
Lines output_of(const std::string& command);

std::string shell_quoted(const std::string& text);
std::string unindented(const std::string& line);

// The lines after a heading, up to the next line that is not indented.
Lines section(const Lines& lines, const std::string& heading);

}  // namespace stratfold::testing
