#include "support/cases.hpp"

#include <boost/test/unit_test.hpp>
#include <stdexcept>

namespace stratfold::testing {
namespace {

std::string first_tool(std::string_view command) {
  for (std::size_t at = 0; at < command.size(); ++at) {
    for (const char* tool : tool_names) {
      if (command.substr(at).starts_with(tool)) return tool;
    }
  }
  throw std::invalid_argument("no tool in " + std::string(command));
}

}  // namespace

Case refusal(const std::string& command, const std::string& input, const std::string& message, int status) {
  return messages(command, input, "", {message}, status);
}

Case doubt(const std::string& command, const std::string& input, const std::string& message,
           const std::string& name, int status) {
  Case stop = refusal(command, input, message + "; if all is as you mean it, pass --allow " + name, status);
  stop.doubt = name;
  return stop;
}

Case Case::unless_allowed(const std::string& output) const {
  Case lifted = *this;
  lifted.allowed_out = output;
  return lifted;
}

Case warning(const std::string& command, const std::string& input, const std::string& out,
             const std::string& message) {
  return messages(command, input, out, {"warning: " + message});
}

Case messages(const std::string& command, const std::string& input, const std::string& out,
              const std::vector<std::string>& lines, int status) {
  std::string err;
  for (const std::string& line : lines) err += first_tool(command) + ": " + line + "\n";
  return {command, input, out, err, status};
}

bool matches(std::string_view text, std::string_view pattern) {
  constexpr std::string_view gap = "...";
  const std::size_t fixed = pattern.find(gap);
  if (fixed == pattern.npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, fixed))) return false;
  for (std::size_t at = fixed; at <= text.size(); ++at) {
    if (matches(text.substr(at), pattern.substr(fixed + gap.size()))) return true;
    if (text.substr(at).starts_with('\n')) break;
  }
  return false;
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

void Cases::check(std::initializer_list<Case> cases) const {
  for (const auto& [command, input, out, err, status, name, allowed_out] : cases) {
    if (allowed_out) {
      const std::size_t end = command.find(first_tool(command)) + first_tool(command).size();
      check({{command.substr(0, end) + " --allow " + name + command.substr(end), input, *allowed_out}});
    }
    const Outcome got = run(command, input);
    const Outcome expected{out, err, status};
    const bool as_expected =
        (out == anything || got.out == out) && (err == anything || matches(got.err, err));
    BOOST_CHECK_MESSAGE(as_expected && got.status == status, command << "\n-- stdin\n"
                                                                     << input.substr(0, 300) << "\n== got"
                                                                     << got << "== expected" << expected);
  }
}

std::string Cases::output(const std::string& command, std::string_view input) const {
  const Outcome got = run(command, input);
  BOOST_REQUIRE_MESSAGE(got.status == 0 && got.err.empty(),
                        command << "\n== expected a quiet success" << got);
  return got.out;
}

}  // namespace stratfold::testing
