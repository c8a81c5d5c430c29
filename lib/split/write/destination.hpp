// Where the rows of a split go.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "quota/plan.hpp"

namespace stratfold {

struct PartNames {
  std::vector<std::string> names;
  bool numbered = false;  // they are folds: numbers in JSON, and "fold-1" as files
};

// Print every row with a new column for each round, which names its part.
struct NewColumns {
  std::vector<std::string> columns;
  PartNames parts;
};

// Print the rows of some parts of the first round, as they are.
struct PrintedParts {
  std::vector<bool> printed;  // for each part
};

// The file for the rows in no part, and so a name that no part may have.
constexpr std::string_view unlabelled_name = "unlabelled";

// Write files, which get the input's extension. A row goes to one file at most in each round.
struct Folder {
  struct File {
    std::string stem;
    Part part;
    std::size_t round = 0;
  };

  std::string path;
  bool force = false;
  std::vector<File> files;
  bool unlabelled = true;  // add a file for the rows in no part, if there are any; only for one round
  bool numbered = false;   // every stem is a prefix, a hyphen and a number, counted from 1
};

using Destination = std::variant<NewColumns, PrintedParts, Folder>;

}  // namespace stratfold
