#include "tally/label_set.hpp"

#include "text/error.hpp"
#include "text/spelling.hpp"

namespace stratfold {

LabelSet::LabelSet(std::vector<std::string> labels, bool loose) : labels_(std::move(labels)), loose_(loose) {
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (!indexes_.emplace(loose ? loose_form(labels_[i]) : labels_[i], i).second) {
      throw UsageError(concat("the label ", quote(labels_[i]), " is listed twice; list each label once"));
    }
  }
}

const std::string* LabelSet::find(std::string_view label) const {
  const auto found = loose_ ? indexes_.find(loose_form(label)) : indexes_.find(label);
  return found == indexes_.end() ? nullptr : &labels_[found->second];
}

std::string LabelSet::describe_foreign(std::string_view label) const {
  return concat("label ", quote(label), " is not one of ", quote_some(labels_, 6));
}

}  // namespace stratfold
