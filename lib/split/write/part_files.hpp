// Checks that a split can be written where it is to go, without harm to any other file.
#pragma once

#include <string>
#include <vector>

#include "split/write/destination.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// The name of each of the folder's files. The table has been read once. Throws Error if one of them must not
// be written, and warns of files in the folder that could be taken for parts.
std::vector<std::string> name_part_files(const Table& table, const Folder& folder, Observer& observer);

// Throws Error if standard output is one of the inputs.
void check_output_is_no_input(const Table& table);

}  // namespace stratfold
