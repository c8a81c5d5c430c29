// Tables of commands, each with all that it must print and its status.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/shell.hpp"
#include "support/skip.hpp"

namespace stratfold::testing {

// As `out` or `err`: not looked at.
inline constexpr const char* anything = "<anything>";

// In `err`, "..." stands for any text within one line. Everything else is exact.
struct Case {
  std::string command;
  std::string input;
  std::string out;
  std::string err = {};
  int status = 0;
  std::string doubt = {};
  std::optional<std::string> allowed_out = {};

  // For a doubt: with its name alone in --allow, the command must print this, and no message.
  Case unless_allowed(const std::string& output) const;
};

// A command that prints nothing but "TOOL: MESSAGE", where TOOL is the first tool that it names.
Case refusal(const std::string& command, const std::string& input, const std::string& message,
             int status = 1);

// A refusal that ends by offering --allow `name`.
Case doubt(const std::string& command, const std::string& input, const std::string& message,
           const std::string& name, int status = 1);

// A command that succeeds with one warning.
Case warning(const std::string& command, const std::string& input, const std::string& out,
             const std::string& message);

// A command that prints `out`, then "TOOL: MESSAGE" for each message, and ends with `status`.
Case messages(const std::string& command, const std::string& input, const std::string& out,
              const std::vector<std::string>& lines, int status = 0);

bool matches(std::string_view text, std::string_view pattern);
std::string repeat(std::string_view text, std::size_t times);

class Cases : public Shell {
 public:
  void check(std::initializer_list<Case> cases) const;
  // What a command prints, for a closer look. Unless it succeeds in silence, the test fails and ends.
  std::string output(const std::string& command, std::string_view input = {}) const;
};

}  // namespace stratfold::testing
