// The method of --multi and --multi-hot: parts as if there were no classes, and then a search that evens out
// the labels. Users keep seeds: no result may change.
#pragma once

#include "split/methods/job.hpp"
#include "table/columns/label_sets.hpp"

namespace stratfold {

struct ByLabelSets {
  Handle<LabelSets> sets;
  bool named_by_header = false;               // so the labels are not the rows' spellings
  std::optional<Handle<IdentityColumn>> key;  // of the rows to keep together
};
std::unique_ptr<Method> make_method(const ByLabelSets& settings, const Job& job);

}  // namespace stratfold
