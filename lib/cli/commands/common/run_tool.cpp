#include "cli/commands/common/run_tool.hpp"

#include <malloc.h>
#include <unistd.h>

#include <new>

#include "cli/commands/common/table_options.hpp"
#include "cli/completion/script.hpp"
#include "cli/console/console.hpp"
#include "cli/console/help.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/parser.hpp"

namespace stratfold {
namespace {

using CompletionWriter = std::string (*)(const Tool&);

const Switch quiet_option{'q', "quiet", "no warnings and no progress line"};
const Switch list_columns_option{0, "list-columns", "print the names of the input's columns, and exit"};
const Choice<CompletionWriter> completion_option{
    0,
    "completion",
    "SHELL",
    "print the completion script for bash, zsh or fish",
    {{"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}}};
const Switch usage_option{'h', "usage", "print the common options and an example"};
const Switch help_option{0, "help", "print this help"};
const Switch version_option{0, "version", "print the version"};

OptionGroup general_options() {
  return {"General",
          {option::allow, option::threads, quiet_option, list_columns_option, completion_option, usage_option,
           help_option, version_option}};
}

ExitStatus answer_command_line(const Tool& tool, const Arguments& arguments, Console& console) {
  Flags addable;
  for (const Option& option : all_options(tool)) {
    if (!arguments.has(option)) addable.insert(concat("--", option.name));
  }
  console.offer(std::move(addable));

  if (arguments.has(help_option)) {
    console.out().write(help_text(tool));
  } else if (arguments.has(usage_option)) {
    console.out().write(short_help_text(tool));
  } else if (arguments.has(version_option)) {
    console.out().write(concat(tool.name, " (stratfold) " STRATFOLD_VERSION "\n"));
  } else if (const auto script_of = arguments[completion_option]) {
    console.out().write((*script_of)(tool));
  } else if (arguments.has(list_columns_option)) {
    list_columns(arguments, console);
  } else {
    if (arguments.has(quiet_option)) console.silence();
    console.allow(allowed_doubts(arguments));
    return tool.run(arguments, console);
  }
  return done;
}

}  // namespace

int run_tool(Tool tool, int argc, char** argv) {
#ifdef M_MMAP_THRESHOLD
  // Left to itself, glibc raises this as arrays are freed, and then keeps their memory.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  // That fixes this too, at so little that the buffers of each small file would be given back and fetched
  // again.
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
#endif
  Console console(tool.name);
  try {
    tool.groups.push_back(general_options());
    if (argc <= 1 && isatty(STDIN_FILENO)) {
      console.print_error(usage_text(tool));
      return bad_usage;
    }
    const ExitStatus status =
        answer_command_line(tool, parse_arguments(tool, {argv + (argc > 0), argv + argc}), console);
    console.close_output();
    return status;
  } catch (const UsageError& error) {
    console.complain(error.diagnostic);
    return bad_usage;
  } catch (const Error& error) {
    console.complain(error.diagnostic);
  } catch (const std::bad_alloc&) {
    console.complain(Diagnostic{
        "out of memory", {"allow more", "check that the label, group and key columns are the right ones"}});
  } catch (const std::exception& error) {
    console.complain(Diagnostic{concat("internal error: ", error.what()), {"please report it"}});
  }
  return bad_input;
}

}  // namespace stratfold
