#include "cli/commands/split/destination_options.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "cli/commands/common/table_options.hpp"

namespace stratfold {

namespace option {

const Text into{0, "into", "NAME", "the new column's name"};
const List only{0, "only", "print just these parts' rows"};
const List except{0, "except", "print just the other parts' rows"};
const Text output{'o', "output", "DIR", "write a file for each part", ValueHint::folder};
const Switch force{0, "force", "replace existing files"};

}  // namespace option

namespace {

PrintedParts read_selection(const Arguments& arguments, const PartNames& parts) {
  const bool only = arguments.has(option::only);
  std::vector<bool> printed(parts.names.size(), !only);
  for (std::string name : arguments[only ? option::only : option::except]) {
    if (const auto number = parse_count(name); number && parts.numbered) name = std::to_string(*number);
    const auto found = std::ranges::find(parts.names, name);
    if (found == parts.names.end())
      throw UsageError("there is no part " + quote(name), {"pick one of " + some_of(parts.names, 10)});
    printed[static_cast<std::size_t>(found - parts.names.begin())] = only;
  }
  return {printed};
}

}  // namespace

OptionGroup destination_options() {
  return {"Output", {option::into, option::only, option::except, option::output, option::force}};
}

Destination read_destination(const Arguments& arguments, const PartNames& parts, std::string_view column,
                             std::optional<std::size_t> numbered_columns) {
  arguments.at_most_one({option::into, option::only, option::except, option::output});
  if (std::optional<Folder> folder = read_folder(arguments)) {
    for (const std::string& name : parts.names)
      folder->files.push_back(
          {concat(parts.numbered ? "fold-" : "", name), static_cast<Part>(folder->files.size())});
    folder->numbered = parts.numbered;
    return *std::move(folder);
  }
  if (arguments.has(option::only) || arguments.has(option::except)) return read_selection(arguments, parts);
  return read_new_columns(arguments, parts, column, numbered_columns);
}

std::optional<Folder> read_folder(const Arguments& arguments) {
  const std::optional<std::string> path = arguments[option::output];
  if (!path) {
    arguments.refuse({option::force}, "is for the files of -o", {"drop it", "add -o DIR"});
    return std::nullopt;
  }
  if (path->empty()) throw UsageError("-o needs a folder", {"give its name", "pass . for this one"});
  if (*path == "-") throw UsageError("-o writes files in a folder", {"drop it to print the rows"});
  return Folder{*path, arguments.has(option::force), {}};
}

NewColumns read_new_columns(const Arguments& arguments, PartNames parts, std::string_view column,
                            std::optional<std::size_t> numbered_columns) {
  const std::string name = as_value(arguments[option::into].value_or(std::string(column)));
  if (name.empty() || !is_utf8(name) || name.find_first_of("\"\r\n") != name.npos) {
    throw UsageError(concat("--into ", quote(name), " is not possible"),
                     {"give a name without quotes or line ends"});
  }
  std::vector<std::string> columns;
  for (std::size_t i = 1; i <= numbered_columns.value_or(1); ++i)
    columns.push_back(numbered_columns ? concat(name, i) : name);
  return {std::move(columns), std::move(parts)};
}

}  // namespace stratfold
