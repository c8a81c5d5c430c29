// What strat-split and strat-fold are asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "quota/plan.hpp"
#include "quota/share.hpp"
#include "rows/identity.hpp"
#include "rows/number_column.hpp"

namespace stratfold {

enum class Method : std::uint8_t {
  urn,       // every assignment with the planned counts is equally likely
  by_key,    // rows are ranked by a hash of their identity
  together,  // rows with one identity stay in one part
};

struct Destination {
  std::vector<std::string> columns;   // to add, one for each repeat
  std::vector<bool> printed_parts;    // or else: print only the rows of these parts
  std::optional<std::string> folder;  // or else: write a file for each part
  bool force = false;
};

struct SplitRequest {
  std::vector<std::string> parts;  // the held-out parts and then the rest; or the folds
  bool folds = false;
  std::vector<Size> sizes;  // of the held-out parts
  Rounding rounding = Rounding::down;
  std::uint64_t at_least = 0;
  bool ties_by_seed = false;
  std::size_t repeats = 1;

  Method method = Method::urn;
  std::uint64_t seed = 0;
  std::uint64_t bins = 0;
  std::optional<Handle<NumberColumn>> binned;
  std::optional<Handle<IdentityColumn>> key;
  Destination destination;
};

}  // namespace stratfold
