// The options that say where the rows of a split go, for every tool that copies rows.
#pragma once

#include <optional>
#include <string_view>

#include "cli/options/arguments.hpp"
#include "split/write/destination.hpp"

namespace stratfold {

namespace option {

extern const Text into, output;
extern const List only, except;
extern const Switch force;

}  // namespace option

OptionGroup destination_options();

// `column` is the default for --into. With `numbered_columns`, so many columns are added, and
// the name is their stem.
Destination read_destination(const Arguments& arguments, const PartNames& parts, std::string_view column,
                             std::optional<std::size_t> numbered_columns = std::nullopt);

// From -o and --force alone. The caller lists the files.
std::optional<Folder> read_folder(const Arguments& arguments);
// From --into alone.
NewColumns read_new_columns(const Arguments& arguments, PartNames parts, std::string_view column,
                            std::optional<std::size_t> numbered_columns);

}  // namespace stratfold
