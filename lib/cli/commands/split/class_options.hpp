// The options that say which class a row is of, for the tools that split and for the audit.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/options/arguments.hpp"
#include "table/columns/label_sets.hpp"
#include "table/columns/number_column.hpp"

namespace stratfold {

namespace option {

extern const Count bins;
extern const Switch no_strata, multi_hot;
extern const Text multi;

}  // namespace option

// The options above, and -c.
OptionGroup class_options();

// Text labels join the row's key, and need no handle.
struct ClassColumns {
  std::uint64_t bins = 0;
  std::optional<Handle<NumberColumn>> binned = {};  // if there are bins
  std::optional<Handle<LabelSets>> sets = {};       // under --multi or --multi-hot
};

// Refuses the options that contradict each other, and declares the label columns.
ClassColumns declare_classes(const Arguments& arguments, TableRequest& request);

}  // namespace stratfold
