#include "cli/tool.hpp"

#include <malloc.h>
#include <unistd.h>

#include <new>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/parser.hpp"
#include "commands/common/table_options.hpp"
#include "completion/script.hpp"

namespace stratfold {
namespace {

enum class Shell : std::uint8_t { bash, zsh, fish };

OptionGroup general_options() {
  return {"General",
          {{'j', "threads", "N", "use N threads (default: all CPUs)"},
           {'q', "quiet", "", "no warnings and no progress line"},
           {0, "list-columns", "", "print the names in the input's header, and exit"},
           {0,
            "completion",
            "SHELL",
            "print the completion script for bash, zsh or fish",
            ValueHint::none,
            {"bash", "zsh", "fish"}},
           {'h', "help", "", "print this help"},
           {0, "version", "", "print the version"}}};
}

std::string completion_script(const Tool& tool, Shell shell) {
  if (shell == Shell::bash) return bash_completion(tool);
  return shell == Shell::zsh ? zsh_completion(tool) : fish_completion(tool);
}

ExitStatus dispatch(const Tool& tool, const Arguments& arguments, Console& console) {
  Flags addable;
  for (const Option& option : all_options(tool)) {
    if (!arguments.has(option.name)) addable.insert(concat("--", option.name));
  }
  console.offer(std::move(addable));

  if (arguments.has("help")) {
    console.out().write(help_text(tool));
  } else if (arguments.has("version")) {
    console.out().write(concat(tool.name, " (stratfold) " STRATFOLD_VERSION "\n"));
  } else if (const auto shell = arguments.choice<Shell>("completion")) {
    console.out().write(completion_script(tool, *shell));
  } else if (arguments.has("list-columns")) {
    list_columns(arguments, console);
  } else {
    if (arguments.has("quiet")) console.silence();
    return tool.run(arguments, console);
  }
  return done;
}

}  // namespace

int run_tool(Tool tool, int argc, char** argv) {
#ifdef M_MMAP_THRESHOLD
  // Left to itself, glibc raises this as arrays are freed, and then keeps their memory.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
#endif
  Console console(tool.name);
  try {
    tool.groups.push_back(general_options());
    if (argc <= 1 && isatty(STDIN_FILENO)) {
      console.print_error(usage_text(tool));
      return bad_usage;
    }
    const ExitStatus status =
        dispatch(tool, parse_arguments(tool, {argv + (argc > 0), argv + argc}), console);
    console.close_output();
    return status;
  } catch (const UsageError& error) {
    console.complain(error.diagnostic);
    return bad_usage;
  } catch (const Error& error) {
    console.complain(error.diagnostic);
  } catch (const std::bad_alloc&) {
    console.complain(
        "out of memory; allow more, or check that the label, group and key columns are the right ones");
  } catch (const std::exception& error) {
    console.complain(concat("internal error: ", error.what(), "; please report it"));
  }
  return bad_input;
}

}  // namespace stratfold
