// The files of a split that is written to a folder.
#pragma once

#include <string>
#include <vector>

#include "assign/request.hpp"
#include "rows/table.hpp"

namespace stratfold {

constexpr std::string_view unlabelled_name = "unlabelled";

// The file of each part, and then one for the rows in none, if there are any. The table has been read once.
// Throws Error if one of them must not be written, and warns of files in the folder that could be taken for
// parts.
std::vector<std::string> name_part_files(const Table& table, const SplitRequest& request, Observer& observer);

// Throws Error if standard output is one of the inputs.
void check_output_is_no_input(const Table& table);

}  // namespace stratfold
