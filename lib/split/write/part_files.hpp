// Checks that a split can be written where it is to go, without harm to any other file.
#pragma once

#include <string>
#include <vector>

#include "split/write/destination.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

struct PartFiles {
  std::vector<std::string> names;  // of each of the folder's files
  std::vector<std::string>
      obsolete;  // numbered files of an earlier run, which go with those that are replaced
};

// The table has been read once. Throws Error if a file must not be written, and doubts any that would be left
// of the split that is replaced.
PartFiles name_part_files(const Table& table, const Folder& folder, Observer& observer);

// Throws Error if standard output is one of the inputs.
void check_output_is_no_input(const Table& table);

}  // namespace stratfold
