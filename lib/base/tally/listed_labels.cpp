#include "base/tally/listed_labels.hpp"

#include "base/diag/diagnostic.hpp"

namespace stratfold {

ListedLabels::ListedLabels(std::vector<std::string> labels, Spelling spelling)
    : labels_(std::move(labels)), spelling_(spelling) {
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (!indexes_.emplace(spelling.form(labels_[i]), i).second) {
      throw UsageError(concat("the label ", quote(labels_[i]), " is listed twice"), {"list each label once"});
    }
  }
}

const std::string* ListedLabels::find(std::string_view label) const {
  const auto found = spelling_.loose ? indexes_.find(spelling_.loose_form(label)) : indexes_.find(label);
  return found == indexes_.end() ? nullptr : &labels_[found->second];
}

std::string ListedLabels::describe_foreign(std::string_view label) const {
  return concat("label ", quote(label), " is not one of ", quote_some(labels_, 6));
}

}  // namespace stratfold
